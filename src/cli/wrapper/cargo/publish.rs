//! Gives the user's folder the modules of the crates that are about to run, and of no older code.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::settings::{Purpose, Settings};
use super::unit::Unit;
use crate::cli::wrapper::failure::Failure;
use crate::cli::wrapper::folder::{Folder, modules};
use crate::cli::wrapper::ledger::tag_as_spelled;
use crate::cli::wrapper::{passes, sources};

const RECORD: &str = ".cargo.json";

/// By their stems.
type Units = BTreeMap<PathBuf, Unit>;

/// What the folder's profiles are of.
#[derive(Serialize, Deserialize)]
struct Published {
    purpose: Purpose,
    invocation: String,
    units: Units,
    /// Each writes to the folder whenever it is run.
    programs: BTreeSet<PathBuf>,
}

impl Published {
    /// The units that can stay beside these, which are about to run. If all can, so can the profiles.
    fn lasting(&self, roots: &[Unit], settings: &Settings) -> Units {
        if self.invocation == settings.invocation {
            return self.units.clone();
        }
        // As after a change of profile or features. Two programs may each need their own form of a library.
        let is_replaced = |unit: &Unit| {
            roots
                .iter()
                .any(|it| it.identity == unit.identity && !self.units.contains_key(&it.stem))
        };
        let stored = |unit: &Unit| Unit::read(&Unit::folder(&unit.stem, &settings.store));
        let is_current = |unit: &&Unit| {
            self.purpose == settings.purpose
                && !is_replaced(unit)
                && stored(unit).is_some_and(|it| it.digest == unit.digest)
        };
        let current = Units::from_iter(
            self.units
                .values()
                .filter(is_current)
                .map(|it| (it.stem.clone(), it.clone())),
        );
        if current.len() == self.units.len() {
            return current;
        }
        // A plugin that a program loads is among no unit's needs, and stays with all that it is made of.
        let plugins = current
            .values()
            .filter(|it| it.is_plugin)
            .map(|it| with_needs(vec![it.clone()], &settings.store));
        plugins
            .filter(|all| all.keys().all(|it| current.contains_key(it)))
            .flatten()
            .collect()
    }
}

/// One that was linked before a crate of it was compiled again would add counts of old code. Cargo builds it anew.
fn is_outdated(program: &Path, store: &Path) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    Unit::that_made(program, store).is_some_and(|own| {
        let mut needs = with_needs(vec![own.clone()], store)
            .into_keys()
            .filter(|it| *it != own.stem);
        needs.any(|stem| modified(&Unit::record(&Unit::folder(&stem, store))) > modified(program))
    })
}

pub(super) fn publish(
    roots: Vec<Unit>,
    programs: &[PathBuf],
    settings: &Settings,
) -> Result<(), Failure> {
    let folder = Folder::open(Some(settings.folder.clone()))?;
    let (_lock, record) = (folder.lock()?, folder.path.join(RECORD));
    let old = fs::read(&record)
        .ok()
        .and_then(|it| serde_json::from_slice::<Published>(&it).ok());
    let mut units = old
        .as_ref()
        .map(|it| it.lasting(&roots, settings))
        .unwrap_or_default();
    let leaving = Vec::from_iter(
        old.iter()
            .flat_map(|it| it.units.keys())
            .filter(|&it| !units.contains_key(it)),
    );
    if old.is_none() || !leaving.is_empty() {
        folder.set_profiles_aside()?;
    }
    for stem in leaving {
        folder.replace_modules(&tag_as_spelled(stem), &[], &[])?;
    }
    units.extend(with_needs(roots, &settings.store));
    let mut all_programs = BTreeSet::from_iter(programs.iter().cloned());
    for program in old
        .into_iter()
        .flat_map(|it| it.programs)
        .filter(|it| it.exists() && !programs.contains(it))
    {
        match is_outdated(&program, &settings.store) {
            true => fs::remove_file(&program).map_err(Failure::at(&program))?,
            false => _ = all_programs.insert(program),
        }
    }
    let published = Published {
        purpose: settings.purpose,
        invocation: settings.invocation.clone(),
        units,
        programs: all_programs,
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
    passes::warn_if_none(&settings.followed, &folder);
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
