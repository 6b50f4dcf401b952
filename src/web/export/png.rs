//! Has the browser draw an SVG file as pixels.

use gloo::utils::document;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement, Url};

use crate::draw::pixel_scale;
use crate::layout::Size;

pub async fn render(svg: &Blob, size: Size) -> Result<Blob, JsValue> {
    let [width, height] = [size.width, size.height].map(f64::from);
    let scale = pixel_scale(width, height);

    let image = HtmlImageElement::new()?;
    let url = Url::create_object_url_with_blob(svg)?;
    image.set_src(&url);
    let decoded = image.decode().await;
    Url::revoke_object_url(&url)?;
    decoded?;

    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    let [width, height] = [width, height].map(|length| (length * scale).round());
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let too_large = || JsValue::from("the picture is too large for a PNG; export it as SVG");
    let pen = canvas.get_context("2d")?.ok_or_else(too_large)?;
    let pen: CanvasRenderingContext2d = pen.unchecked_into();
    pen.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    let png = Promise::new(&mut |resolve, reject| {
        if let Err(error) = canvas.to_blob(&resolve) {
            let _ = reject.call1(&JsValue::NULL, &error);
        }
    });
    png.await?.dyn_into().map_err(|_| too_large())
}
