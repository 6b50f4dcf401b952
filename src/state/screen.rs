//! What is on screen.

use std::rc::Rc;

use crate::draw::{Figure, Paint};
use crate::share::View;
use crate::view::{
    Findings, Flame, Inventory, Listing, Ranking, RewriteCandidates, Subject, Update,
};

/// Every part answers the same view, so counts never show on another function's graph.
#[derive(Clone, Default, PartialEq)]
pub struct Screen {
    pub view: Rc<View>,
    /// The step that was last turned to.
    pub at: Option<usize>,
    pub inventory: Rc<Inventory>,
    pub ranking: Rc<Ranking>,
    pub rewrite_candidates: Rc<RewriteCandidates>,
    pub findings: Rc<Findings>,
    pub flame: Rc<Flame>,
    pub graph: Option<(Rc<Figure>, Rc<Paint>)>,
    pub listing: Rc<Listing>,
    pub subject: Option<Rc<Subject>>,
}

impl Screen {
    pub fn has_contexts(&self) -> bool {
        self.subject.iter().any(|it| it.profile_kind.has_contexts())
    }

    pub fn is_sampled(&self) -> bool {
        self.subject.iter().any(|it| it.profile_kind.is_sampled())
    }

    pub fn apply(&mut self, mut update: Update, at: Option<usize>) {
        fn renew<T>(part: &mut Rc<T>, new: Option<T>) {
            if let Some(new) = new {
                *part = Rc::new(new);
            }
        }
        self.at = at;
        renew(&mut self.inventory, update.inventory);
        renew(&mut self.ranking, update.ranking);
        renew(&mut self.rewrite_candidates, update.rewrite_candidates);
        renew(&mut self.findings, update.findings);
        renew(&mut self.flame, update.flame);
        renew(&mut self.listing, update.listing);
        let fragment = update.subject.as_ref().map(|subject| &*subject.fragment);
        self.view = Rc::new(View::from_fragment(fragment.unwrap_or_default()));
        let old_figure = self.graph.take().map(|graph| graph.0);
        let figure = update.figure.map(Rc::new).or(old_figure);
        let paint = update.subject.as_mut().and_then(|it| it.paint.take());
        self.graph = figure.zip(paint.map(Rc::new));
        self.subject = update.subject.map(Rc::new);
    }
}
