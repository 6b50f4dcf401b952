//! The built page that the command carries.

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::prelude::*;
use base64::write::EncoderWriter;

use super::messages::Failure;
use crate::draw::sheet::Escaped;
use crate::workspace::read_archive;

pub(super) const INDEX: &str = "index.html";
/// Chromium holds no longer text, and base64 adds a third.
const MOST_BUNDLE_BYTES: usize = 380 << 20;

pub(super) struct Page {
    files: BTreeMap<String, Vec<u8>>,
}

impl Page {
    /// `packed` is empty in a command that was built without the page.
    pub fn unpack(packed: &[u8]) -> Result<Self, Failure> {
        let files = read_archive("the page", packed)?.ok_or(Failure::NoPage)?;
        Ok(Self {
            files: files.into_iter().collect(),
        })
    }

    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    /// The index with more of the links that `web/site.rs` reads. It has none to the service worker, which
    /// would outlive the command.
    pub fn index(&self, parts: &[(&str, Option<&str>)]) -> String {
        let index = String::from_utf8_lossy(self.file(INDEX).unwrap_or_default());
        let tags = index
            .split_inclusive('>')
            .filter(|it| !it.contains("\"irheat-offline\""));
        let links = parts.iter().filter_map(|&(name, address)| {
            Some(format!(
                "<link rel=\"irheat-{name}\" href=\"{}\">\n",
                Escaped(address?)
            ))
        });
        String::from_iter(tags).replacen("</head>", &(String::from_iter(links) + "</head>"), 1)
    }

    /// One HTML file like the one that `web/export/page.rs` makes, which can in turn be exported.
    pub fn standalone(
        &self,
        bundle: &[u8],
        home: Option<&str>,
    ) -> Result<impl FnOnce(&mut dyn Write) -> io::Result<()>, Failure> {
        if bundle.len() > MOST_BUNDLE_BYTES {
            return Err(Failure::TooLargeForPage);
        }
        let index = self.index(&[("home", home), ("bundle", Some(""))]);
        Ok(move |out: &mut dyn Write| {
            index
                .split_inclusive('>')
                .try_for_each(|tag| self.write_inlined(tag, bundle, out))
        })
    }

    fn write_inlined(&self, tag: &str, bundle: &[u8], out: &mut dyn Write) -> io::Result<()> {
        if tag.contains("http-equiv") {
            return write!(
                out,
                "{}",
                tag.replace("'self'", "data:").replace(" http: https:", "")
            );
        }
        let attribute = |name: &str| {
            let (_, rest) = tag.split_once(&format!(" {name}=\""))?;
            rest.split('"')
                .next()
                .filter(|_| tag.trim_start().starts_with("<link"))
        };
        let (rel, path) = match attribute("rel").zip(attribute("href")) {
            None | Some(("irheat-home", _)) => return write!(out, "{tag}"),
            Some((rel, path)) => (rel, path.trim_start_matches("./")),
        };
        let (content, mark) = match self.file(path) {
            Some(content) => (content, " data-part"),
            None if rel == "irheat-bundle" => (bundle, ""),
            None => return Ok(()),
        };
        let kind = if rel == "preload" {
            " as=\"fetch\" crossorigin"
        } else {
            ""
        };
        write!(
            out,
            "\n<link rel=\"{rel}\"{kind}{mark} href=\"data:{};base64,",
            media_type(path)
        )?;
        let mut encoder = EncoderWriter::new(out, &BASE64_STANDARD);
        encoder.write_all(content)?;
        write!(encoder.finish()?, "\">")
    }
}

/// Whether the command or the page has exported this file.
pub(super) fn is_standalone(file: &[u8]) -> bool {
    memchr::memmem::find(file, b"<link rel=\"irheat-bundle\"").is_some()
}

pub(super) fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
