//! Where the page's other parts are. `index.html` links to each, so that a build can rename them
//! and an exported page can hold them.

use gloo::utils::{document, window};
use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlLinkElement, ServiceWorkerContainer};

/// The address of the link whose `rel` is `irheat-NAME`.
pub fn part(name: &str) -> Option<String> {
    let link = document().query_selector(&format!("link[rel=irheat-{name}]"));
    Some(link.ok()??.unchecked_into::<HtmlLinkElement>().href())
}

/// It is one HTML file, with its data inside.
pub fn is_exported() -> bool {
    part("bundle").is_some()
}

/// The address that links to the page begin with. An exported page gives that of its maker.
pub fn home() -> String {
    let here = || {
        let location = window().location();
        Ok::<_, JsValue>(location.origin()? + &location.pathname()?)
    };
    part("home").or_else(|| here().ok()).unwrap_or_default()
}

/// Others can open the address that links begin with. They cannot if it is the command's, or a file's.
pub fn has_public_home() -> bool {
    part("home").is_some() || !(is_exported() || part("stamp").is_some())
}

/// Its parts need no network: the command serves them, or the service worker has them.
pub fn is_at_hand() -> bool {
    let controller = service_workers().and_then(|it| Reflect::get(&it, &"controller".into()).ok());
    part("stamp").is_some() || controller.is_some_and(|it| it.is_object())
}

/// A browser may have none, or forbid them.
fn service_workers() -> Option<ServiceWorkerContainer> {
    let workers = Reflect::get(&window().navigator(), &"serviceWorker".into());
    Some(workers.ok().filter(JsValue::is_object)?.unchecked_into())
}

/// Without service workers, the page just needs its network.
pub fn work_offline() {
    if let Some((workers, script)) = service_workers().zip(part("offline")) {
        let registration = workers.register(&script);
        wasm_bindgen_futures::spawn_local(async { drop(registration.await) });
    }
}
