//! What the wrapper has built into a folder, and so which of those files are still in the build.
//!
//! An object is in the build until a program that had it is linked without it, or is gone. Its own
//! file says little: make leaves an old one behind, and a build may delete one that it has archived.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{self, Path, PathBuf};
use std::{fs, io};

use object::read::archive::ArchiveFile;
use serde::{Deserialize, Serialize};

use crate::guid::Guid;

/// Stands for a file's path, and is the same for every spelling of it.
pub(super) type Tag = String;
pub(super) const TAG_LENGTH: usize = 12;

pub(super) fn tag(path: &Path) -> Tag {
    tag_as_spelled(&whole(path))
}

/// For a path that is always spelled in one way.
pub(super) fn tag_as_spelled(path: &Path) -> Tag {
    let Guid(hash) = Guid::of(path.as_os_str().as_encoded_bytes());
    format!("{:0TAG_LENGTH$x}", hash >> 16)
}

fn whole(path: &Path) -> PathBuf {
    let whole = path.canonicalize().or_else(|_| path::absolute(path));
    whole.unwrap_or_else(|_| path.to_owned())
}

/// Tells a file's content, wherever it has been moved to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Digest {
    size: u64,
    hash: u64,
}

impl Digest {
    fn of(bytes: &[u8]) -> Self {
        Self {
            size: bytes.len() as u64,
            hash: Guid::of(bytes).0,
        }
    }

    /// A pipe or a device is left unread.
    fn of_file(path: &Path) -> Option<Self> {
        Some(Self::of(&path.is_file().then(|| fs::read(path).ok())??))
    }
}

/// One file that the wrapper has built.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Entry {
    /// `None` if it is not UTF-8, and cannot be written down.
    path: Option<String>,
    digest: Option<Digest>,
    /// What was compiled straight into it, as it was then.
    sources: BTreeMap<Tag, Digest>,
    /// The other entries that were linked into it.
    inputs: BTreeSet<Tag>,
    /// It is a program or a shared library.
    pub is_final: bool,
    was_linked: bool,
}

impl Entry {
    pub fn new<'a>(path: &Path, sources: impl Iterator<Item = &'a Path>) -> Self {
        let source = |path| Some((tag(path), Digest::of_file(path)?));
        Self {
            path: whole(path).into_os_string().into_string().ok(),
            digest: Digest::of_file(path),
            sources: sources.filter_map(source).collect(),
            ..Self::default()
        }
    }

    fn exists(&self) -> bool {
        self.path.as_ref().is_none_or(|it| Path::new(it).exists())
    }

    pub fn write(&self, folder: &Path, tag: &str) -> io::Result<()> {
        fs::write(folder.join(tag), serde_json::to_vec(self)?)
    }
}

pub(super) struct Ledger {
    folder: PathBuf,
    entries: BTreeMap<Tag, Entry>,
}

impl Ledger {
    /// An entry that cannot be read is as if it had not been made, so its modules stay.
    pub fn read(folder: &Path) -> io::Result<Self> {
        let mut entries = BTreeMap::new();
        for file in fs::read_dir(folder)? {
            let file = file?;
            if let Ok(entry) = serde_json::from_slice(&fs::read(file.path())?) {
                entries.insert(file.file_name().to_string_lossy().into_owned(), entry);
            }
        }
        let folder = folder.to_owned();
        Ok(Self { folder, entries })
    }

    /// Records a link of `files` into the file with this tag.
    pub fn add_link(&mut self, tag: &str, mut entry: Entry, files: &[PathBuf]) -> io::Result<()> {
        let index = Index::new(&self.entries);
        entry.inputs = files.iter().flat_map(|it| index.entries_in(it)).collect();
        for input in &entry.inputs {
            if let Some(object) = self.entries.get_mut(input).filter(|it| !it.was_linked) {
                object.was_linked = true;
                object.write(&self.folder, input)?;
            }
        }
        entry.write(&self.folder, tag)?;
        self.entries.insert(tag.to_owned(), entry);
        Ok(())
    }

    /// The entries that are out of the build, now that `newest` has been linked.
    pub fn departed(&self, newest: &str) -> BTreeSet<&str> {
        let current = self.with_inputs([newest]);
        let sources: HashMap<_, _> = (current.iter())
            .flat_map(|&tag| &self.entries[tag].sources)
            .collect();
        // Such as the program under its former name, from before an edit.
        let is_outdated = |tag: &str| {
            let parts = self.with_inputs([tag]).into_iter();
            let mut its_sources = parts.flat_map(|part| &self.entries[part].sources);
            its_sources.any(|(source, digest)| sources.get(source).is_some_and(|&it| it != digest))
        };
        let stands_alone = |(tag, entry): &(&Tag, &Entry)| {
            (entry.is_final || !entry.was_linked) && entry.exists() && !is_outdated(tag)
        };
        let tops = self.entries.iter().filter(stands_alone);
        let kept = self.with_inputs(tops.map(|(tag, _)| &**tag).chain([newest]));
        let all = self.entries.keys().map(String::as_str);
        all.filter(|tag| !kept.contains(tag)).collect()
    }

    fn with_inputs<'a>(&self, tags: impl IntoIterator<Item = &'a str>) -> BTreeSet<&str> {
        let known = |tag: &str| self.entries.get_key_value(tag);
        let mut pending = Vec::from_iter(tags.into_iter().filter_map(known));
        let mut reached = BTreeSet::new();
        while let Some((tag, entry)) = pending.pop() {
            if reached.insert(&**tag) {
                pending.extend(entry.inputs.iter().filter_map(|it| known(it)));
            }
        }
        reached
    }
}

/// Finds the entry for a linker's input: by its path, else by its content, else by its name.
struct Index<'a> {
    entries: &'a BTreeMap<Tag, Entry>,
    by_size: HashMap<u64, Vec<(&'a Tag, Digest)>>,
    by_name: HashMap<&'a [u8], Vec<&'a Tag>>,
}

impl<'a> Index<'a> {
    fn new(entries: &'a BTreeMap<Tag, Entry>) -> Self {
        let (mut by_size, mut by_name) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (tag, entry) in entries {
            if let Some(digest) = entry.digest {
                by_size.entry(digest.size).or_default().push((tag, digest));
            }
            if let Some(path) = &entry.path {
                let name = file_name(Path::new(path));
                by_name.entry(name).or_default().push(tag);
            }
        }
        Self {
            entries,
            by_size,
            by_name,
        }
    }

    fn entries_in(&self, file: &Path) -> Vec<Tag> {
        let tag = tag(file);
        if self.entries.contains_key(&tag) {
            return vec![tag];
        }
        let bytes = fs::read(file).unwrap_or_default();
        let Ok(archive) = ArchiveFile::parse(&*bytes) else {
            return self.copies(file, &bytes);
        };
        let members = archive.members().map_while(Result::ok);
        let found = members.flat_map(|member| {
            let path = file.with_file_name(&*String::from_utf8_lossy(member.name()));
            match member.is_thin() {
                true => self.copies(&path, &fs::read(&path).unwrap_or_default()),
                false => self.copies(&path, member.data(&*bytes).unwrap_or_default()),
            }
        });
        found.collect()
    }

    /// The name stands in for a content that `strip` or `objcopy` has changed.
    fn copies(&self, path: &Path, content: &[u8]) -> Vec<Tag> {
        let mut found = Vec::new();
        if let Some(as_large) = self.by_size.get(&(content.len() as u64)) {
            let digest = Digest::of(content);
            let equal = as_large.iter().filter(|it| it.1 == digest);
            found.extend(equal.map(|it| it.0.clone()));
        }
        if found.is_empty() {
            let namesakes = self.by_name.get(file_name(path)).into_iter().flatten();
            found.extend(namesakes.map(|&tag| tag.clone()));
        }
        found
    }
}

fn file_name(path: &Path) -> &[u8] {
    path.file_name().unwrap_or_default().as_encoded_bytes()
}
