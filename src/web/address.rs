//! Keeps the view in the address bar, so that Back and Forward work.

use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

use crate::share::View;

/// Browsers drop history updates that come too fast, as those from a held key would.
const SETTLING_MS: u32 = 150;

#[derive(Default)]
pub struct Address {
    pending: Option<(View, Timeout)>,
}

impl Address {
    pub fn read(&mut self) -> View {
        self.pending = None;
        View::from_fragment(&window().location().hash().unwrap_or_default())
    }

    /// Going somewhere else makes a history entry. Looking around in one place does not.
    pub fn write(&mut self, old: &View, new: &View) {
        let place = |v: &View| {
            let View {
                example,
                function,
                context,
                against,
                flame_zoom,
                ..
            } = v.clone();
            (example, function, context, against, flame_zoom)
        };
        let pending = self.pending.take();
        if place(old) == place(new) {
            let view = new.clone();
            let timeout = Timeout::new(SETTLING_MS, move || replace(&view));
            self.pending = Some((new.clone(), timeout));
        } else {
            pending.inspect(|(view, _)| replace(view));
            let _ = history().push_state_with_url(&JsValue::NULL, "", Some(&url(new)));
        }
    }
}

fn replace(view: &View) {
    let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&url(view)));
}

fn url(view: &View) -> String {
    format!("#{}", view.to_fragment())
}
