//! What every rewrite offers: the places where it could be made, and an edit for one of them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ir::{BlockId, Module, read_modules};
use crate::profile::Weighting;
use crate::share::{Remap, Rewrite, RewriteSummary};
use crate::workspace::error::{Error, fault};
use crate::workspace::files::Profiles;
use crate::workspace::host::Workspace;
use crate::workspace::snapshot::Snapshot;

/// Of a name in a summary.
pub(super) const LONGEST_NAME: usize = 120;

pub(crate) trait Rewriter {
    /// How a link spells it.
    fn form(&self) -> &'static str;

    /// `None` if the fields are not of its form.
    fn edit(&self, snapshot: &Snapshot, fields: &[&str]) -> Option<Result<Edit, Error>>;

    /// The best `most` of them.
    fn opportunities(
        &self,
        snapshot: &Snapshot,
        weighting: Weighting,
        most: usize,
    ) -> Opportunities;
}

/// A change to one function, and what follows from it.
#[derive(Debug)]
pub struct Edit {
    /// The module before, and after.
    pub(super) modules: [Arc<Module>; 2],
    /// The current ones and the baseline's, if they change.
    pub(super) profiles: Option<[Profiles; 2]>,
    /// The function's key.
    pub function: String,
    pub summary: RewriteSummary,
    /// `None` if blocks and call sites keep their numbers.
    pub remap: Option<Remap>,
}

impl Edit {
    pub(super) fn apply_to(&self, workspace: &mut Workspace) {
        replace_module(workspace, &self.modules);
        if let Some(profiles) = self.profiles.clone() {
            let files = workspace.files_mut();
            [files.current, files.baseline] = profiles;
        }
    }
}

pub(super) fn replace_module(workspace: &mut Workspace, [old, new]: &[Arc<Module>; 2]) {
    let modules = workspace.files_mut().modules.iter_mut();
    (modules.filter(|it| Arc::ptr_eq(it, old))).for_each(|it| *it = Arc::clone(new));
}

/// Only IR that LLVM would have refused to begin with can fail here.
pub(super) fn read_rewritten(old: &Module, text: &str) -> Result<Arc<Module>, Error> {
    let read = read_modules(&old.file, text);
    let modules = read.map_err(|cause| Error::at_line(&old.file, text, &cause))?;
    match <[Module; 1]>::try_from(modules) {
        Ok([new]) if new.functions.len() == old.functions.len() => Ok(Arc::new(new)),
        _ => Err(fault!("{}: the rewritten text is not one module", old.file)),
    }
}

/// One rewrite's part of the page's list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Opportunities {
    pub class: String,
    /// Its first word is the verb on the buttons.
    pub title: String,
    /// What the rows are, or else why there are none.
    pub caption: String,
    pub adds_blocks: bool,
    pub rows: Vec<Opportunity>,
    pub left_out: usize,
}

impl Opportunities {
    pub(super) fn filled<T>(
        mut self,
        all: Result<Vec<T>, Error>,
        most: usize,
        if_empty: &str,
        row: impl Fn(&T) -> Opportunity,
    ) -> Self {
        match all {
            Err(error) => self.caption = error.to_string(),
            Ok(all) if all.is_empty() => self.caption = if_empty.to_owned(),
            Ok(all) => {
                self.rows = all.iter().take(most).map(row).collect();
                self.left_out = all.len() - self.rows.len();
            }
        }
        self
    }
}

/// An instruction at which a rewrite could be made.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Opportunity {
    /// The function's key.
    pub function: String,
    pub name: String,
    pub block: BlockId,
    pub place: String,
    /// How much work is done there, in words.
    pub amount: String,
    pub meters: Vec<Meter>,
    pub offers: Vec<Offer>,
    /// The calls that have no recorded target.
    pub unrecorded: u64,
}

/// A share of the work that would be saved.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Meter {
    pub name: String,
    pub share: f64,
    pub figure: String,
    pub detail: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub rewrite: Rewrite,
    /// A function's name, or else a value's.
    pub name: String,
    /// IR to show in the place of the name.
    pub code: Option<String>,
    pub count: Option<u64>,
    /// A sentence that says why it cannot be made.
    pub obstacle: Option<String>,
    /// The block, the place and the text of the instruction that is in the way.
    pub blocker: Option<(BlockId, String, String)>,
}
