//! Keeps the view in the address bar, so that Back and Forward work.

use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

use crate::share::{Flaw, Link, Mode};

/// Browsers drop history updates that come too fast, as those from a held key would.
const SETTLING_MS: u32 = 150;

#[derive(Default)]
pub struct Address {
    pending: Option<(String, Timeout)>,
}

impl Address {
    pub fn read(&mut self) -> Result<Link, Flaw> {
        self.pending = None;
        Link::parse(&window().location().hash().unwrap_or_default())
    }

    /// Going somewhere else makes a history entry. Looking around in one place does not, nor does
    /// anything in an iframe, whose history is that of the page around it.
    pub fn write(&mut self, old: &Link, new: &Link) {
        fn place(link: &Link) -> impl PartialEq {
            let view = &link.view;
            let view = (
                &view.function,
                &view.context,
                &view.against,
                &view.flame_zoom,
            );
            (&link.source, link.mode, link.at, link.steps.len(), view)
        }
        let (pending, url) = (self.pending.take(), url(new));
        if place(old) == place(new) || new.mode == Mode::Embed {
            let copy = url.clone();
            self.pending = Some((url, Timeout::new(SETTLING_MS, move || replace(&copy))));
        } else {
            pending.inspect(|(url, _)| replace(url));
            let _ = history().push_state_with_url(&JsValue::NULL, "", Some(&url));
        }
    }

    /// For a view that the user did not go to, but that came with their files.
    pub fn correct(&mut self, link: &Link) {
        self.pending = None;
        replace(&url(link));
    }
}

fn replace(url: &str) {
    let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(url));
}

fn url(link: &Link) -> String {
    format!("#{}", link.to_fragment())
}
