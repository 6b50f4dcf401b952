//! The one front door: opens files, and answers questions about them with plain data.

mod archives;
pub(crate) mod blame;
mod bundles;
pub(crate) mod code;
pub(crate) mod compare;
pub(crate) mod containers;
mod error;
mod export;
pub(crate) mod focus;
pub(crate) mod graph;
pub(crate) mod inputs;
mod left_out;
pub(crate) mod lookup;
pub(crate) mod outline;
pub(crate) mod overlap;
pub(crate) mod pairing;
mod precision;
pub(crate) mod problems;
pub(crate) mod read;
pub(crate) mod replay;
mod reports;
mod rewrites;
mod screening;
mod stacks;
pub(crate) mod summing;
pub(crate) mod warnings;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use blame::Blame;
pub use bundles::read_bundle;
pub use compare::{FunctionDiff, MovedBranch, Only, Outcome, Totals};
pub use error::Error;
pub use export::{GraphFormat, ProfileFormat};
pub use focus::Query;
pub use left_out::{LeftOut, LeftOutFunction};
pub use precision::Precision;
pub use problems::{Affected, Diagnosis, Problem};
pub use reports::{BlockCount, ContextCost, Divergence, FunctionCost, FunctionCounts};
pub(crate) use rewrites::REWRITERS;
pub use rewrites::{
    Candidate, CandidateTarget, ConstantCopy, Offer, Opportunities, Opportunity, Promoted,
    PromotedSite, Spot,
};
pub use stacks::Stacks;

use crate::analysis::{Paths, ProfileKind};
use crate::profile::Profile;
use crate::profile::ctx::CtxProfile;
#[cfg(feature = "web")]
pub(crate) use archives::read_archive;
pub use inputs::Side;
pub(crate) use inputs::{Inputs, Profiles};
use lookup::Run;
pub(crate) use read::{Content, Parsed};
#[cfg(any(feature = "web", not(target_arch = "wasm32")))]
pub(crate) use screening::screen;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use {
    read::read_found,
    screening::is_named_as_input,
    summing::{Arrival, Claim, take_other_side},
};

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
#[derive(Debug, Default)]
pub struct Workspace {
    pub(crate) inputs: Inputs,
    pub(crate) sources: BTreeMap<String, String>,
    /// The rewrites that came with each bundle, by its name.
    pub(crate) replayed: BTreeMap<String, replay::Record>,
}

impl Workspace {
    /// An empty workspace.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, which is told to be IR, a profile, or a bundle or an archive of those by its
    /// content, and may be compressed with gzip, xz or zstd. It replaces any file of the same name. Profiles are summed.
    ///
    /// # Errors
    ///
    /// If the file is malformed or of another kind. The workspace is then unchanged.
    pub fn open(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.add(name, Parsed::new(name, bytes.into())?)
    }

    pub(crate) fn add(&mut self, name: &str, file: Parsed) -> Result<(), Error> {
        match file {
            Parsed::Bundle(bundle) => self.open_bundle(name, *bundle),
            Parsed::Archive(entries) => self.open_archive(name, entries),
            Parsed::Single(content) => self.insert(name, Some(content), Side::Current),
        }
    }

    /// Takes another workspace as what this one is compared with. A side that has no IR uses the
    /// other's.
    #[doc(hidden)]
    pub fn set_baseline(&mut self, name: &str, other: Self) -> Result<(), Error> {
        if other.run().profile_kind == ProfileKind::Nothing {
            return Err(Error::new(format!("{name}: expected a profile")));
        }
        let (files, other) = (&mut *self.inputs, other.inputs.into_files());
        files.baseline = other.current;
        match files.modules.is_empty() {
            true => (files.modules, files.baseline_modules) = (other.modules, Vec::new()),
            false => files.baseline_modules = other.modules,
        }
        Ok(())
    }

    /// Matches a local function also if the profile has it under another path.
    #[doc(hidden)]
    pub fn set_paths(&mut self, paths: Paths) {
        if self.inputs.paths != paths {
            self.inputs.paths = paths;
        }
    }

    #[doc(hidden)]
    pub fn close(&mut self, name: &str) -> Result<(), Error> {
        self.insert(name, None, Side::Current)?;
        self.insert(name, None, Side::Baseline)
    }

    /// A copy that shares the files' contents, and none of the analyses.
    #[doc(hidden)]
    pub fn fork(&self) -> Self {
        Self {
            inputs: self.inputs.clone().into(),
            sources: self.sources.clone(),
            replayed: self.replayed.clone(),
        }
    }

    /// Puts `content` in the place of whatever had this name.
    pub(crate) fn insert(
        &mut self,
        name: &str,
        content: Option<Content>,
        side: Side,
    ) -> Result<(), Error> {
        let (mut modules, mut profile, mut source) = (Vec::new(), None, None);
        match content {
            Some(Content::Ir(read)) => modules = read,
            Some(Content::Profile(read)) => profile = Some(read),
            Some(Content::Source(read)) => source = Some(read),
            None => {}
        }
        let (profiles, open) = self.inputs.side(side);
        let old = open.iter().position(|module| module.file == name);
        // A source alone leaves the analyses as they are.
        if profile.is_some() || profiles.by_name.contains_key(name) {
            self.inputs.side_mut(side).0.set(name, profile)?;
        }
        if old.is_some() || !modules.is_empty() {
            let (_, open) = self.inputs.side_mut(side);
            open.retain(|module| module.file != name);
            let at = old.unwrap_or(open.len());
            open.splice(at..at, modules.into_iter().map(Arc::new));
        }
        self.sources.remove(name);
        self.sources
            .extend(source.map(|text| (name.to_owned(), text)));
        Ok(())
    }

    pub(crate) fn run(&self) -> &Run {
        self.inputs.run()
    }

    pub(crate) fn baseline(&self) -> Option<&Run> {
        self.inputs.baseline_run()
    }

    pub(crate) fn has_profile(&self) -> bool {
        !self.inputs.current.by_name.is_empty()
    }

    pub(crate) fn require_profile(&self) -> Result<&Profile, Error> {
        let missing = || Error::new("none of the files is a profile");
        (self.has_profile().then_some(&*self.inputs.current.sum)).ok_or_else(missing)
    }

    pub(crate) fn require_contexts(&self) -> Result<&CtxProfile, Error> {
        match self.require_profile()? {
            Profile::Contextual(contexts) => Ok(contexts),
            Profile::Classic(_) => Err(Error::new(
                "this needs a contextual profile; a classic one has no contexts",
            )),
        }
    }

    /// IR, and a profile of it or weights in it.
    pub(crate) fn require_heat(&self) -> Result<(), Error> {
        self.require_ir()?;
        match self.run().profile_kind {
            ProfileKind::Nothing => Err(Error::new(
                "none of the files is a profile, and the IR has no entry counts",
            )),
            _ => Ok(()),
        }
    }

    pub(crate) fn require_ir(&self) -> Result<(), Error> {
        match self.inputs.modules.is_empty() {
            true => Err(Error::new("none of the files is LLVM IR")),
            false => Ok(()),
        }
    }
}
