//! Tells the site's other tabs what has happened to the storage that they share.

use gloo::events::EventListener;
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, MessageEvent};
use yew::Callback;

use super::storage;
use crate::state::News;

pub struct Tabs {
    channel: Option<BroadcastChannel>,
    _listeners: Vec<EventListener>,
}

impl Tabs {
    pub fn new(on_news: Callback<News>) -> Self {
        let channel = BroadcastChannel::new(&storage::name()).ok();
        // The browser tells nobody when it clears a site's data itself.
        let on_focus = on_news.clone();
        let mut listeners = vec![EventListener::new(&window(), "focus", move |_| {
            on_focus.emit(News::Changed)
        })];
        listeners.extend(channel.as_ref().map(|channel| {
            EventListener::new(channel, "message", move |event| {
                let is_cleared = event.unchecked_ref::<MessageEvent>().data().is_truthy();
                on_news.emit(if is_cleared {
                    News::Cleared
                } else {
                    News::Changed
                });
            })
        }));
        Self {
            channel,
            _listeners: listeners,
        }
    }

    pub fn tell(&self, news: News) {
        if let Some(channel) = &self.channel {
            // They also look for themselves when they get the focus.
            let _ = channel.post_message(&(news == News::Cleared).into());
        }
    }
}
