//! Opens a bundle or an archive as the folder of files that it is.

use super::archives::Entry;
use super::read::{Content, read, read_found};
use super::replay::Replay;
use super::screening::screen;
use super::summing::{Arrival, Claim};
use super::{Error, Side, Workspace};
use crate::analysis::Paths;
use crate::share::bundle::{Bundle, is_bundle_start, is_zip};
use crate::share::{Flaw, inflate};

/// `None` if the file is of another kind.
pub fn read_bundle(name: &str, bytes: &[u8]) -> Result<Option<Bundle>, Error> {
    let head = inflate::head(bytes);
    let (is_bundle, lost) = (
        is_bundle_start(&head),
        "its list of files lacks the manifest",
    );
    let read = || match is_zip(&head) {
        // As a plain archive it would open, with its baseline summed in.
        true => match Bundle::read(&inflate::decompress(bytes)?)? {
            None if is_bundle => Err(Flaw::Damaged(lost.to_owned())),
            bundle => Ok(bundle),
        },
        false => Ok(None),
    };
    let kind = if is_bundle { "bundle" } else { "zip file" };
    read().map_err(|flaw| Error::new(format!("{name}: this {kind} {flaw}")))
}

impl Workspace {
    /// Its files are called `name/FILE`, so that those of two bundles stay apart.
    pub(crate) fn open_bundle(&mut self, name: &str, bundle: Bundle) -> Result<(), Error> {
        let (mut next, folder) = (self.without(name)?, format!("{name}/"));
        match bundle.link.rewrites.is_empty() {
            true => next.add_members(&folder, bundle)?,
            // By themselves, so that what the rewrites name does not depend on the other files.
            false => next.absorb(Self::rewritten(name, &folder, bundle)?)?,
        }
        *self = next;
        Ok(())
    }

    /// Files of other kinds are passed over, and so are profiles that restate others.
    pub(crate) fn open_archive(&mut self, name: &str, entries: Vec<Entry>) -> Result<(), Error> {
        let (mut next, mut profiles) = (self.without(name)?, Vec::new());
        for (path, bytes) in entries {
            let name = format!("{name}/{path}");
            let screened = screen(&name, &inflate::head(&bytes[..]));
            match screened.and_then(|()| read_found(&name, bytes.into())) {
                Ok(Content::Profile(profile)) => profiles.push(Arrival {
                    name,
                    profile,
                    claim: Claim::Found,
                }),
                Ok(content) => next.insert(&name, Some(content), Side::Current)?,
                Err(error) if error.is_foreign() => {}
                Err(error) => return Err(error),
            }
        }
        next.add_profiles(Side::Current, &profiles)?;
        *self = next;
        Ok(())
    }

    /// A copy that lacks the file of this name, and whatever came out of it.
    fn without(&self, name: &str) -> Result<Self, Error> {
        let (mut next, folder) = (self.fork(), format!("{name}/"));
        for old in self
            .names()
            .filter(|old| *old == name || old.starts_with(&folder))
        {
            next.close(old)?;
        }
        next.replayed.remove(name);
        Ok(next)
    }

    /// With the files under their own names, as the page has them.
    #[doc(hidden)]
    pub fn of_bundle(bundle: Bundle) -> Result<Self, Error> {
        Self::rewritten("the bundle", "", bundle)
    }

    fn rewritten(name: &str, folder: &str, bundle: Bundle) -> Result<Self, Error> {
        let (mut files, rewrites) = (Self::new(), bundle.link.rewrites.clone());
        files.add_members(folder, bundle)?;
        let replay = Replay::new(&files, &rewrites);
        let mut workspace = replay.workspace.unwrap_or(files);
        workspace.replayed.insert(name.to_owned(), replay.record);
        Ok(workspace)
    }

    /// Takes files whose names are all new.
    fn absorb(&mut self, other: Self) -> Result<(), Error> {
        let files = other.inputs.into_files();
        if files.paths == Paths::Ignore {
            self.set_paths(Paths::Ignore);
        }
        for (side, profiles) in [
            (Side::Current, files.current),
            (Side::Baseline, files.baseline),
        ] {
            for (name, profile) in profiles.by_name {
                let profile = Content::Profile(profile);
                self.insert(&name, Some(profile), side)?;
            }
        }
        self.inputs.modules.extend(files.modules);
        self.inputs.baseline_modules.extend(files.baseline_modules);
        self.sources.extend(other.sources);
        self.replayed.extend(other.replayed);
        Ok(())
    }

    /// What the bundles' rewrites have done to their files.
    pub(crate) fn rewrite_notes(&self) -> impl Iterator<Item = String> {
        (self.replayed.iter())
            .flat_map(|(name, record)| record.notes().map(move |it| format!("{name}: {it}")))
    }

    /// How many rewrites its bundles have made.
    #[doc(hidden)]
    pub fn rewrite_count(&self) -> usize {
        self.replayed.values().map(|it| it.summaries.len()).sum()
    }

    fn add_members(&mut self, folder: &str, bundle: Bundle) -> Result<(), Error> {
        if bundle.link.paths == Paths::Ignore {
            self.set_paths(Paths::Ignore);
        }
        for file in bundle.files {
            let name = format!("{folder}{}", file.name);
            let side = if file.is_baseline {
                Side::Baseline
            } else {
                Side::Current
            };
            self.insert(&name, Some(read(&name, file.bytes.into())?), side)?;
        }
        Ok(())
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        let profiles = self
            .inputs
            .current
            .by_name
            .keys()
            .chain(self.inputs.baseline.by_name.keys());
        let modules = self
            .inputs
            .modules
            .iter()
            .chain(&self.inputs.baseline_modules);
        let modules = modules.map(|module| &module.file);
        modules.chain(profiles).chain(self.sources.keys())
    }
}
