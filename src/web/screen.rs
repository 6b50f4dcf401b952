//! What is on screen, and how a component asks for another view.

use std::cell::Cell;
use std::rc::Rc;

use yew::Callback;
use yew::html::ImplicitClone;

use crate::draw::{Figure, Paint};
use crate::layout::Rect;
use crate::share::{Framing, Link, View};
use crate::workspace::page::{
    Flame, Inventory, Listing, Ranking, RewriteCandidates, Subject, Update,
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
    pub flame: Rc<Flame>,
    pub graph: Option<(Rc<Figure>, Rc<Paint>)>,
    pub listing: Rc<Listing>,
    pub subject: Option<Rc<Subject>>,
}

impl Screen {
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
        renew(&mut self.flame, update.flame);
        renew(&mut self.listing, update.listing);
        let fragment = update.subject.as_ref().map(|subject| &*subject.fragment);
        self.view = Rc::new(View::from_fragment(fragment.unwrap_or_default()));
        let figure = update
            .figure
            .map(Rc::new)
            .or(self.graph.take().map(|graph| graph.0));
        let paint = update
            .subject
            .as_mut()
            .and_then(|subject| subject.paint.take());
        self.graph = figure.zip(paint.map(Rc::new));
        self.subject = update.subject.map(Rc::new);
    }
}

/// What the graph's camera sees. It moves too often to be part of the view, so whatever passes the
/// view on asks here.
#[derive(Clone, PartialEq)]
pub struct Lookout {
    pub sight: Rc<Cell<Option<Sight>>>,
    /// For when the user has moved it, and paused.
    pub on_rest: Callback<()>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Sight {
    pub visible: Rect,
    /// `None` while the camera is where the page would put it anyway.
    pub framing: Option<Framing>,
}

impl ImplicitClone for Lookout {}

impl Lookout {
    pub fn new(on_rest: Callback<()>) -> Self {
        Self {
            sight: Rc::default(),
            on_rest,
        }
    }

    pub fn framing(&self) -> Option<Framing> {
        self.sight.get()?.framing
    }

    pub fn visible(&self) -> Option<Rect> {
        Some(self.sight.get()?.visible)
    }
}

pub type Edit = Box<dyn FnOnce(&mut Link)>;

/// Changes the view.
#[derive(Clone, PartialEq)]
pub struct Go(pub Callback<Edit>);

impl ImplicitClone for Go {}

impl Go {
    pub fn now(&self, edit: impl FnOnce(&mut View) + 'static) {
        self.0.emit(Box::new(|link| edit(&mut link.view)));
    }

    /// A handler that changes more than the view: the steps, the mode or the source.
    pub fn on_link<E>(&self, edit: impl FnOnce(&mut Link) + Clone + 'static) -> Callback<E> {
        self.0.reform(move |_| Box::new(edit.clone()))
    }

    /// A handler that makes this change, whatever its event.
    pub fn on<E>(&self, edit: impl FnOnce(&mut View) + Clone + 'static) -> Callback<E> {
        let go = self.clone();
        Callback::from(move |_| go.now(edit.clone()))
    }

    pub fn to_block<E>(&self, block: usize) -> Callback<E> {
        self.on(move |view| view.block = Some(block))
    }

    pub fn to_context<E>(&self, context: Option<String>) -> Callback<E> {
        self.on(move |view| view.context = context)
    }

    pub fn to_function<E>(&self, function: String, context: Option<String>) -> Callback<E> {
        self.on(move |view| view.turn_to(function, context))
    }
}
