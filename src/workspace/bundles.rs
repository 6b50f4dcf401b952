//! Opens a bundle as the folder of files that it is.

use super::read::read;
use super::{Error, Side, Workspace};
use crate::analysis::Paths;
use crate::share::bundle::{Bundle, is_zip};
use crate::share::inflate;

/// `None` if the file is of another kind.
pub fn read_bundle(name: &str, bytes: &[u8]) -> Result<Option<Bundle>, Error> {
    let read = || match is_zip(&inflate::start(bytes)) {
        true => Bundle::read(&inflate::gunzip(bytes)?),
        false => Ok(None),
    };
    read().map_err(|flaw| Error::new(format!("{name}: this bundle {flaw}")))
}

impl Workspace {
    /// Its files are called `name/FILE`, so that those of two bundles stay apart.
    pub(super) fn open_bundle(&mut self, name: &str, bundle: &Bundle) -> Result<(), Error> {
        let mut next = self.fork();
        let folder = format!("{name}/");
        for old in self
            .names()
            .filter(|old| *old == name || old.starts_with(&folder))
        {
            next.close(old)?;
        }
        next.add_members(&folder, bundle)?;
        *self = next;
        Ok(())
    }

    /// With the files under their own names, as the page has them.
    #[doc(hidden)]
    pub fn of_bundle(bundle: &Bundle) -> Result<Self, Error> {
        let mut workspace = Self::new();
        workspace.add_members("", bundle)?;
        Ok(workspace)
    }

    fn add_members(&mut self, folder: &str, bundle: &Bundle) -> Result<(), Error> {
        if bundle.link.paths == Paths::Ignore {
            self.set_paths(Paths::Ignore);
        }
        for file in &bundle.files {
            let name = format!("{folder}{}", file.name);
            let side = if file.is_baseline {
                Side::Baseline
            } else {
                Side::Current
            };
            self.insert(&name, Some(read(&name, &file.bytes)?), side)?;
        }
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
