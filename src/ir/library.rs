//! The library that a source file belongs to, as far as its path tells.

use super::SourceFile;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Library<'a> {
    /// A standard library, a system's header, or a crate that cargo has fetched.
    Installed(&'a str),
    /// The user's own code, with the name of the folder that holds its `src`, if there is one.
    Project(&'a str),
}

impl SourceFile {
    pub fn library(&self) -> Library<'_> {
        let steps = Vec::from_iter(self.path.split(['/', '\\']));
        let after = |marks: &[&str], skipped: usize| {
            let at = steps.windows(marks.len()).position(|it| it == marks)?;
            steps.get(at + marks.len() + skipped).copied()
        };
        let is_rusts = steps.contains(&"rustc") || steps.contains(&"rustlib");
        let header = |name: &str| {
            name.ends_with(".h") || name.contains("-linux-") || matches!(name, "bits" | "sys")
        };
        let installed = (after(&["library"], 0).filter(|_| is_rusts))
            .or_else(|| {
                after(&["registry", "src"], 1)
                    .or(after(&["rust", "deps"], 0))
                    .map(unversioned)
            })
            .or_else(|| Some(after(&["git", "checkouts"], 0)?.rsplit_once('-')?.0))
            .or_else(|| {
                (after(&["c++"], 1).is_some() && steps.contains(&"include")
                    || steps.contains(&"MSVC"))
                .then_some("the C++ library")
            })
            .or_else(|| after(&["lib", "clang"], 1).map(|_| "the compiler's headers"))
            .or_else(|| {
                let name =
                    after(&["usr", "include"], 0).or(after(&["usr", "local", "include"], 0))?;
                Some(if header(name) {
                    "the system's headers"
                } else {
                    name
                })
            });
        let own = || {
            steps
                .iter()
                .rposition(|&it| it == "src")
                .and_then(|at| steps.get(at.checked_sub(1)?))
        };
        installed.map_or_else(
            || Library::Project(own().unwrap_or(&"")),
            Library::Installed,
        )
    }

    /// Whether a reader of `home` would take this for a library's code. The user's own never is.
    pub fn is_foreign_to(&self, home: &Self) -> bool {
        let library = self.library();
        matches!(library, Library::Installed(_)) && library != home.library()
    }
}

/// `regex-lite` for `regex-lite-0.1.9`.
fn unversioned(folder: &str) -> &str {
    let starts_version = |&at: &usize| {
        folder[at + 1..]
            .split_once('.')
            .is_some_and(|it| it.0.parse::<u32>().is_ok())
    };
    let end = folder
        .match_indices('-')
        .map(|it| it.0)
        .find(starts_version);
    end.map_or(folder, |end| &folder[..end])
}

#[cfg(test)]
mod tests {
    use super::Library::{Installed, Project};
    use super::SourceFile;

    #[test]
    fn a_path_tells_its_library() {
        for (path, library) in [
            (
                "/rustc/59807616/library/core/src/slice/index.rs",
                Installed("core"),
            ),
            (
                "/home/me/.cargo/registry/src/index-19/regex-lite-0.1.9/src/pikevm.rs",
                Installed("regex-lite"),
            ),
            (
                "/usr/bin/../lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/bits/stl_vector.h",
                Installed("the C++ library"),
            ),
            (
                "/usr/include/nlohmann/detail/input/lexer.hpp",
                Installed("nlohmann"),
            ),
            ("/usr/include/ctype.h", Installed("the system's headers")),
            (r"C:\work\shapes\src\lib.rs", Project("shapes")),
            ("library/app.c", Project("")),
        ] {
            assert_eq!(
                SourceFile {
                    path: path.to_owned(),
                    checksum: None
                }
                .library(),
                library
            );
        }
    }
}
