//! The rewrites that could be tried.

use serde::{Deserialize, Serialize};

use super::Search;
use crate::analysis::ProfileKind;
use crate::profile::Weighting;
use crate::share::View;
use crate::workspace::containers::require_text;
use crate::workspace::{Candidate, ConstantCopy, Error, Workspace};

const PAGE: usize = 30;
const NEEDS_TEXT: &str = "its IR is bitcode, and rewriting needs text";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RewriteCandidates {
    pub promotions: Shortlist<Candidate>,
    pub copies: Shortlist<ConstantCopy>,
    /// What to do about the first module that is bitcode.
    pub bitcode: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shortlist<T> {
    pub rows: Vec<T>,
    pub left_out: usize,
    /// Why there are none.
    pub gap: Option<String>,
}

impl<T> Default for Shortlist<T> {
    fn default() -> Self {
        Self::none(None)
    }
}

impl<T> Shortlist<T> {
    fn none(gap: Option<&str>) -> Self {
        Self {
            rows: Vec::new(),
            left_out: 0,
            gap: gap.map(str::to_owned),
        }
    }

    fn new(all: Result<Vec<T>, Error>, most: usize, if_empty: &str) -> Self {
        match all {
            Err(error) => Self::none(Some(&error.to_string())),
            Ok(rows) if rows.is_empty() => Self::none(Some(if_empty)),
            Ok(mut rows) => Self {
                left_out: rows.drain(most.min(rows.len())..).count(),
                rows,
                gap: None,
            },
        }
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Params {
    weighting: Weighting,
    more_rows: usize,
}

impl Params {
    pub fn new(view: &View, search: &Search) -> Self {
        Self {
            weighting: view.weighting,
            more_rows: search.more_rows,
        }
    }
}

pub(super) fn rewrite_candidates(workspace: &Workspace, params: &Params) -> RewriteCandidates {
    let Params {
        weighting,
        more_rows,
    } = *params;
    let (run, modules) = (workspace.run(), &workspace.inputs.modules);
    let most = more_rows.saturating_add(1).saturating_mul(PAGE);
    let mut promotions = match run.profile_kind {
        ProfileKind::Contextual => Shortlist::new(
            workspace.promotions(weighting),
            most,
            "no indirect call ran in a function that the profile fits",
        ),
        ProfileKind::Classic => Shortlist::none(Some(
            "promotion needs a contextual profile, and the open one is classic",
        )),
        ProfileKind::Weights | ProfileKind::Nothing => {
            Shortlist::none(Some("promotion needs a contextual profile"))
        }
    };
    for row in &mut promotions.rows {
        let id = run.find(&row.function).ok();
        let definition = id.and_then(|id| run.functions[id].definition.as_ref());
        if definition.is_some_and(|it| it.module.is_bitcode()) {
            (row.targets.iter_mut()).for_each(|it| it.obstacle = Some(NEEDS_TEXT.to_owned()));
        }
    }
    let if_empty = match modules.iter().filter(|it| it.is_bitcode()).count() {
        0 => "no function copies constant memory into an alloca",
        all if all == modules.len() => "bitcode is not searched for copies",
        _ => "no function in the text modules copies constant memory into an alloca",
    };
    let bitcode = modules.iter().find_map(|it| require_text(it).err());
    RewriteCandidates {
        promotions,
        copies: Shortlist::new(workspace.constant_copies(weighting), most, if_empty),
        bitcode: bitcode.map(|error| error.to_string()),
    }
}
