//! The text that names a context or a group of them, in an address and after `--context`.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::profile::sample::Location;

/// Stands for any calls, in a path.
const ANY_CALLS: &str = ".../";
/// Names the counts that belong to no context.
pub const OUTSIDE: &str = "outside";

/// `ROOT/SITE:CALLEE/…`, `ROOT/.../TOP/SITE:CALLEE/…` or `.../TOP/SITE:CALLEE/…`. A leading `~`
/// asks for recursion to be folded.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContextPath {
    pub is_folded: bool,
    pub start: Start,
    pub top: String,
    pub calls: Vec<(u32, String)>,
}

/// What is above a path's top function.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    Root,
    Under(String),
    Anywhere,
}

impl ContextPath {
    /// A slash that no site number follows is part of a name, such as `operator/`.
    pub fn parse(text: &str) -> Self {
        let text = text.trim();
        let folded = text.strip_prefix('~');
        let text = folded.unwrap_or(text);
        let (start, mut rest) = match text.split_once(ANY_CALLS) {
            None => (Start::Root, text),
            Some(("", rest)) => (Start::Anywhere, rest),
            Some((root, rest)) => {
                let root = root.strip_suffix('/').unwrap_or(root);
                (Start::Under(root.to_owned()), rest)
            }
        };
        let mut calls = Vec::new();
        for slash in memchr::memrchr_iter(b'/', rest.as_bytes()) {
            let call = rest[slash + 1..].split_once(':');
            if let Some((Some(site), callee)) =
                call.map(|(site, callee)| (Location::parse_site(site), callee))
            {
                calls.push((site, callee.to_owned()));
                rest = &rest[..slash];
            }
        }
        calls.reverse();
        Self {
            is_folded: folded.is_some(),
            start,
            top: rest.to_owned(),
            calls,
        }
    }

    pub fn function(&self) -> &str {
        self.calls.last().map_or(&self.top, |(_, callee)| callee)
    }

    /// The path as far as its first few calls.
    pub fn up_to(&self, calls: usize) -> Self {
        let mut path = self.clone();
        path.calls.truncate(calls);
        path
    }
}

impl fmt::Display for ContextPath {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if self.is_folded { "~" } else { "" })?;
        match &self.start {
            Start::Root => {}
            Start::Under(root) => write!(out, "{root}/{ANY_CALLS}")?,
            Start::Anywhere => out.write_str(ANY_CALLS)?,
        }
        out.write_str(&self.top)?;
        (self.calls.iter())
            .try_for_each(|(site, callee)| write!(out, "/{}:{callee}", Location::spell_site(*site)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_survives_its_text() {
        for text in ["main", "main/0:a/12:b", "~.../a/1:b", "main/.../a/1:b"] {
            assert_eq!(ContextPath::parse(text).to_string(), text);
        }
        assert_eq!(
            ContextPath::parse("m/.../a").start,
            Start::Under("m".into())
        );
    }

    #[test]
    fn names_may_hold_slashes_and_colons() {
        let path = ContextPath::parse("n::operator//3:n::operator/(int)/4:printf(...)");
        assert_eq!(path.top, "n::operator/");
        let calls = [(3, "n::operator/(int)".into()), (4, "printf(...)".into())];
        assert_eq!(path.calls, calls);
    }
}
