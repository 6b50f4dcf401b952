//! The sources that changed between the training build and the optimised one. A place in them means other code in each.

use std::collections::{BTreeSet, HashSet};

use crate::workspace::{Snapshot, file_name, listed};

impl Snapshot {
    /// By their names alone, as remarks may spell a path in another way.
    pub(super) fn edited_files(&self) -> &BTreeSet<String> {
        let versions = |is_optimised: bool| {
            let modules = self
                .modules
                .iter()
                .filter(|it| it.passes.is_none() && it.is_optimised() == is_optimised);
            let files = modules.flat_map(|it| it.source_files());
            HashSet::<_>::from_iter(
                files.filter_map(|it| Some((file_name(&it.path).to_owned(), it.checksum?))),
            )
        };
        let find = || {
            let [ran, optimised] = [false, true].map(versions);
            let names = HashSet::<_>::from_iter(ran.iter().map(|it| &it.0));
            optimised
                .difference(&ran)
                .map(|it| &it.0)
                .filter(|it| names.contains(it))
                .cloned()
                .collect()
        };
        self.optimiser
            .edited_files
            .get_or_init(|| self.has_optimised_run().then(find).unwrap_or_default())
    }

    pub(crate) fn edit_warning(&self) -> Option<String> {
        let names = Vec::from_iter(self.edited_files().iter().map(String::as_str));
        let verb = if names.len() == 1 { "was" } else { "were" };
        (!names.is_empty()).then(|| format!("{} {verb} edited between the two builds, so the run tells nothing of the places there; train again", listed(&names)))
    }
}
