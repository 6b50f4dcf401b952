//! Says which dumps are used.

use super::choose::Choice;
use super::dump::Stage;
use crate::ir::function::Linkage;

/// `line` is that of the first dump that is used. `None` if there is nothing to say.
pub(super) fn note(choice: &Choice, line: usize) -> Option<String> {
    let sentences = [selection(choice, line), unknown_guids(choice)];
    (sentences.into_iter().flatten()).reduce(|first, second| format!("{first}; it also {second}"))
}

fn selection(choice: &Choice, line: usize) -> Option<String> {
    let (modules, functions, used) = (choice.modules, choice.functions, &choice.used);
    if modules + functions == used.len() {
        return None;
    }
    let first = used[0].0;
    let source = choice.source_filename.map(|name| name.name());
    let source = source.as_deref().unwrap_or("a module");
    let held = match (modules, functions) {
        (0, _) if used.len() == 1 => format!("{functions} dumps of one function"),
        (0, _) => format!("{functions} dumps of {} functions", used.len()),
        (_, 0) => format!("{modules} dumps of {source}"),
        (1, _) => format!("1 dump of {source} and {functions} of its single functions"),
        _ => format!("{modules} dumps of {source} and {functions} of its single functions"),
    };
    let which = first.moment.describe(line);
    if used.len() == 1 {
        return Some(format!("holds {held}; {which} is used"));
    }
    let rule = match used.iter().filter(|it| it.1 == Stage::Counted).count() {
        0 => "last dump",
        counted if counted == used.len() => "first dump with counters",
        _ => "first dump with counters, or else its last,",
    };
    let which = which.trim_end_matches(',');
    Some(format!(
        "holds {held}; each function's {rule} is used, starting with {which}"
    ))
}

/// A local function's GUID is made from its source file's name, and nothing else leads to it.
fn unknown_guids(choice: &Choice) -> Option<String> {
    let is_lost = choice.source_filename.is_none()
        && choice.used.iter().any(|(dump, _)| {
            let is_local = || dump.definitions().any(|it| it.1 == Linkage::Local);
            !dump.is_module && is_local() && dump.is_contextual()
        });
    let note = "names no source file, which a contextual profile needs to find local functions \
                  (add `-mllvm -print-module-scope`)";
    is_lost.then(|| note.to_owned())
}
