//! What is on screen, and how a component asks for another view.

use std::rc::Rc;

use yew::Callback;
use yew::html::ImplicitClone;

use crate::draw::{Figure, Paint};
use crate::share::View;
use crate::workspace::page::{Flame, Inventory, Listing, Ranking, Subject, Update};

/// Every part answers the same view, so counts never show on another function's graph.
#[derive(Clone, Default, PartialEq)]
pub struct Screen {
    pub view: Rc<View>,
    pub inventory: Rc<Inventory>,
    pub ranking: Rc<Ranking>,
    pub flame: Rc<Flame>,
    pub graph: Option<(Rc<Figure>, Rc<Paint>)>,
    pub listing: Rc<Listing>,
    pub subject: Option<Rc<Subject>>,
}

impl Screen {
    pub fn apply(&mut self, mut update: Update) {
        fn renew<T>(part: &mut Rc<T>, new: Option<T>) {
            if let Some(new) = new {
                *part = Rc::new(new);
            }
        }
        renew(&mut self.inventory, update.inventory);
        renew(&mut self.ranking, update.ranking);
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

pub type Edit = Box<dyn FnOnce(&mut View)>;

/// Changes the view.
#[derive(Clone, PartialEq)]
pub struct Go(pub Callback<Edit>);

impl ImplicitClone for Go {}

impl Go {
    pub fn now(&self, edit: impl FnOnce(&mut View) + 'static) {
        self.0.emit(Box::new(edit));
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
