//! What the page shows for a view, as plain data that can cross from the worker.

mod block;
mod breakdown;
mod calls;
mod comparison;
mod files;
mod flame;
mod heading;
mod listing;
mod ranking;
mod scene;
mod source;

use serde::{Deserialize, Serialize};

pub use block::{Arm, BlockCard};
pub use breakdown::{Bias, Breakdown, GroupRow};
pub use calls::{CallSite, Mix, Target};
pub use comparison::Comparison;
pub use files::{Admission, Download, Inventory, Opened, Role};
pub use flame::{Flame, FlameFrame};
pub use heading::Heading;
pub use listing::{Line, Listing};
pub use ranking::{Ranking, Row, Standing};
pub use source::{SourceRow, SourceView};

use super::Workspace;
use super::code::Code;
use crate::analysis::FunctionId;
use crate::draw::{Diagram, Figure, Paint};
use crate::profile::Weighting;
use crate::share::{List, Pane, View};
use scene::Scene;

/// What is typed in the search fields. Unlike the view, it is not part of the address.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    pub functions: String,
    /// How many times the user has asked for more rows of the ranking.
    pub more_rows: usize,
    pub blocks: String,
}

/// A large part is `None` if it is the same as in the last update.
#[derive(Debug, Serialize, Deserialize)]
pub struct Update {
    pub inventory: Option<Inventory>,
    pub ranking: Option<Ranking>,
    pub flame: Option<Flame>,
    pub figure: Option<Figure>,
    pub listing: Option<Listing>,
    /// `None` if no function is loaded.
    pub subject: Option<Subject>,
}

/// The function on screen. The parts whose pane is closed are left empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    /// The view that is shown, with its function filled in and whatever names nothing left out.
    pub fragment: String,
    pub heading: Heading,
    /// `None` if there is no graph.
    pub paint: Option<Paint>,
    pub block: Option<BlockCard>,
    pub breakdown: Option<Breakdown>,
    pub comparison: Option<Comparison>,
    pub calls: Vec<CallSite>,
    pub source: Option<SourceView>,
    /// The text that blocks were searched for, and those that match.
    pub sought: String,
    pub found: Vec<usize>,
}

/// A workspace, and a memory of what the page already has.
#[derive(Debug, Default)]
pub struct Viewer {
    workspace: Workspace,
    sent: Sent,
}

/// What each large part was made from.
#[derive(Debug, Default)]
struct Sent {
    inventory: Option<()>,
    ranking: Option<(bool, Weighting, String, usize)>,
    flame: Option<(bool, bool, Weighting, Option<String>)>,
    figure: Option<(FunctionId, Vec<usize>)>,
    listing: Option<FunctionId>,
    diagram: Option<Diagram>,
}

fn is_new<K: PartialEq>(sent: &mut Option<K>, key: K) -> bool {
    let is_new = sent.as_ref() != Some(&key);
    *sent = Some(key);
    is_new
}

impl Viewer {
    pub fn show(&mut self, view: &View, search: &Search) -> Update {
        let (workspace, sent) = (&self.workspace, &mut self.sent);
        let run = workspace.run();
        let by_loss = view.list == List::Diverging;
        let ranking = (
            by_loss,
            view.weighting,
            search.functions.clone(),
            search.more_rows,
        );
        let zoom = view.flame_zoom.clone();
        let flame = (view.invert_flame, view.fold_recursion, view.weighting, zoom);
        let mut update = Update {
            inventory: is_new(&mut sent.inventory, ()).then(|| files::inventory(workspace)),
            ranking: is_new(&mut sent.ranking, ranking)
                .then(|| ranking::ranking(run, by_loss, view.weighting, search)),
            flame: is_new(&mut sent.flame, flame).then(|| flame::flame(run, view)),
            figure: None,
            listing: None,
            subject: None,
        };
        let Some(mut scene) = Scene::new(workspace, view) else {
            return update;
        };
        let mut subject = scene.subject();
        match Code::new(run, scene.focus.id) {
            Ok(code) => {
                let regions = scene.regions(&code);
                if is_new(&mut sent.figure, (scene.focus.id, regions.clone())) {
                    let diagram = scene.diagram(&code, &regions);
                    update.figure = Some(sent.diagram.insert(diagram).figure.clone());
                }
                if view.pane == Pane::Ir && is_new(&mut sent.listing, scene.focus.id) {
                    update.listing = Some(listing::listing(&code));
                }
                subject.paint = sent.diagram.as_ref().map(|d| scene.paint(&code, d));
                subject.sought.clone_from(&search.blocks);
                subject.found = block::find(&code, &search.blocks);
                scene.add_details(&code, &mut subject);
            }
            // The next figure is sent again, as the page has dropped this one.
            Err(_) => sent.figure = None,
        }
        update.subject = Some(subject);
        update
    }
}
