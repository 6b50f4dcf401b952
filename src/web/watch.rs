//! Notices when the files that `irheat open` serves have changed.

use gloo::file::futures::read_as_text;
use gloo::timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::{browser, site};

const PERIOD_MS: u32 = 700;

/// The server links to the files' stamp, with the one that they had when the page was sent.
pub fn watch(on_change: Callback<()>) {
    let Some(address) = site::part("stamp") else {
        return;
    };
    spawn_local(async move {
        let mut known = address.rsplit('?').next().unwrap_or_default().to_owned();
        let mut previous = known.clone();
        // It ends with the server.
        while let Some(stamp) = next_stamp(&address).await {
            // A build that is under way changes it each time.
            if stamp != known && stamp == previous {
                known.clone_from(&stamp);
                on_change.emit(());
            }
            previous = stamp;
        }
    });
}

async fn next_stamp(address: &str) -> Option<String> {
    TimeoutFuture::new(PERIOD_MS).await;
    read_as_text(&browser::fetch(address).await.ok()?.into())
        .await
        .ok()
}
