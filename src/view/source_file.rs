//! Chooses the open file that debug info names, and holds it to its checksum.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::ir::Checksum;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Chosen<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// Its checksum is not that of the file which was compiled.
    pub differs: bool,
}

/// Among the files of this name: one that fits the checksum, or else the one whose path ends most
/// like `path`. With no checksum to go by, a tie gives none, as it could show the wrong code.
pub(super) fn choose<'a>(
    sources: &'a BTreeMap<String, String>,
    path: &str,
    checksum: Option<Checksum>,
) -> Option<Chosen<'a>> {
    let likeness = |name: &str| {
        let steps = name.rsplit(['/', '\\']).zip(path.rsplit(['/', '\\']));
        steps.take_while(|(a, b)| a == b).count()
    };
    let mut candidates = Vec::from_iter(sources.iter().filter(|(name, _)| likeness(name) > 0));
    candidates.sort_by_key(|(name, _)| Reverse(likeness(name)));
    let closest = *candidates.first()?;
    let ((name, text), differs) = match checksum {
        Some(checksum) => {
            let mut all = candidates.into_iter();
            let fitting = all.find(|(_, text)| fits(checksum, text.as_bytes()));
            (fitting.unwrap_or(closest), fitting.is_none())
        }
        None => {
            let mut ties = (candidates.iter()).filter(|it| likeness(it.0) == likeness(closest.0));
            (ties.all(|it| it.1 == closest.1).then_some(closest)?, false)
        }
    };
    Some(Chosen {
        name,
        text,
        differs,
    })
}

/// Compilers hash a file's bytes, but a checkout may change its line ends and its byte-order mark.
fn fits(checksum: Checksum, file: &[u8]) -> bool {
    let text = file.strip_prefix(BYTE_ORDER_MARK).unwrap_or(file);
    let fits_with_any_mark =
        |text: &[u8]| checksum.is_of(text) || checksum.is_of(&[BYTE_ORDER_MARK, text].concat());
    let old_end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
    let lines = text.split(|&byte| byte == old_end);
    let lines = Vec::from_iter(lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)));
    let ends: [&[u8]; 3] = [b"\n", b"\r\n", b"\r"];
    fits_with_any_mark(text) || (ends.into_iter()).any(|end| fits_with_any_mark(&lines.join(end)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_found_by_the_end_of_its_path() {
        let names = ["app/a/util.c", "app/b/util.c", "main.c"];
        let sources = names.map(|name| (name.to_owned(), name.to_owned())).into();
        let closest = |path| choose(&sources, path, None).map(|it| it.name);
        assert_eq!(closest("/build/b/util.c"), Some("app/b/util.c"));
        assert_eq!(closest("C:\\src\\main.c"), Some("main.c"));
        assert_eq!(closest("/build/util.c"), None);
        assert_eq!(closest("domain.c"), None);
    }
}
