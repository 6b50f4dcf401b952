//! Which function is on screen, in which context, and what the user should know of its counts.

use serde::{Deserialize, Serialize};

use crate::analysis::{Cost, Origin, Scope, Status, names};
use crate::draw::number::plural;
use crate::share::ContextPath;
use crate::workspace::code::{Code, site_place};
use crate::workspace::focus::{Focus, problem};
use crate::workspace::warnings::doubt;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub key: String,
    pub ir_name: String,
    pub name: String,
    pub full_name: String,
    pub module: String,
    /// The contexts on screen, in a few words.
    pub scope: String,
    pub path: Option<ContextPath>,
    /// The root that the path is under, if it does not start there.
    pub root: Option<String>,
    /// Each function of the path, with where it calls the next.
    pub steps: Vec<[String; 2]>,
    pub entries: Option<u64>,
    pub cost: Cost,
    pub contexts: usize,
    pub notes: Vec<String>,
}

pub(super) fn heading(focus: &Focus, has_profile: bool, mut notes: Vec<String>) -> Heading {
    let (run, function) = (focus.run, focus.function());
    notes.extend(note(focus, has_profile));
    let mut heading = Heading {
        key: run.key(focus.id),
        ir_name: function.name.clone(),
        name: run.short_name(focus.id).to_owned(),
        full_name: names::demangle(&function.name),
        module: function.module_name().to_owned(),
        scope: run.describe(&focus.scope),
        entries: focus.entries(),
        cost: focus.cost(),
        contexts: focus.samples.iter().filter_map(|s| s.context()).count(),
        notes,
        ..Heading::default()
    };
    if let Scope::Contexts(pattern) = &focus.scope {
        for (caller, site) in pattern.call_sites() {
            let name = run.short_name(caller).to_owned();
            heading.steps.push([name, site_place(run, caller, site)]);
        }
        heading.path = Some(run.path(pattern));
        if let Origin::Under(root) = pattern.origin {
            heading.root = Some(run.short_name(root).to_owned());
        }
    }
    heading
}

fn note(focus: &Focus, has_profile: bool) -> Option<String> {
    let function = focus.function();
    let code = Code::new(focus.run, focus.id);
    match (&function.status, code) {
        (Status::NoIr, _) => Some("no open module defines this function; add its IR".to_owned()),
        (_, Err(error)) => Some(format!("its IR is malformed: {error}")),
        _ if !has_profile => Some("add a profile to see counts".to_owned()),
        (Status::NotInProfile, _) => Some(
            "not in the profile: it did not run while the profile was collected, or was not \
             instrumented"
                .to_owned(),
        ),
        (Status::Matched(shape), Ok(code)) => doubt(focus).or_else(|| {
            let unknown = shape.unknown_blocks();
            (unknown > 0).then(|| {
                let (unknown, all) = (plural(unknown, "block"), code.body.blocks.len());
                format!("the counters do not determine {unknown} of {all}")
            })
        }),
        _ => problem(function),
    }
}
