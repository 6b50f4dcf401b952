//! What changes when a module or a source takes the name of an open file.

use std::collections::HashSet;

use crate::draw::number::{grouped, plural};
use crate::ir::Module;
use crate::workspace::{Content, Snapshot, listed};

pub(super) struct Replacement {
    pub name: String,
    /// In words. `None` for a module that defines the same functions.
    change: Option<String>,
    /// It is no new version of the old file, so both could be open.
    pub is_unrelated: bool,
}

impl Replacement {
    /// `None` if no open file has the name, or if it holds the same.
    pub fn new(snapshot: &Snapshot, name: &str, content: &Content) -> Option<Self> {
        let modules = snapshot.all_modules();
        let old = Vec::from_iter(modules.filter(|it| it.file == name).map(|it| &**it));
        let (change, is_unrelated) = match (content, snapshot.sources.get(name)) {
            (Content::Ir(new), _) if !old.is_empty() => module_change(&old, &Vec::from_iter(new))?,
            (Content::Source(new), Some(old)) if new == old => return None,
            (Content::Source(new), Some(old)) => {
                let [old, new] = [old, new].map(|text| plural(text.lines().count(), "line"));
                (Some(format!("it has {new}, where that had {old}")), true)
            }
            (Content::Remarks(_), _) if snapshot.remarks.contains_key(name) => (
                Some("it has the remarks of a later compile".to_owned()),
                true,
            ),
            _ if snapshot.names().any(|it| it == name) => {
                (Some("that was of another kind".to_owned()), true)
            }
            _ => return None,
        };
        Some(Self {
            name: name.to_owned(),
            change,
            is_unrelated,
        })
    }
}

/// A rebuild may replace hundreds, so those with nothing of their own to tell share a sentence.
pub(super) fn in_words(replacements: &[Replacement]) -> Vec<String> {
    let (mut sentences, mut alike) = (Vec::new(), Vec::new());
    for Replacement { name, change, .. } in replacements {
        match change {
            Some(it) => sentences.push(format!("the new {name} has replaced the open one: {it}")),
            None => alike.push(&**name),
        }
    }
    let predicate = match alike.len() {
        0 => return sentences,
        1 => "has replaced the open one: it has",
        _ => "have replaced the open ones: they have",
    };
    sentences.push(format!(
        "the new {} {predicate} the same functions, whose code may differ",
        listed(&alike)
    ));
    sentences
}

fn module_change(old: &[&Module], new: &[&Module]) -> Option<(Option<String>, bool)> {
    if old.len() == new.len() && old.iter().zip(new).all(|(a, b)| a.is_copy_of(b)) {
        return None;
    }
    let [before, after] = [old, new].map(|modules| {
        let functions = modules.iter().flat_map(|it| &it.functions);
        HashSet::<&str>::from_iter(functions.map(|it| &*it.name))
    });
    let shared = before.intersection(&after).count();
    let [gone, added] = [&before, &after].map(|it| grouped((it.len() - shared) as u64));
    let change = format!(
        "it has {}, where that had {} ({gone} gone, {added} new)",
        plural(after.len(), "function"),
        grouped(before.len() as u64)
    );
    let [old_source, source] = [old.first()?, new.first()?].map(|it| it.source_path());
    Some(
        if old_source != source && !old_source.is_empty() && !source.is_empty() {
            let change = format!("{change}, and is made from {source}, not {old_source}");
            (Some(change), true)
        } else if before == after {
            (None, false)
        } else {
            (Some(change), shared == 0)
        },
    )
}
