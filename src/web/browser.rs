//! Small services of the browser.

use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use js_sys::Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, Element, HtmlAnchorElement, MediaQueryList, Response, Url};

/// Long enough for any browser to have begun the download.
const DOWNLOAD_LIFE_MS: u32 = 60_000;

pub fn describe(error: &JsValue) -> String {
    match error.dyn_ref::<js_sys::Error>() {
        Some(error) => error.message().into(),
        None => error.as_string().unwrap_or_else(|| format!("{error:?}")),
    }
}

pub fn text_blob(text: &str, media_type: &str) -> Result<Blob, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options)
}

/// For the site's own files.
pub async fn fetch(url: &str) -> Result<Blob, JsValue> {
    let unreachable = |_| format!("cannot fetch {url}: the server is out of reach");
    let response = window().fetch_with_str(url).await;
    let response: Response = response.map_err(unreachable)?.unchecked_into();
    match response.status() {
        200..300 => Ok(response.blob()?.await?.unchecked_into()),
        status => Err(format!(
            "cannot fetch {url} ({status}); reload, as the site may have changed"
        )
        .into()),
    }
}

pub fn save(name: &str, blob: &Blob) -> Result<(), JsValue> {
    // With no type, a browser would guess one and might add to the name.
    let blob =
        blob.slice_with_f64_and_f64_and_content_type(0.0, blob.size(), "application/octet-stream")?;
    let url = Url::create_object_url_with_blob(&blob)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    Timeout::new(DOWNLOAD_LIFE_MS, move || drop(Url::revoke_object_url(&url))).forget();
    Ok(())
}

/// Whether it worked. Only a secure context has a clipboard.
pub async fn copy(text: &str) -> bool {
    let write = || JsFuture::from(window().navigator().clipboard().write_text(text));
    window().is_secure_context() && write().await.is_ok()
}

/// Scrolls to the rows from `y` to `y + extent`, unless they are in view.
pub fn reveal(scroller: &Element, y: f64, extent: f64) {
    let [top, height] = [scroller.scroll_top(), scroller.client_height()].map(f64::from);
    if y < top || y + extent > top + height {
        scroller.set_scroll_top((y - height / 3.0) as i32);
    }
}

pub fn dark_preference() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme: dark)").ok()?
}

/// Sets a performance mark once what has just been rendered is on screen.
pub fn mark_when_painted(name: &'static str) {
    let mark = move || drop(window().performance().map(|timeline| timeline.mark(name)));
    let after_frame = Closure::once_into_js(move || Timeout::new(0, mark).forget());
    let _ = window().request_animation_frame(after_frame.unchecked_ref());
}
