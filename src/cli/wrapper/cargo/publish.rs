//! Gives the user's folder the modules of the crates that are about to run, and of no older code.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::settings::{Purpose, Settings};
use super::unit::Unit;
use crate::cli::wrapper::failure::Failure;
use crate::cli::wrapper::folder::{Folder, modules};
use crate::cli::wrapper::ledger::tag_as_spelled;
use crate::cli::wrapper::sources;

const RECORD: &str = ".cargo.json";

/// By their stems.
type Units = BTreeMap<PathBuf, Unit>;

/// What the folder's profiles are of.
#[derive(Serialize, Deserialize)]
struct Published {
    purpose: Purpose,
    invocation: String,
    units: Units,
}

impl Published {
    /// Whether runs of these units may be added to the folder's.
    fn admits(&self, new: &Units, settings: &Settings) -> bool {
        let stored = |unit: &Unit| Unit::read(&Unit::folder(&unit.stem, &settings.store));
        let is_current = |unit: &Unit| stored(unit).is_some_and(|it| it.digest == unit.digest);
        // As after a change of profile or features. One command may need a crate in two forms.
        let is_another_form = |unit: &Unit| {
            !self.units.contains_key(&unit.stem)
                && self.units.values().any(|it| it.identity == unit.identity)
        };
        self.invocation == settings.invocation
            || self.purpose == settings.purpose
                && self.units.values().all(is_current)
                && !new.values().any(is_another_form)
    }
}

pub(super) fn publish(units: Vec<Unit>, settings: &Settings) -> Result<(), Failure> {
    let mut units = with_needs(units, &settings.store);
    let folder = Folder::open(Some(settings.folder.clone()))?;
    let (_lock, record) = (folder.lock()?, folder.path.join(RECORD));
    let old = fs::read(&record)
        .ok()
        .and_then(|it| serde_json::from_slice::<Published>(&it).ok());
    match old {
        Some(old) if old.admits(&units, settings) => units.extend(old.units),
        old => {
            folder.set_profiles_aside()?;
            for stem in old.iter().flat_map(|it| it.units.keys()) {
                folder.replace_modules(&tag_as_spelled(stem), &[], &[])?;
            }
        }
    }
    let published = Published {
        purpose: settings.purpose,
        invocation: settings.invocation.clone(),
        units,
    };
    // First, so that no module is ever in the folder without being on the record.
    sources::write(
        &record,
        &serde_json::to_vec(&published)
            .map_err(io::Error::from)
            .map_err(Failure::at(&record))?,
    )?;
    for stem in published.units.keys() {
        let from = Unit::folder(stem, &settings.store);
        for module in modules(&from, |_| true)? {
            let to = folder.path.join(module.file_name().unwrap_or_default());
            if !to.exists() {
                sources::carry(&from, &folder.path, &tag_as_spelled(stem))?;
                sources::write(&to, &fs::read(&module).map_err(Failure::at(&module))?)?;
            }
        }
    }
    sources::remove_unused(&folder.path)
}

fn with_needs(mut pending: Vec<Unit>, store: &Path) -> Units {
    let (mut units, mut asked) = (Units::new(), HashSet::new());
    while let Some(unit) = pending.pop() {
        let new = unit.needs.iter().filter(|&it| asked.insert(it.clone()));
        pending.extend(new.filter_map(|it| Unit::that_made(it, store)));
        units.insert(unit.stem.clone(), unit);
    }
    units
}
