//! Keeps the view in the address bar, and the set of files beside it, so that Back and Forward work.

use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

use crate::share::{Link, Mode};
use crate::state::{Message, SetId};

/// Browsers drop history updates that come too fast, as those from a held key would.
const SETTLING_MS: u32 = 150;

#[derive(Default)]
pub struct Address {
    /// That of the current entry.
    set: Option<SetId>,
    pending: Option<(String, Timeout)>,
}

impl Address {
    /// The browser has gone to another entry.
    pub fn follow(&mut self, set: Option<SetId>) {
        (self.set, self.pending) = (set, None);
    }

    /// Going somewhere else makes a history entry. Looking around in one place does not, nor does
    /// anything in an iframe, whose history is that of the page around it.
    pub fn write(&mut self, old: &Link, new: &Link, set: Option<SetId>) {
        fn place(link: &Link) -> impl PartialEq {
            let view = &link.view;
            let subject = (&view.function, &view.context, &view.against);
            let data = (&link.source, &link.rewrites, view.after);
            let talk = (link.mode, link.at, link.steps.len());
            (data, talk, subject, &view.flame_zoom)
        }
        let (pending, url) = (self.pending.take(), url(new));
        if (place(old) == place(new) && set == self.set) || new.mode == Mode::Embed {
            let copy = url.clone();
            let timeout = Timeout::new(SETTLING_MS, move || replace(set, Some(&copy)));
            self.pending = Some((url, timeout));
        } else {
            pending.inspect(|(url, _)| replace(self.set, Some(url)));
            let _ = history().push_state_with_url(&state(set), "", Some(&url));
        }
        self.set = set;
    }

    pub fn correct(&mut self, link: Option<&Link>, set: Option<SetId>) {
        let pending = self.pending.take().map(|(url, _)| url);
        self.set = set;
        replace(set, link.map(url).or(pending).as_deref());
    }
}

pub fn read() -> Message {
    let link = Link::parse(&window().location().hash().unwrap_or_default());
    let set = history().state().ok().and_then(|state| state.as_f64());
    Message::AddressChanged(link.into(), set.map(SetId))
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
