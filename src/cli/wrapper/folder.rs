//! The folder that holds one build's modules and its programs' profiles.

use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use super::dumps::Dump;
use super::{Failure, report};
use crate::guid::Guid;

const DEFAULT: &str = "irheat-out";
/// Hidden, so that readers of the folder pass over it.
const EARLIER: &str = ".earlier";
/// A shared library's profile has the library's name before this.
pub(super) const CONTEXTUAL_PROFILE: &str = "irheat-profile.json";
/// Leaves room for the tag within a file name's 255 bytes.
const LONGEST_STEM: usize = 48;

pub(super) struct Folder {
    pub(super) path: PathBuf,
}

impl Folder {
    pub(super) fn open(chosen: Option<PathBuf>) -> Result<Self, Failure> {
        let inherited = || env::var_os("IRHEAT_DIR").filter(|path| !path.is_empty());
        let path = chosen.unwrap_or_else(|| inherited().unwrap_or(DEFAULT.into()).into());
        let make_level = env::var("MAKELEVEL").ok().and_then(|it| it.parse().ok());
        if path.is_relative() && make_level > Some(1_u32) {
            return Err(Failure::RelativeFolder(path));
        }
        fs::create_dir_all(&path).map_err(Failure::at(&path))?;
        let path = path::absolute(&path).map_err(Failure::at(&path))?;
        Ok(Self { path })
    }

    /// A module is named `SOURCE.TAG.ll`, where the tag stands for the file that it was compiled
    /// into. So it is replaced just when that file is, and parallel jobs share no name.
    pub(super) fn replace_modules(&self, product: &Path, dumps: &[Dump]) -> Result<(), Failure> {
        let suffix = format!(".{}.ll", tag(product));
        self.clear(|name| name.ends_with(&suffix), |path| fs::remove_file(path))?;
        for dump in dumps {
            let stem = stem(dump.source());
            let (mut path, mut twins) = (self.path.join(format!("{stem}{suffix}")), 1);
            while path.exists() {
                twins += 1;
                path = self.path.join(format!("{stem}.{twins}{suffix}"));
            }
            // Readers of the folder pass over hidden files, so none sees half a module.
            let draft = self.path.join(&suffix);
            let written = fs::write(&draft, &dump.text).and_then(|()| fs::rename(&draft, &path));
            written.map_err(Failure::at(&path))?;
        }
        Ok(())
    }

    /// A classic program adds its counts to a profile that it finds, even one of different code. A
    /// run may have taken hours, so its profile is moved and not deleted.
    pub(super) fn set_profiles_aside(&self) -> Result<(), Failure> {
        let is_classic = |name: &str| name.starts_with("default_") && name.ends_with(".profraw");
        let is_profile = |name: &str| is_classic(name) || name.ends_with(CONTEXTUAL_PROFILE);
        let earlier = self.path.join(EARLIER);
        let set_aside = |path: &Path| {
            fs::create_dir_all(&earlier)?;
            fs::rename(path, earlier.join(path.file_name().unwrap_or_default()))
        };
        if self.clear(is_profile, set_aside)? {
            let folder = earlier.display();
            report(
                "note",
                &format!("moved the profiles that are older than this build to {folder}"),
            );
        }
        Ok(())
    }

    /// Whether this process removed any: a parallel job may get there first.
    fn clear(
        &self,
        is_stale: impl Fn(&str) -> bool,
        remove: impl Fn(&Path) -> io::Result<()>,
    ) -> Result<bool, Failure> {
        let mut removed = false;
        for entry in fs::read_dir(&self.path).map_err(Failure::at(&self.path))? {
            let entry = entry.map_err(Failure::at(&self.path))?;
            if is_stale(&entry.file_name().to_string_lossy()) {
                match remove(&entry.path()) {
                    Ok(()) => removed = true,
                    Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                    Err(cause) => return Err(Failure::at(&entry.path())(cause)),
                }
            }
        }
        Ok(removed)
    }
}

/// The same for every spelling of the file's path.
fn tag(product: &Path) -> String {
    let whole = product.canonicalize().or_else(|_| path::absolute(product));
    let whole = whole.unwrap_or_else(|_| product.to_owned());
    let Guid(hash) = Guid::of(whole.as_os_str().as_encoded_bytes());
    format!("{:012x}", hash >> 16)
}

fn stem(source: &str) -> String {
    let name = Path::new(source).file_name().unwrap_or_default();
    match name.to_string_lossy().trim_start_matches(['.', '-']) {
        "" => "stdin".into(),
        name => name.chars().take(LONGEST_STEM).collect(),
    }
}
