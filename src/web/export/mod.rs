//! The files that the main thread makes: pictures of what is on screen, and the page itself.

mod page;
mod png;

use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::browser;
use crate::draw::sheet::Svg;
use crate::state::Screen;

const MOST_WORDS: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
}

/// A start for a file's name, from that of the function on screen.
pub fn stem(screen: &Screen) -> String {
    let name = screen.subject.as_ref().map_or("", |it| &it.heading.name);
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '_');
    let words: Vec<&str> = words.filter(|it| !it.is_empty()).take(MOST_WORDS).collect();
    match words.is_empty() {
        true => "irheat".to_owned(),
        false => words.join("-"),
    }
}

pub async fn save_picture(stem: &str, svg: &Svg, format: Format) -> Result<(), JsValue> {
    let blob = browser::text_blob(&svg.text, "image/svg+xml")?;
    match format {
        Format::Svg => browser::save(&format!("{stem}.svg"), &blob),
        Format::Png => browser::save(&format!("{stem}.png"), &png::render(&blob, svg.size).await?),
    }
}

pub async fn save_bundle(stem: &str, bundle: &Blob, is_in_page: bool) -> Result<(), JsValue> {
    match is_in_page {
        true => browser::save(&format!("{stem}.html"), &page::page(bundle).await?),
        false => browser::save(&format!("{stem}.irheat"), bundle),
    }
}
