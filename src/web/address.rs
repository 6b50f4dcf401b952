//! Keeps the view in the address bar, and the set of files beside it, so that Back and Forward work.

use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

use super::storage::SetId;
use crate::share::{Flaw, Link, Mode};

/// Browsers drop history updates that come too fast, as those from a held key would.
const SETTLING_MS: u32 = 150;

#[derive(Default)]
pub struct Address {
    /// That of the current entry.
    set: Option<SetId>,
    pending: Option<(String, Timeout)>,
}

impl Address {
    /// An address that was typed or pasted has no set.
    pub fn read(&mut self) -> (Result<Link, Flaw>, Option<SetId>) {
        self.pending = None;
        self.set = history()
            .state()
            .ok()
            .and_then(|state| state.as_f64())
            .map(SetId);
        (
            Link::parse(&window().location().hash().unwrap_or_default()),
            self.set,
        )
    }

    /// Going somewhere else makes a history entry. Looking around in one place does not, nor does
    /// anything in an iframe, whose history is that of the page around it.
    pub fn write(&mut self, old: &Link, new: &Link, set: Option<SetId>) {
        fn place(link: &Link) -> impl PartialEq {
            let view = &link.view;
            let view = (
                view.after,
                &view.function,
                &view.context,
                &view.against,
                &view.flame_zoom,
            );
            let data = (&link.source, &link.rewrites);
            (data, link.mode, link.at, link.steps.len(), view)
        }
        let (pending, url) = (self.pending.take(), url(new));
        if (place(old) == place(new) && set == self.set) || new.mode == Mode::Embed {
            let copy = url.clone();
            self.pending = Some((
                url,
                Timeout::new(SETTLING_MS, move || replace(set, Some(&copy))),
            ));
        } else {
            pending.inspect(|(url, _)| replace(self.set, Some(url)));
            let _ = history().push_state_with_url(&state(set), "", Some(&url));
        }
        self.set = set;
    }

    /// For a change that the user did not make: a view that came with their files, or a set's id.
    pub fn correct(&mut self, link: Option<&Link>, set: Option<SetId>) {
        let pending = self.pending.take().map(|(url, _)| url);
        self.set = set;
        replace(set, link.map(url).or(pending).as_deref());
    }
}

fn replace(set: Option<SetId>, url: Option<&str>) {
    let _ = history().replace_state_with_url(&state(set), "", url);
}

fn state(set: Option<SetId>) -> JsValue {
    set.map(|set| set.0).into()
}

fn url(link: &Link) -> String {
    format!("#{}", link.to_fragment())
}
