//! The names in a profile, and the name that it has for a symbol.

use indexmap::IndexMap;

use crate::guid::Guid;

const UNIQUE_SUFFIX: &str = ".__uniq.";

/// A position in [`Names`].
pub(super) type Name = u32;

/// A name is empty if the file has only its MD5 hash.
#[derive(Debug, Default)]
pub(super) struct Names(IndexMap<Guid, Box<str>>);

impl Names {
    pub fn add(&mut self, spelling: &[u8]) -> Name {
        let (guid, is_hash) = guid_of(spelling);
        self.add_guid(guid, if is_hash { b"" } else { spelling })
    }

    pub fn add_guid(&mut self, guid: Guid, spelling: &[u8]) -> Name {
        let entry = self.0.entry(guid);
        let name = entry.index() as Name;
        entry.or_insert_with(|| String::from_utf8_lossy(spelling).into());
        name
    }

    pub fn of_spelling(&self, spelling: &[u8]) -> Option<Name> {
        self.of_guid(guid_of(spelling).0)
    }

    pub fn of_guid(&self, guid: Guid) -> Option<Name> {
        Some(self.0.get_index_of(&guid)? as Name)
    }

    pub fn guid(&self, name: Name) -> Guid {
        self.0.keys()[name as usize]
    }

    pub fn spelling(&self, guid: Guid) -> Option<&str> {
        self.0
            .get(&guid)
            .map(|it| &**it)
            .filter(|it| !it.is_empty())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// Text that was written from a profile with hashed names has the hashes in their place.
fn guid_of(spelling: &[u8]) -> (Guid, bool) {
    match super::location::decimal(spelling) {
        Some(hash) => (Guid(hash), true),
        None => (Guid::of(spelling), false),
    }
}

/// A function's `sample-profile-suffix-elision-policy`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SuffixPolicy {
    All,
    Selected,
    None,
}

/// As LLVM's `getCanonicalFnName`. `.__uniq.` stays if the profile's names have it.
pub fn canonical_name(symbol: &str, policy: SuffixPolicy, keeps_unique: bool) -> &str {
    fn without<'a>(name: &'a str, suffix: &&str) -> &'a str {
        let split = name.rsplit_once(suffix);
        split
            .filter(|it| !it.1.contains('.'))
            .map_or(name, |it| it.0)
    }
    let suffixes = [".llvm.", ".part.", UNIQUE_SUFFIX];
    match policy {
        SuffixPolicy::All => symbol.split('.').next().unwrap_or(symbol),
        SuffixPolicy::Selected if keeps_unique => suffixes[..2].iter().fold(symbol, without),
        SuffixPolicy::Selected => suffixes.iter().fold(symbol, without),
        SuffixPolicy::None => symbol,
    }
}
