//! A zip of the user's files, with a manifest that names them and holds the view.

use std::collections::HashSet;
use std::io::{Cursor, Read, Seek, Write};

use serde::{Deserialize, Serialize};
use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipArchive, ZipWriter};

use super::inflate::{MOST_BYTES, charge, read_at_most, read_sized};
use super::version::{self, Upgrade};
use super::{Flaw, Link};
use crate::lean::require_whole;
use crate::profile;

const UPGRADES: [Upgrade; 0] = [];
const MANIFEST: &str = "irheat.json";
const MOST_MANIFEST_BYTES: u64 = 16 << 20;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Bundle {
    pub link: Link,
    pub files: Vec<Member>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Member {
    pub name: String,
    /// It is a profile that the others are compared with.
    pub is_baseline: bool,
    pub bytes: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u64,
    #[serde(default)]
    link: String,
    files: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    path: String,
    #[serde(default)]
    baseline: bool,
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// irheat writes the manifest first.
pub fn is_bundle_start(head: &[u8]) -> bool {
    const FIRST_PATH: usize = 30;
    let path = head.get(FIRST_PATH..).unwrap_or_default();
    is_zip(head) && path.starts_with(MANIFEST.as_bytes())
}

/// Whether it is a bundle, with nothing else packed into it.
pub fn is_only_a_bundle(file: impl Read + Seek) -> bool {
    let check = || {
        let mut zip = ZipArchive::new(file).ok()?;
        let folder = manifest_folder(&zip)?;
        let manifest = zip.by_name(&format!("{folder}{MANIFEST}")).ok()?;
        let manifest = read_at_most(manifest, MOST_MANIFEST_BYTES).ok()?;
        let Manifest { files, .. } = serde_json::from_slice(&manifest).ok()?;
        let paths = zip.file_names().flatten();
        Some(paths.filter(|it| !it.ends_with('/')).count() <= files.len() + 1)
    };
    check() == Some(true)
}

/// Unpacking a bundle and packing its folder again puts all of it one level down.
fn manifest_folder(zip: &ZipArchive<impl Read + Seek>) -> Option<String> {
    let folders = zip.file_names().flatten().filter_map(|path| {
        let folder = path.strip_suffix(MANIFEST)?;
        (folder.is_empty() || folder.ends_with('/')).then(|| folder.to_owned())
    });
    folders.min_by_key(String::len)
}

impl Bundle {
    /// `None` if the zip has no manifest.
    pub fn read(bytes: &[u8]) -> Result<Option<Self>, Flaw> {
        require_whole();
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| match error {
            // A zip's list of files is at its end.
            ZipError::InvalidArchive(_) if !has_directory(bytes) => Flaw::CutShort,
            error => Flaw::damaged(error),
        })?;
        let Some(folder) = manifest_folder(&zip) else {
            return Ok(None);
        };
        let mut read = |path: &str, room: u64, limit: u64| {
            let file = zip.by_name(&format!("{folder}{path}"));
            let file = file.map_err(|error| Flaw::damaged(format!("{path}: {error}")))?;
            match file.size() {
                size if size > room => Err(Flaw::TooLarge(limit)),
                size => read_sized(file, size).map_err(|flaw| match flaw {
                    Flaw::TooLarge(_) => Flaw::damaged(format!("{path} is larger than it says")),
                    flaw => flaw,
                }),
            }
        };
        let manifest = read(MANIFEST, MOST_MANIFEST_BYTES, MOST_MANIFEST_BYTES)?;
        let manifest: Manifest = version::read(&manifest, &UPGRADES)?;
        let link = Link::parse(&manifest.link).map_err(|flaw| match flaw {
            Flaw::CutShort => Flaw::damaged("its link has `v` but no `&end`"),
            flaw => flaw,
        })?;
        let (mut room, mut names, mut paths) = (MOST_BYTES, HashSet::new(), HashSet::new());
        let member = |entry: Entry| {
            if !names.insert(entry.name.clone()) || !paths.insert(entry.path.clone()) {
                return Err(Flaw::damaged(format!("{} is listed twice", entry.name)));
            }
            let mut bytes = read(&entry.path, room, MOST_BYTES)?;
            charge(&mut room, &bytes)?;
            if matches!(bytes[..], [.., last] if lacks_last_line_break(&bytes, last)) {
                bytes.push(b'\n');
            }
            Ok(Member {
                name: entry.name,
                is_baseline: entry.baseline,
                bytes,
            })
        };
        let files = Result::from_iter(manifest.files.into_iter().map(member))?;
        Ok(Some(Self { link, files }))
    }

    /// The same bundle always gives the same bytes. One that could not be opened is refused.
    pub fn write(&self) -> Result<Vec<u8>, Flaw> {
        require_whole();
        self.write_with(CompressionMethod::Deflated)
    }

    /// For a reader on the same machine.
    pub fn write_uncompressed(&self) -> Result<Vec<u8>, Flaw> {
        self.write_with(CompressionMethod::Stored)
    }

    fn write_with(&self, method: CompressionMethod) -> Result<Vec<u8>, Flaw> {
        let mut room = MOST_BYTES;
        for file in &self.files {
            charge(&mut room, &file.bytes)?;
        }
        self.zip(method).map_err(Flaw::damaged)
    }

    fn zip(&self, method: CompressionMethod) -> ZipResult<Vec<u8>> {
        let mut taken = HashSet::new();
        let entry = |file: &Member| Entry {
            name: file.name.clone(),
            path: free_path(&file.name, &mut taken),
            baseline: file.is_baseline,
        };
        let manifest = Manifest {
            version: version::current(&UPGRADES),
            link: self.link.to_url(""),
            files: self.files.iter().map(entry).collect(),
        };
        let options = SimpleFileOptions::DEFAULT
            .compression_method(method)
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(MANIFEST, options)?;
        serde_json::to_writer_pretty(&mut zip, &manifest).map_err(std::io::Error::from)?;
        for (file, entry) in self.files.iter().zip(&manifest.files) {
            zip.start_file(&entry.path, options)?;
            zip.write_all(&file.bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// Whether a stored file, given by its start and its last byte, needs a line break to open. The
/// first release took a text profile without one, which now counts as cut off.
pub fn lacks_last_line_break(start: &[u8], last: u8) -> bool {
    let text = || start.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let is_profile = |text| profile::instr::is_text(text) || profile::ctx::is_text(text);
    last.is_ascii_alphanumeric() && is_profile(text())
}

fn has_directory(bytes: &[u8]) -> bool {
    const SHORTEST_END_RECORD: usize = 22;
    memchr::memmem::rfind(bytes, b"PK\x05\x06")
        .is_some_and(|at| at + SHORTEST_END_RECORD <= bytes.len())
}

/// A path that stays inside the folder it is unpacked to, and that is new even if case is ignored.
fn free_path(name: &str, taken: &mut HashSet<String>) -> String {
    let name = name.replace(|c: char| c.is_control() || r#"<>:"|?*"#.contains(c), "_");
    let steps = name
        .split(['/', '\\'])
        .filter(|step| !step.trim_matches('.').is_empty());
    let path = Vec::from_iter(steps).join("/");
    let path = if path.is_empty() { "file" } else { &path };
    let mut candidate = format!("files/{path}");
    if !taken.insert(candidate.to_lowercase()) {
        candidate = format!("files-{}/{path}", taken.len());
        taken.insert(candidate.to_lowercase());
    }
    candidate
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_profile_with_no_final_line_break_still_opens() {
        let mut old = bundle();
        old.files[0].bytes = b":ir\nf\n1\n1\n50".to_vec();
        let opened = Bundle::read(&old.write().unwrap()).unwrap().unwrap();
        assert_eq!(opened.files[0].bytes, b":ir\nf\n1\n1\n50\n");
    }

    fn bundle() -> Bundle {
        let member = |name: &str| Member {
            name: name.to_owned(),
            is_baseline: name == "..",
            bytes: name.repeat(50).into_bytes(),
        };
        Bundle {
            link: Link::parse("function=f&step=function%3Dg").unwrap(),
            files: ["/src/a.ll", "../../src/A.ll", r"C:\x\<b>.ll", ".."]
                .map(member)
                .into(),
        }
    }

    fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, text) in entries {
            zip.start_file(*path, SimpleFileOptions::DEFAULT).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    #[test]
    fn names_survive_though_paths_are_made_safe() {
        let bytes = bundle().write().unwrap();
        assert_eq!(Bundle::read(&bytes), Ok(Some(bundle())));
        let zip = ZipArchive::new(Cursor::new(bytes)).unwrap();
        let paths = [
            "irheat.json",
            "files/src/a.ll",
            "files-1/src/A.ll",
            "files/C_/x/_b_.ll",
            "files/file",
        ];
        assert_eq!(Vec::from_iter(zip.file_names().flatten()), paths);
    }

    #[test]
    fn a_bundle_that_is_cut_anywhere_says_so() {
        let bytes = bundle().write().unwrap();
        for length in 4..bytes.len() {
            assert_eq!(
                Bundle::read(&bytes[..length]),
                Err(Flaw::CutShort),
                "{length}"
            );
        }
    }

    #[test]
    fn a_bundle_may_have_been_packed_again_with_its_folder() {
        let manifest = r#"{"version": 1, "files": [{"name": "a", "path": "files/a"}]}"#;
        let bytes = zip(&[("talk/files/a", "text"), ("talk/irheat.json", manifest)]);
        assert_eq!(
            Bundle::read(&bytes).unwrap().unwrap().files[0].bytes,
            b"text"
        );
        assert_eq!(
            Bundle::read(&zip(&[("not-irheat.json", manifest)])),
            Ok(None)
        );
    }

    #[test]
    fn no_file_may_hide_another() {
        let files = r#"[{"name": "a", "path": "1"}, {"name": "a", "path": "2"}]"#;
        let manifest = format!(r#"{{"version": 1, "files": {files}}}"#);
        let bytes = zip(&[(MANIFEST, &manifest), ("1", ""), ("2", "")]);
        assert_eq!(
            Bundle::read(&bytes),
            Err(Flaw::damaged("a is listed twice"))
        );
    }

    #[test]
    fn a_newer_bundle_says_so() {
        assert_eq!(
            Bundle::read(&zip(&[(MANIFEST, r#"{"version": 2}"#)])),
            Err(Flaw::Newer(2))
        );
    }

    #[test]
    fn a_files_size_is_held_to_the_limit_and_to_its_word() {
        let claiming = |size: u32| {
            let mut bytes = bundle().write().unwrap();
            let size_field = memchr::memmem::rfind(&bytes, b"PK\x01\x02").unwrap() + 24;
            bytes[size_field..size_field + 4].copy_from_slice(&size.to_le_bytes());
            Bundle::read(&bytes)
        };
        assert_eq!(claiming(1 << 30), Err(Flaw::TooLarge(MOST_BYTES)));
        assert!(matches!(claiming(3), Err(Flaw::Damaged(_))));
    }
}
