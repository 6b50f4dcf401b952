//! The rewrites that could be tried.

use serde::{Deserialize, Serialize};

use super::Search;
use crate::lean::require_whole;
use crate::profile::Weighting;
use crate::share::View;
use crate::workspace::{Opportunities, REWRITERS, Snapshot, require_text};

const PAGE: usize = 30;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RewriteCandidates {
    pub lists: Vec<Opportunities>,
    /// What to do about the first module that is bitcode.
    pub bitcode: Option<String>,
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

pub(super) fn rewrite_candidates(snapshot: &Snapshot, params: &Params) -> RewriteCandidates {
    require_whole();
    let most = params.more_rows.saturating_add(1).saturating_mul(PAGE);
    let bitcode = (snapshot.modules.iter()).find_map(|it| require_text(it).err());
    RewriteCandidates {
        lists: REWRITERS
            .map(|it| it.opportunities(snapshot, params.weighting, most))
            .into(),
        bitcode: bitcode.map(|error| error.to_string()),
    }
}
