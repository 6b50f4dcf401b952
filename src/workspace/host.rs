//! The public front door. It alone changes the files, and it lends a snapshot of them to queries.

use std::ops::Deref;

use super::bundles::{with_archive, with_bundle};
use super::divergence::{Divergence, diverge};
use super::error::Error;
use super::files::{Files, Side};
use super::focus::Query;
use super::left_out::LeftOut;
use super::read::{Content, Parsed};
use super::reports::{self, ContextCost, FunctionCost, FunctionCounts};
use super::snapshot::Snapshot;
use super::warnings::mismatches;
use crate::analysis::Grouping;

/// IR modules and profiles, matched to each other.
///
/// ```
/// use irheat::{Query, Workspace};
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let mut workspace = Workspace::new();
/// for path in ["www/examples/branch/branch.ll", "www/examples/branch/branch.ctxprofdata"] {
///     workspace.open(path, &std::fs::read(path)?)?;
/// }
/// let hottest = &workspace.hot(&Query::new())?[0];
/// let counts = workspace.counts(&Query::new().function(&hottest.guid))?;
/// assert!(counts[0].blocks[0].count > Some(0));
/// # Ok(())
/// # }
/// ```
///
/// A question fails if a file that it needs is missing, if its query names nothing, or if a function
/// that it needs is malformed. With no profile, counts come from the IR's `!prof` metadata.
#[derive(Debug, Default)]
pub struct Workspace(Snapshot);

#[doc(hidden)]
impl From<Files> for Workspace {
    fn from(files: Files) -> Self {
        Self(files.into())
    }
}

#[doc(hidden)]
impl Deref for Workspace {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.0
    }
}

impl Workspace {
    /// An empty workspace.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, which is told to be IR, a profile, or a bundle or an archive of those by its
    /// content, and may be compressed with gzip, xz or zstd. It replaces any file of the same name.
    /// Profiles are summed.
    ///
    /// # Errors
    ///
    /// If the file is malformed or of another kind. The workspace is then unchanged.
    pub fn open(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.add(name, Parsed::new(name, bytes.into())?)
    }

    /// Block counts, for the functions in the order of the IR. Without IR, the profile's counters.
    pub fn counts(&self, query: &Query) -> Result<Vec<FunctionCounts>, Error> {
        reports::counts(self, query)
    }

    /// The functions that the profile fits, the costliest first.
    pub fn hot(&self, query: &Query) -> Result<Vec<FunctionCost>, Error> {
        reports::hot(self, query)
    }

    /// The contexts of the query's function, the costliest first. It needs no IR.
    pub fn contexts(&self, query: &Query) -> Result<Vec<ContextCost>, Error> {
        reports::contexts(self, query, Grouping::Context, usize::MAX)
    }

    /// The functions whose branches flattening misjudges, the largest loss first. It also fails if
    /// the profile has no context, or fits no function.
    pub fn diverge(&self, query: &Query) -> Result<Vec<Divergence>, Error> {
        diverge(self, query)
    }

    /// What [`Self::hot`] and [`Self::diverge`] leave out of the whole run, in the query's
    /// weighting. If nothing is left out, every field is zero or empty.
    pub fn left_out(&self, query: &Query) -> LeftOut {
        LeftOut::of(self.run(), query.weighting, usize::MAX)
    }

    /// A message for each function that is left out because the profile does not fit it, or whose
    /// counts a known cause has spoilt; and one if the profile and the IR have no function in common.
    pub fn mismatches(&self) -> Vec<String> {
        mismatches(self, self.run())
    }

    #[doc(hidden)]
    pub fn files_mut(&mut self) -> &mut Files {
        self.0.files_mut()
    }

    pub(crate) fn add(&mut self, name: &str, file: Parsed) -> Result<(), Error> {
        *self.files_mut() = match file {
            Parsed::Bundle(bundle) => with_bundle(self, name, *bundle)?,
            Parsed::Archive(entries) => with_archive(self, name, entries)?,
            Parsed::Single(it) => return self.files_mut().insert(name, Some(it), Side::Current),
        };
        Ok(())
    }

    pub(crate) fn put(&mut self, name: &str, content: Content, side: Side) -> Result<(), Error> {
        self.0.put(name, content, side)
    }
}
