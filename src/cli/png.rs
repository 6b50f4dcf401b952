//! Draws an SVG file as pixels, in a font that comes along, so that it looks the same on any machine.

use std::io;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

use crate::draw::pixel_scale;

pub(super) fn render(svg: &str) -> io::Result<Vec<u8>> {
    let font = FontdbResolver::new(|| {
        let mut fonts = Database::new();
        for font in [
            dejavu::sans_condensed::regular(),
            dejavu::sans_condensed::bold(),
            dejavu::sans_mono::regular(),
            dejavu::sans_mono::bold(),
        ] {
            fonts.load_font_data(font.to_vec());
        }
        fonts.set_sans_serif_family("DejaVu Sans");
        fonts.set_monospace_family("DejaVu Sans Mono");
        fonts
    });
    let resolvers = Resolvers {
        font: &font,
        ..Resolvers::default()
    };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(io::Error::other)?;
    let [width, height] = [tree.size().width(), tree.size().height()].map(f64::from);
    let scale = pixel_scale(width, height);
    let [width, height] = [width, height].map(|length| (length * scale) as u32);
    let too_large = || io::Error::other("the picture is too large for a PNG; write it as SVG");
    let mut pixels = Pixmap::new(width, height).ok_or_else(too_large)?;
    resvg::render(
        &tree,
        Transform::from_scale(scale as f32, scale as f32),
        &mut pixels.as_mut(),
    );
    pixels.encode_png().map_err(io::Error::other)
}
