//! How a component asks for another view, and tells what the graph's camera sees.

use std::cell::Cell;
use std::rc::Rc;

use yew::Callback;
use yew::html::ImplicitClone;

use crate::draw::Detail;
use crate::ir::BlockId;
use crate::layout::Rect;
use crate::share::{Framing, Link, View};
use crate::state::Edit;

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
    pub detail: Detail,
    /// The block in the middle, unless the camera is where the page has put it.
    pub middle: Option<BlockId>,
    /// `None` while the camera is where the page would put it anyway.
    pub framing: Option<Framing>,
}

impl ImplicitClone for Lookout {}

impl Lookout {
    pub fn new(on_rest: Callback<()>) -> Self {
        let sight = Rc::default();
        Self { sight, on_rest }
    }

    pub fn framing(&self) -> Option<Framing> {
        self.sight.get()?.framing
    }
}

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
        self.on_link(|link| edit(&mut link.view))
    }

    pub fn to_block<E>(&self, block: BlockId) -> Callback<E> {
        self.on(move |view| view.block = Some(block))
    }

    pub fn to_context<E>(&self, context: Option<String>) -> Callback<E> {
        self.on(move |view| view.context = context)
    }

    pub fn to_function<E>(&self, function: String, context: Option<String>) -> Callback<E> {
        self.on(move |view| view.turn_to(function, context))
    }
}
