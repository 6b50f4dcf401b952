//! Opens a bundle as the folder of files that it is.

use super::read::read;
use super::{Error, Side, Workspace};
use crate::share::bundle::{Bundle, is_zip};

/// `None` if the file is of another kind.
pub fn read_bundle(name: &str, bytes: &[u8]) -> Result<Option<Bundle>, Error> {
    match is_zip(bytes) {
        true => {
            Bundle::read(bytes).map_err(|flaw| Error::new(format!("{name}: this bundle {flaw}")))
        }
        false => Ok(None),
    }
}

impl Workspace {
    /// Its files are called `name/FILE`, so that those of two bundles stay apart.
    pub(super) fn open_bundle(&mut self, name: &str, bundle: &Bundle) -> Result<(), Error> {
        let mut next = Self {
            modules: self.modules.clone(),
            sources: self.sources.clone(),
            current: self.current.copy(),
            baseline: self.baseline.copy(),
        };
        let folder = format!("{name}/");
        for old in self
            .names()
            .filter(|old| *old == name || old.starts_with(&folder))
        {
            next.close(old)?;
        }
        for file in &bundle.files {
            let name = format!("{folder}{}", file.name);
            let side = if file.is_baseline {
                Side::Baseline
            } else {
                Side::Current
            };
            next.insert(&name, Some(read(&name, &file.bytes)?), side)?;
        }
        *self = next;
        Ok(())
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        let profiles = self
            .current
            .by_name
            .keys()
            .chain(self.baseline.by_name.keys());
        let modules = self.modules.iter().map(|module| &module.file);
        modules.chain(profiles).chain(self.sources.keys())
    }
}
