//! A sample profile: one file, or the sum of several.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::file::{SampleFile, Totals, Traits};
use super::location::Location;
use crate::guid::Guid;
use crate::lean::require_whole;
use crate::profile::{Format, SumError, mix};
use crate::syntax::SyntaxError;

#[derive(Clone)]
pub struct SampleProfile {
    pub(super) files: Vec<Arc<SampleFile>>,
    pub traits: Traits,
    /// That of the file that it was read from, if any.
    pub(in crate::profile) format: Format,
}

impl SampleProfile {
    /// Takes any of the formats, and keeps the bytes.
    pub fn read(bytes: Arc<Vec<u8>>) -> Result<Self, SyntaxError> {
        require_whole();
        let file = SampleFile::read(bytes)?;
        Ok(Self {
            traits: file.traits(),
            files: vec![Arc::new(file)],
            format: Format::default(),
        })
    }

    pub(in crate::profile) fn sum(&self, other: &Self) -> Result<Self, SumError> {
        require_whole();
        let (ours, theirs) = (self.traits, other.traits);
        if let Some(empty) = [self, other]
            .iter()
            .position(|it| it.files.iter().all(|it| it.is_empty()))
        {
            return Ok([other, self][empty].clone());
        } else if ours.is_probe_based != theirs.is_probe_based {
            return Err(SumError::Samples("is by pseudo-probe"));
        } else if ours.has_contexts != theirs.has_contexts {
            return Err(SumError::Samples("has whole calling contexts"));
        }
        Ok(Self {
            files: [&*self.files, &other.files].concat(),
            traits: Traits {
                is_flow_sensitive: ours.is_flow_sensitive || theirs.is_flow_sensitive,
                is_partial: ours.is_partial && theirs.is_partial,
                has_unique_suffix: ours.has_unique_suffix || theirs.has_unique_suffix,
                ..ours
            },
            format: Format::default(),
        })
    }

    /// `None` if the profile has only its hash.
    pub fn name(&self, guid: Guid) -> Option<&str> {
        self.files.iter().find_map(|it| it.names.spelling(guid))
    }

    /// Whether it has samples of the function's own, in any context or inlined copy.
    pub fn has_body(&self, guid: Guid) -> bool {
        self.files.iter().any(|it| it.has_body(guid))
    }

    /// Whether it names the function at all, be it only as a caller or a call's target.
    pub fn mentions(&self, guid: Guid) -> bool {
        self.files.iter().any(|it| it.names.of_guid(guid).is_some())
    }

    /// Whether the sampled program had this symbol. `None` without a list of symbols.
    pub fn lists(&self, symbol: &str) -> Option<bool> {
        let lists = self
            .files
            .iter()
            .map(|it| it.symbols())
            .filter(|it| !it.is_empty());
        let is_listed = |list: &[Guid]| list.binary_search(&Guid::of(symbol.as_bytes())).is_ok();
        lists.map(is_listed).reduce(|a, b| a || b)
    }

    pub(super) fn totals(&self) -> BTreeMap<Guid, Totals> {
        require_whole();
        let mut sums = BTreeMap::<_, Totals>::new();
        for (guid, totals) in self.files.iter().flat_map(|it| it.totals()) {
            let sum = sums.entry(guid).or_default();
            sum.samples = sum.samples.saturating_add(totals.samples);
            sum.size += totals.size;
        }
        sums
    }

    /// Each function with the sum over its own lines, by GUID.
    pub fn samples_by_function(&self) -> Vec<(Guid, u64)> {
        Vec::from_iter(
            self.totals()
                .into_iter()
                .map(|(guid, it)| (guid, it.samples)),
        )
    }

    /// Whether some function goes only by its MD5 hash.
    pub fn has_hashed_names(&self) -> bool {
        self.totals().keys().any(|&it| self.name(it).is_none())
    }

    /// The number of its contexts, inlined copies, lines and call targets.
    pub fn size(&self) -> u64 {
        self.files
            .iter()
            .flat_map(|it| it.totals())
            .map(|it| it.1.size)
            .sum()
    }

    /// Gives each line's samples under a key of its function and any whole context, which is the same in every layout.
    pub(in crate::profile) fn visit_counters(&self, mut visit: impl FnMut(u64, u64)) {
        require_whole();
        let mut paths = Vec::new();
        for file in &self.files {
            file.visit(&|_| true, |record, _| {
                paths.clear();
                for frame in &record.frames {
                    let caller = frame.parent.filter(|_| record.has_context);
                    let site = caller.map_or(0, |it| key(paths[it], frame.site));
                    paths.push(mix(site, file.names.guid(frame.name).0));
                }
                for &(frame, location, samples) in &record.lines {
                    visit(key(paths[frame], location), samples);
                }
            });
        }
    }

    /// Gives the samples of each line and call target once the profile is flattened, each under a key.
    pub fn visit_flat_counters(&self, mut visit: impl FnMut(u64, u64)) {
        self.visit_flattened(false, |guid, function| {
            for (&location, &samples) in &function.lines {
                visit(key(mix(0, guid.0), location), samples);
            }
            for (&(location, callee), &calls) in &function.targets {
                visit(mix(key(mix(0, guid.0), location), callee.0), calls);
            }
        });
    }
}

fn key(owner: u64, location: Location) -> u64 {
    mix(
        mix(owner, location.line_offset.into()),
        location.discriminator.into(),
    )
}

/// One run is equal to itself in every format.
impl PartialEq for SampleProfile {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(a, b)| Arc::ptr_eq(a, b);
        self.files.len() == other.files.len() && self.files.iter().zip(&other.files).all(is_same)
            || self.samples_by_function() == other.samples_by_function()
                && self.whole().in_order() == other.whole().in_order()
    }
}

impl Eq for SampleProfile {}

impl fmt::Debug for SampleProfile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "SampleProfile({:?}, size {})",
            self.traits,
            self.size()
        )
    }
}
