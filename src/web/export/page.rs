//! The page as one HTML file: its own head, with each linked file and a bundle as `data:` addresses.
//!
//! The user's text is in the bundle alone, which is base64 there, so none of it can become markup.

use gloo::file::futures::read_as_data_url;
use gloo::utils::document;
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Element, HtmlLinkElement};

use crate::web::{browser, site};

/// Browser extensions add their own elements, so it takes only what `index.html` marks or the
/// build writes.
const PARTS: &str =
    "head > :is(meta, script[type=module]:not([src]), link[integrity], link[data-part])";
const NO_SCRIPT: &str = "<noscript>This file needs JavaScript and WebAssembly.</noscript>";

pub async fn page(bundle: &Blob) -> Result<Blob, JsValue> {
    let text = Array::of1(&"<!doctype html>\n<html lang=\"en\">\n<title>irheat</title>\n".into());
    let write = |element: &Element| text.push(&(element.outer_html() + "\n").into());
    for part in Array::from(&document().query_selector_all(PARTS)?.into()) {
        let part: Element = part.unchecked_into();
        let part: Element = part.clone_node_with_deep(true)?.unchecked_into();
        if let Some(link) = part.dyn_ref::<HtmlLinkElement>() {
            link.set_href(&data_url(browser::fetch(&link.href()).await?).await?);
            link.remove_attribute("integrity")?;
            link.set_attribute("data-part", "")?;
        } else if part.has_attribute("http-equiv") {
            let policy = part.get_attribute("content").unwrap_or_default();
            let sealed = policy
                .replace("'self'", "data:")
                .replace(" http: https:", "");
            part.set_attribute("content", &sealed)?;
        }
        write(&part);
    }
    let bundle = data_url(bundle.clone()).await?;
    let home = site::has_public_home().then(|| ("home", site::home()));
    for (name, address) in home.into_iter().chain([("bundle", bundle)]) {
        let link: HtmlLinkElement = document().create_element("link")?.unchecked_into();
        link.set_rel(&format!("irheat-{name}"));
        link.set_href(&address);
        write(&link);
    }
    text.push(&format!("<body>{NO_SCRIPT}</body>\n</html>\n").into());
    Blob::new_with_str_sequence(&text)
}

async fn data_url(blob: Blob) -> Result<String, JsValue> {
    match read_as_data_url(&blob.into()).await {
        // A browser gives nothing for a text longer than it can hold.
        Ok(url) if !url.is_empty() => Ok(url),
        _ => Err("the files are too large for one HTML file; export a bundle".into()),
    }
}
