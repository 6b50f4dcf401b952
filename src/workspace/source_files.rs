//! The copies of sources that the command keeps, and the choice of the open file that debug info names.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use crate::guid::Guid;
use crate::ir::SourceFile;

/// Holds the copies, in a build's folder and in a bundle.
pub(crate) const COPIES: &str = "sources";
/// Ends the name of a copy that would not pass for a source without it.
pub(crate) const COPY_SUFFIX: &str = ".irheat-source";
const HASH_LENGTH: usize = 12;
/// The rest of a path would only tell others how this machine is laid out.
const MOST_STEPS: usize = 3;

/// `sources/HASH/END`, where the hash is of the path and the checksum, so two versions of a file
/// stay apart.
pub(crate) fn copy_name(file: &SourceFile) -> String {
    let checksum = file.checksum.as_ref().map_or(&[][..], |it| it.bytes());
    let Guid(hash) = Guid::of(&[file.path.as_bytes(), checksum].concat());
    // Readers of a folder pass over hidden entries, and a colon would name a drive.
    let steps = file
        .path
        .split(['/', '\\', ':'])
        .map(|it| it.trim_start_matches('.'));
    let end = steps.filter(|it| !it.is_empty()).tail(MOST_STEPS).join("/");
    format!("{COPIES}/{:0HASH_LENGTH$x}/{end}", hash >> 16)
}

/// The part of a copy's path that [`copy_name`] gave. `None` for any other file.
pub(crate) fn as_copy(path: &str) -> Option<String> {
    let steps = Vec::from_iter(
        path.strip_suffix(COPY_SUFFIX)
            .unwrap_or(path)
            .split(['/', '\\']),
    );
    let is_hash = |it: &str| it.len() == HASH_LENGTH && it.bytes().all(|it| it.is_ascii_hexdigit());
    let start = steps
        .windows(3)
        .rposition(|it| it[0] == COPIES && is_hash(it[1]))?;
    Some(steps[start..].join("/"))
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Chosen<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// Its checksum is not that of the file which was compiled.
    pub differs: bool,
}

/// The file's copy; or among the files of its name, one that fits the checksum, or else the one whose
/// path ends most like its own. With no checksum to go by, a tie gives none, as it could show the
/// wrong code.
pub(crate) fn choose_source<'a>(
    sources: &'a BTreeMap<String, String>,
    file: &SourceFile,
) -> Option<Chosen<'a>> {
    let own = copy_name(file);
    let fits = |text: &str| file.checksum.is_some_and(|it| it.fits(text.as_bytes()));
    let mut candidates = Vec::new();
    for (name, text) in sources {
        let steps = name.rsplit(['/', '\\']).zip(file.path.rsplit(['/', '\\']));
        let likeness = steps.take_while(|(a, b)| a == b).count();
        let copy = as_copy(name);
        // Reading has changed a copy that is not UTF-8, but its bytes fitted when it was made.
        let is_right = || fits(text) || copy.as_ref() == Some(&own) && text.contains('\u{fffd}');
        let likeness = match &copy {
            Some(copy) if *copy == own => usize::MAX,
            _ if likeness == 0 => continue,
            Some(_) if !fits(text) => continue,
            _ => likeness,
        };
        let differs = file.checksum.is_some() && !is_right();
        candidates.push((
            (differs, Reverse(likeness)),
            Chosen {
                name,
                text,
                differs,
            },
        ));
    }
    let best = candidates.into_iter().min_set_by_key(|it| it.0);
    let is_clear = file.checksum.is_some() || best.iter().map(|it| it.1.text).all_equal();
    best.into_iter().next().filter(|_| is_clear).map(|it| it.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unchecked(path: &str) -> SourceFile {
        SourceFile {
            path: path.to_owned(),
            checksum: None,
        }
    }

    #[test]
    fn a_copy_stays_inside_its_folder_and_is_not_hidden() {
        for (path, end) in [
            ("/home/me/app/src/a.c", "app/src/a.c"),
            ("../../.config.h", "config.h"),
            (r"C:\a.c", "C/a.c"),
        ] {
            let name = copy_name(&unchecked(path));
            assert_eq!(name.splitn(3, '/').nth(2), Some(end));
            assert_eq!(as_copy(&format!("out/{name}{COPY_SUFFIX}")), Some(name));
        }
        assert_eq!(as_copy("app/sources/lib/a.c"), None);
    }

    #[test]
    fn a_copy_stands_for_no_other_file_of_its_name() {
        let [ours, theirs] = ["/app/src/mod.rs", "/rustc/library/src/mod.rs"].map(unchecked);
        let sources = [(copy_name(&ours), "ours".to_owned())].into();
        assert_eq!(
            choose_source(&sources, &ours).map(|it| it.text),
            Some("ours")
        );
        assert_eq!(choose_source(&sources, &theirs), None);
    }

    #[test]
    fn a_file_is_found_by_the_end_of_its_path() {
        let names = ["app/a/util.c", "app/b/util.c", "main.c"];
        let sources = names.map(|name| (name.to_owned(), name.to_owned())).into();
        let closest = |path| choose_source(&sources, &unchecked(path)).map(|it| it.name);
        assert_eq!(closest("/build/b/util.c"), Some("app/b/util.c"));
        assert_eq!(closest("C:\\src\\main.c"), Some("main.c"));
        assert_eq!(closest("/build/util.c"), None);
        assert_eq!(closest("domain.c"), None);
    }
}
