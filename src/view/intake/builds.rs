//! What becomes of the IR and the sources that wait. Those of another build than the open one go
//! where their profile goes, so that each side of a comparison is counted on its own IR.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::replacement::{Replacement, in_words};
use super::{Decision, Reopening, free_name};
use crate::ir::{Linkage, Module};
use crate::workspace::{Content, Error, Side, Snapshot, check, listed};

#[derive(Debug)]
pub(super) struct Held {
    pub name: String,
    content: Content,
    /// The waiting profiles that it came with. `None` until it has been through a verdict.
    owners: Option<Vec<String>>,
}

impl Held {
    pub fn new(name: &str, content: Content) -> Self {
        Self {
            name: name.to_owned(),
            content,
            owners: None,
        }
    }

    pub fn belongs_to(&self, profile: &str) -> bool {
        self.owners.iter().flatten().any(|it| it == profile)
    }

    pub fn modules(&self) -> &[Module] {
        match &self.content {
            Content::Ir(modules) => modules,
            Content::Profile(_) | Content::Source(_) | Content::Remarks(_) => &[],
        }
    }
}

/// What two versions of a module may have in common, and two modules of one program have not.
#[derive(PartialEq, Eq, Hash)]
enum Trait<'a> {
    File(&'a str),
    Source(&'a [u8]),
    Definition(&'a str),
}

fn traits(module: &Module) -> impl Iterator<Item = Trait<'_>> {
    let source = Some(&*module.source_filename).filter(|it| !it.is_empty());
    let strong = (module.functions.iter()).filter(|it| it.linkage == Linkage::Strong);
    [Trait::File(&module.file)]
        .into_iter()
        .chain(source.map(Trait::Source))
        .chain(strong.map(|it| Trait::Definition(&it.name)))
}

/// The open modules, by their traits.
struct Rivals<'a>(HashMap<Trait<'a>, Vec<&'a Module>>);

impl<'a> Rivals<'a> {
    fn new(snapshot: &'a Snapshot) -> Self {
        let modules = snapshot.modules.iter().map(|it| &**it);
        Self(
            modules
                .flat_map(|module| traits(module).map(move |it| (it, module)))
                .into_group_map(),
        )
    }

    /// Those of which this is a copy or another version, perhaps several times each.
    fn of(&self, module: &'a Module) -> impl Iterator<Item = &'a Module> {
        (traits(module).filter_map(|it| self.0.get(&it)).flatten()).copied()
    }

    fn has_other_version(&self, file: &'a Held) -> bool {
        file.modules().iter().any(|module| {
            let mut rivals = Vec::from_iter(self.of(module));
            rivals.dedup_by(|a, b| std::ptr::eq(*a, *b));
            !rivals.is_empty() && !rivals.iter().any(|it| it.is_copy_of(module))
        })
    }
}

/// How many folders lead to both files.
fn shared_depth(a: &str, b: &str) -> usize {
    let [a, b] = [a, b].map(|it| Path::new(it).parent().into_iter().flatten());
    a.zip(b).take_while(|(a, b)| a == b).count()
}

/// `None` unless there are both IR and a profile.
fn matched_share(snapshot: &Snapshot) -> Option<f64> {
    Some(check(snapshot, 0).ok()?.matched_share)
}

impl Decision<'_> {
    /// Opens each file, unless it is of another build and so must wait for its profile.
    pub(super) fn settle_held(&mut self) -> Result<(), Error> {
        if self.waiting.held.is_empty() {
            return Ok(());
        }
        self.find_owners();
        let has_no_owner = |it: &mut Held| it.owners.as_ref().is_none_or(Vec::is_empty);
        let free = Vec::from_iter(self.waiting.held.extract_if(.., has_no_owner));
        match self.waiting.lacks_ir {
            Some(side) if self.is_of_another_build(&free) => self.follow_profile(side, free)?,
            _ => self.release(free)?,
        }
        if self.waiting.held.is_empty() {
            return Ok(());
        }
        let rivals = Rivals::new(self.workspace);
        let others = (self.waiting.held.iter()).filter(|it| rivals.has_other_version(it));
        let owners: HashSet<String> = others.flat_map(|it| it.owners.clone()).flatten().collect();
        let is_of_this_build =
            |it: &mut Held| !it.owners.iter().flatten().any(|it| owners.contains(it));
        let files = Vec::from_iter(self.waiting.held.extract_if(.., is_of_this_build));
        self.release(files)
    }

    fn is_of_another_build(&self, files: &[Held]) -> bool {
        let rivals = Rivals::new(self.workspace);
        files.iter().any(|it| rivals.has_other_version(it))
    }

    /// A file belongs to the profiles that are nearest in the tree of folders, if those all wait.
    fn find_owners(&mut self) {
        let waiting = Vec::from_iter(self.waiting.profiles.iter().map(|it| &it.name));
        let still_waiting: HashSet<&String> = waiting.iter().copied().collect();
        for Held { name, owners, .. } in &mut self.waiting.held {
            let owners = owners.get_or_insert_with(|| {
                let depth = |profile: &str| shared_depth(name, profile);
                let nearest = waiting.iter().map(|it| depth(it)).max();
                let nearest_open = self.verdict.opened.iter().map(|it| depth(&it[0])).max();
                let is_owner = |it: &&&String| nearest > nearest_open && Some(depth(it)) == nearest;
                waiting.iter().filter(is_owner).copied().cloned().collect()
            });
            owners.retain(|it| still_waiting.contains(it));
        }
    }

    /// Opens the files, each in the place of any that has its name.
    fn release(&mut self, files: Vec<Held>) -> Result<(), Error> {
        let replacement = |it: &Held| Replacement::new(self.workspace, &it.name, &it.content);
        let replacements = Vec::from_iter(files.iter().filter_map(replacement));
        let is_current_ir =
            |name: &String| self.workspace.modules.iter().any(|it| it.file == *name);
        let names = replacements.iter().map(|it| it.name.clone());
        let superseded = Vec::from_iter(names.filter(is_current_ir));
        let may_be_rebuild = !superseded.is_empty() && !self.verdict.opens_profile;
        let old_share = may_be_rebuild.then(|| matched_share(self.workspace));
        for Held { name, content, .. } in files {
            let side = Side::of((self.workspace.baseline_modules.iter()).any(|it| it.file == name));
            self.workspace.put(&name, content, side)?;
            self.verdict.opened.push([name.clone(), name]);
        }
        if old_share
            .flatten()
            .is_some_and(|it| Some(it) >= matched_share(self.workspace))
        {
            self.verdict.superseded.extend(superseded);
        }
        self.verdict.changes.extend(in_words(&replacements));
        let unrelated = replacements.into_iter().filter(|it| it.is_unrelated);
        self.verdict.unrelated.extend(unrelated.map(|it| it.name));
        Ok(())
    }

    /// For IR that comes after the question about its profile has been answered.
    fn follow_profile(&mut self, side: Side, files: Vec<Held>) -> Result<(), Error> {
        let names = listed(&Vec::from_iter(files.iter().map(|it| &*it.name)));
        let [new, old] = match side {
            Side::Current => ["after", "before"],
            Side::Baseline => ["before", "after"],
        };
        self.verdict.changes.push(format!(
            "“{new}” is now counted on the new {names}, and “{old}” on the IR that was open"
        ));
        self.waiting.lacks_ir = None;
        self.divide(side, &files, false, true)
    }

    /// Gives `side` the build that came with a profile. If `is_comparison`, the other side gets the
    /// open build.
    pub(super) fn bring_build(
        &mut self,
        profile: &str,
        side: Side,
        is_comparison: bool,
    ) -> Result<(), Error> {
        let is_its = |it: &mut Held| it.belongs_to(profile);
        let files = Vec::from_iter(self.waiting.held.extract_if(.., is_its));
        if files.is_empty() {
            return Ok(());
        }
        let is_whole = (files.iter()).all(|it| shared_depth(&it.name, profile) > 0);
        self.divide(side, &files, is_whole, is_comparison)
    }

    /// A folder `is_whole`, as for `diff`. Loose files share the open modules that they do not rival.
    fn divide(
        &mut self,
        side: Side,
        files: &[Held],
        is_whole: bool,
        is_comparison: bool,
    ) -> Result<(), Error> {
        let file_names = |modules: &[Arc<Module>]| {
            let files = modules.chunk_by(|a, b| a.file == b.file);
            Vec::from_iter(files.map(|it| it[0].file.clone()))
        };
        let rivals = Rivals::new(self.workspace);
        let modules = files.iter().flat_map(Held::modules);
        let rivalled: HashSet<&String> = modules
            .flat_map(|it| rivals.of(it))
            .map(|it| &it.file)
            .collect();
        let (mut old, shared): (Vec<String>, Vec<String>) = file_names(&self.workspace.modules)
            .into_iter()
            .partition(|it| is_whole || rivalled.contains(it));
        let new = Vec::from_iter(files.iter().map(|it| it.name.clone()));
        let is_source = |name: &&String| self.workspace.sources.contains_key(*name);
        old.extend(new.iter().filter(is_source).cloned());

        let closed = match side {
            Side::Current => old.clone(),
            Side::Baseline => file_names(&self.workspace.baseline_modules),
        };
        if side == Side::Baseline && !closed.is_empty() {
            let names = listed(&Vec::from_iter(closed.iter().map(String::as_str)));
            let change = format!("the baseline’s new IR has replaced {names}");
            self.verdict.changes.push(change);
        }
        closed
            .iter()
            .try_for_each(|it| self.workspace.files_mut().close(it))?;
        let mut taken: HashSet<String> = self.workspace.names().cloned().collect();
        let mut reopen = |names: Vec<String>, has_waited: bool, is_before: bool| {
            for name in names {
                let wanted = match is_before && taken.contains(&name) {
                    true => format!("before/{name}"),
                    false => name.clone(),
                };
                let new_name = free_name(&wanted, |it| taken.contains(it));
                taken.insert(new_name.clone());
                self.verdict.reopenings.push(Reopening {
                    name,
                    has_waited,
                    new_name,
                    is_before,
                });
            }
        };
        reopen(new, true, side == Side::Baseline);
        if is_comparison {
            if side == Side::Current {
                reopen(old, false, true);
            }
            reopen(shared, false, true);
        }
        Ok(())
    }
}
