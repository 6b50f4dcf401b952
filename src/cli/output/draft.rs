//! Writes a regular file beside its place, and renames it once it is whole.

use std::fs::{self, File};
use std::io;
use std::iter::successors;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// As many as Linux follows. It ends a loop of links.
const MOST_LINKS: usize = 40;

pub(super) enum Draft {
    /// It is deleted if it is dropped.
    Beside(NamedTempFile, PathBuf),
    /// A device, a pipe or an open descriptor, none of which can be replaced.
    InPlace(File),
}

impl Draft {
    pub fn new(path: &Path) -> io::Result<Self> {
        let old = match fs::metadata(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            metadata => Some(metadata?),
        };
        if old.as_ref().is_some_and(|it| !it.is_file()) || links(path).any(|it| is_descriptor(&it))
        {
            return File::create(path).map(Self::InPlace);
        }
        let place = place(path);
        // Hidden, so that readers of the folder pass over one that a killed command has left.
        let draft = Builder::new()
            .prefix(".irheat-")
            .make_in(folder(&place), |path| File::create_new(path))?;
        if let Some(old) = old {
            // A rename would replace a file that may not be written.
            File::options().write(true).open(&place)?;
            // Some file systems have no permissions.
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        Ok(Self::Beside(draft, place))
    }

    pub fn file(&mut self) -> &mut File {
        match self {
            Self::Beside(draft, _) => draft.as_file_mut(),
            Self::InPlace(file) => file,
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Beside(draft, place) => Ok(draft.persist(place).map(drop)?),
            Self::InPlace(_) => Ok(()),
        }
    }
}

/// Where a path leads, in one spelling, even if nothing is there yet.
pub(super) fn place(path: &Path) -> PathBuf {
    let end = links(path).last().unwrap_or_default();
    match (folder(&end).canonicalize(), end.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => end,
    }
}

/// The path, and what each symbolic link from there points to.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(folder(link).join(link.read_link().ok()?));
    successors(Some(path.to_owned()), follow).take(MOST_LINKS + 1)
}

fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

/// `/dev/stdout` leads through such a path, also when the shell has sent it to a regular file.
fn is_descriptor(path: &Path) -> bool {
    (folder(path).canonicalize())
        .is_ok_and(|it| it.starts_with("/proc") || it == Path::new("/dev/fd"))
}
