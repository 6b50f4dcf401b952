//! A profile of any kind.

use std::sync::LazyLock;

use super::ctx::CtxProfile;
use super::format::Format;
use super::instr::{InstrProfRecord, InstrProfile, Placement};
use super::sample::SampleProfile;
use super::sum_error::SumError;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Profile {
    Contextual(CtxProfile),
    Classic(InstrProfile),
    Sample(SampleProfile),
}

/// It holds nothing.
impl Default for Profile {
    fn default() -> Self {
        Self::Contextual(CtxProfile::default())
    }
}

impl From<InstrProfile> for Profile {
    fn from(classic: InstrProfile) -> Self {
        Self::Classic(classic)
    }
}

impl Profile {
    pub fn placement(&self) -> Placement {
        self.classic()
            .map_or(Placement::CONTEXTUAL, |it| it.placement)
    }

    /// Empty for a kind that has none.
    pub fn contexts(&self) -> &CtxProfile {
        static NONE: LazyLock<CtxProfile> = LazyLock::new(CtxProfile::default);
        match self {
            Self::Contextual(contexts) => contexts,
            Self::Classic(_) | Self::Sample(_) => &NONE,
        }
    }

    pub fn classic(&self) -> Option<&InstrProfile> {
        match self {
            Self::Classic(classic) => Some(classic),
            Self::Contextual(_) | Self::Sample(_) => None,
        }
    }

    pub fn samples(&self) -> Option<&SampleProfile> {
        match self {
            Self::Sample(samples) => Some(samples),
            Self::Contextual(_) | Self::Classic(_) => None,
        }
    }

    /// Empty for any other kind.
    pub fn classic_records(&self) -> &[InstrProfRecord] {
        self.classic().map_or(&[], InstrProfile::records)
    }

    pub fn sum(&self, other: &Self) -> Result<Self, SumError> {
        match (self, other) {
            (Self::Contextual(first), Self::Contextual(second)) => {
                first.sum(second).map(Self::Contextual)
            }
            (Self::Classic(first), Self::Classic(second)) => first.sum(second).map(Self::Classic),
            (Self::Sample(first), Self::Sample(second)) => first.sum(second).map(Self::Sample),
            (Self::Sample(_), _) | (_, Self::Sample(_)) => Err(SumError::SamplesAndCounts),
            (Self::Contextual(_) | Self::Classic(_), _) => Err(SumError::Kinds),
        }
    }

    /// That of the file that it was read from.
    pub fn format(&self) -> Format {
        match self {
            Self::Contextual(contexts) => contexts.format,
            Self::Classic(classic) => classic.format,
            Self::Sample(samples) => samples.format,
        }
    }

    pub fn with_format(mut self, format: Format) -> Self {
        match &mut self {
            Self::Contextual(contexts) => contexts.format = format,
            Self::Classic(classic) => classic.format = format,
            Self::Sample(samples) => samples.format = format,
        }
        self
    }
}
