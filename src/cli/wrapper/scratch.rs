//! A command's working files. They lie in the build's folder, so that if the command is killed, the
//! next one finds them, and the outputs whose modules were never stored.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};

use tempfile::{Builder, TempDir};

use crate::cli::messages::report;

/// Lists the command's outputs, and is locked while the command or its compiler lives.
const CLAIM: &str = "outputs.json";

pub(super) struct Scratch {
    _claim: File,
    folder: TempDir,
}

impl Scratch {
    /// The caller holds the build folder's lock.
    pub fn new(parent: &Path, outputs: &BTreeSet<PathBuf>) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        for entry in fs::read_dir(parent)? {
            clear_if_abandoned(&entry?.path());
        }
        let folder = Builder::new().prefix("job").tempdir_in(parent)?;
        let whole = |path: &PathBuf| {
            path::absolute(path)
                .ok()?
                .into_os_string()
                .into_string()
                .ok()
        };
        let outputs = Vec::from_iter(outputs.iter().filter_map(whole));
        let path = folder.path().join(CLAIM);
        // A copy of the build's folder has the claim under another path, and must not act on it.
        fs::write(&path, serde_json::to_vec(&(path.to_str(), outputs))?)?;
        let claim = File::open(path)?;
        // Where there are no locks, no claim ever passes for abandoned.
        let _ = claim.lock();
        // A compiler that outlives irheat may yet write its output, so it inherits the lock.
        #[cfg(unix)]
        rustix::io::fcntl_setfd(&claim, rustix::io::FdFlags::empty())?;
        Ok(Self {
            _claim: claim,
            folder,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn clear_if_abandoned(folder: &Path) {
    let path = folder.join(CLAIM);
    let Some(claim) = File::open(&path).ok().filter(|it| it.try_lock().is_ok()) else {
        return;
    };
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    let (made_at, outputs): (PathBuf, Vec<PathBuf>) =
        serde_json::from_reader(claim).unwrap_or_default();
    for output in outputs.iter().filter(|_| made_at == path) {
        let is_its_work = output.is_file() && modified(output) >= modified(&path);
        if is_its_work && fs::remove_file(output).is_ok() {
            let cause = "an interrupted command left without its IR; build again";
            report(
                "note",
                &format!("removed {}, which {cause}", output.display()),
            );
        }
    }
    let _ = fs::remove_dir_all(folder);
}
