//! Gets the IR that a compiler has printed apart from its diagnostics.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

const BANNERS: [&str; 3] = [
    "*** IR Dump After PGOInstrumentationGen on [module] ***",
    "*** IR Dump After RelLookupTableConverterPass on [module] ***",
    "*** IR Dump After NameAnonGlobalPass on [module] ***",
];

/// One module's IR, without its banner.
pub(super) struct Dump {
    source: String,
    pub(super) text: Vec<u8>,
}

impl Dump {
    fn new(text: Vec<u8>) -> Self {
        let first_line = String::from_utf8_lossy(lines(&text).next().unwrap_or_default());
        let name = first_line.trim_end().strip_prefix("; ModuleID = '");
        let source = name.and_then(|name| name.strip_suffix('\''));
        let source = source.unwrap_or_default().to_owned();
        Self { source, text }
    }

    pub(super) fn source(&self) -> &str {
        &self.source
    }

    /// Puts a line after the module's ID.
    pub(super) fn add_comment(&mut self, line: &str) {
        let at = lines(&self.text).next().map_or(0, <[u8]>::len);
        self.text.splice(at..at, line.bytes());
    }
}

/// Whatever is not one of our dumps goes on to standard error.
pub(super) fn read_logs(folder: &Path) -> io::Result<Vec<Dump>> {
    let mut dumps = Vec::new();
    for entry in fs::read_dir(folder)? {
        let (found, rest) = split(&fs::read(entry?.path())?);
        dumps.extend(found);
        // A closed standard error is no reason to fail the build.
        let _ = io::stderr().write_all(&rest);
    }
    // Namesakes stay in the order of their jobs.
    dumps.sort_by(|a, b| a.source.cmp(&b.source));
    Ok(dumps)
}

/// A module from clang ends with its numbered metadata, of which there is always some.
fn split(log: &[u8]) -> (Vec<Dump>, Vec<u8>) {
    let is_numbered = |line: &&[u8]| matches!(line, [b'!', b'0'..=b'9', ..]);
    let (mut dumps, mut rest, mut lines) = (Vec::new(), Vec::new(), lines(log).peekable());
    while let Some(line) = lines.next() {
        let Some(before) = BANNERS
            .iter()
            .find_map(|it| line.trim_ascii_end().strip_suffix(it.as_bytes()))
        else {
            rest.extend(line);
            continue;
        };
        // The code that ends a diagnostic's colour can share the banner's line.
        rest.extend(before.strip_suffix(b"; ").unwrap_or(before));
        let mut text = Vec::new();
        while let Some(line) = lines.next_if(|line| !is_numbered(line)) {
            text.extend(line);
        }
        while let Some(line) = lines.next_if(is_numbered) {
            text.extend(line);
        }
        dumps.push(Dump::new(text));
    }
    (dumps, rest)
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}
