//! Holds an output file to what its name says. An extension that names no format allows any.

use std::path::Path;

use crate::cli::messages::Failure;

/// What a command writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    Svg,
    Png,
    Dot,
    Json,
    Ir,
    Yaml,
    Bitstream,
    Stacks,
    FlatProfile,
    Bundle,
    Html,
}

/// Of the formats that are written, and of those that a user may hope for.
const KNOWN: &str = "svg dot gv json ll yaml yml ctxprofdata folded txt irheat zip \
                     png jpg jpeg gif webp bmp tif tiff pdf ps eps html htm xml csv tsv \
                     bc o obj a s profdata profraw proftext pb pprof \
                     tar tgz xz zst bz2 lz4 7z";

impl Holding {
    /// Its name, and its extensions with the usual one first.
    fn description(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Svg => ("SVG", &["svg", "xml", "txt"]),
            Self::Png => ("PNG", &["png"]),
            Self::Html => ("the page with a bundle in it", &["html", "htm"]),
            Self::Dot => ("DOT", &["dot", "gv", "txt"]),
            Self::Json => ("JSON", &["json", "txt"]),
            Self::Ir => ("IR as text", &["ll", "txt"]),
            Self::Yaml => ("YAML", &["yaml", "yml", "txt"]),
            Self::Bitstream => ("a bitstream", &["ctxprofdata"]),
            Self::Stacks => ("folded stacks", &["folded", "txt"]),
            Self::FlatProfile => ("plain text", &["txt"]),
            Self::Bundle => ("a bundle", &["irheat", "zip"]),
        }
    }
}

pub(super) fn choose(path: &Path, choices: &[Holding]) -> Result<Holding, Failure> {
    let extension = match &*extension(path) {
        "gz" => extension(&path.with_extension("")),
        "svgz" => "svg".to_owned(),
        other => other.to_owned(),
    };
    let is_known = KNOWN.split_whitespace().any(|it| it == extension);
    let fits = |choice: &Holding| !is_known || choice.description().1.contains(&&*extension);
    choices.iter().copied().find(fits).ok_or_else(|| {
        let offers = choices.iter().map(|it| it.description());
        let offers = offers.map(|(name, extensions)| format!("{name} (.{})", extensions[0]));
        Failure::Extension {
            path: path.to_owned(),
            extension,
            offers: Vec::from_iter(offers).join(" or "),
        }
    })
}

pub(super) fn is_gzip(path: &Path) -> bool {
    matches!(&*extension(path), "gz" | "svgz")
}

fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_ascii_lowercase()
}
