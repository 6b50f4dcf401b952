//! What most components use.

pub use std::rc::Rc;

pub use wasm_bindgen::JsCast;
pub use web_sys::Element;
pub use yew::prelude::*;

pub use super::Props;
pub use super::hooks::use_size;
pub use super::widgets::*;
pub use crate::draw::number::{self, fine_percent, grouped, percent, plural, share, total};
pub use crate::draw::{Theme, ranged};
pub use crate::ir::BlockId;
pub use crate::share::{Link, Mode, Pane, Source, View};
pub use crate::state::{Message, Screen};
pub use crate::view::{Inventory, Role, Search, Subject};
pub use crate::web::screen::{Go, Lookout};

pub(super) use crate::draw::sampled::{self, qualified};
