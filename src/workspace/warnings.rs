//! Why some counts are missing, or not to be trusted.

use super::code::Code;
use super::focus::{Focus, Query, problem};
use super::outline::Outline;
use super::{Error, Profiles, Workspace};
use crate::analysis::{Status, overcalled_blocks};

impl Workspace {
    /// A message for each function that is left out because the profile does not fit it, and one
    /// if the profile and the IR have no function in common.
    pub fn mismatches(&self) -> Vec<String> {
        self.mismatches_of(&self.current)
    }

    /// A message for each profile that repeats another, as one run in two formats does.
    #[doc(hidden)]
    pub fn twins(&self) -> Vec<String> {
        let profiles = &self.current.by_name;
        let message = |(name, profile)| {
            let mut earlier = profiles.iter().take_while(|(other, _)| *other != name);
            let (twin, _) = earlier.find(|(_, other)| *other == profile)?;
            Some(format!(
                "{name} holds the same counts as {twin}, and the two are summed"
            ))
        };
        profiles.iter().filter_map(message).collect()
    }

    /// The same as [`Self::mismatches`], for the baseline.
    #[doc(hidden)]
    pub fn baseline_mismatches(&self) -> Vec<String> {
        self.mismatches_of(&self.baseline)
    }

    fn mismatches_of(&self, profiles: &Profiles) -> Vec<String> {
        let run = profiles.run(&self.modules);
        let message = |(id, function)| {
            problem(function).map(|problem| format!("{}: {problem}", run.short_name(id)))
        };
        let mut messages: Vec<String> = run.functions.iter().filter_map(message).collect();
        let is_apart = |status: &Status| matches!(status, Status::NoIr | Status::NotInProfile);
        let has_both = !profiles.by_name.is_empty() && !self.modules.is_empty();
        if has_both && run.functions.values().all(|f| is_apart(&f.status)) {
            messages.push("the profile and the IR have no function in common".to_owned());
        }
        messages
    }

    /// A message for each function of the query whose derived counts show signs of being wrong.
    #[doc(hidden)]
    pub fn doubts(&self, query: &Query) -> Vec<String> {
        let message = |focus: &Focus| {
            let doubt = doubt(focus)?;
            Some(format!("{}: {doubt}", focus.run.short_name(focus.id)))
        };
        let focuses = self.focuses(query).unwrap_or_default();
        focuses.iter().filter_map(message).collect()
    }
}

/// With no counts at all, an empty list of findings would read as an all-clear.
pub(super) fn require_counts(focuses: &[Focus]) -> Result<(), Error> {
    match focuses.iter().any(|focus| focus.counts.is_some()) {
        true => Ok(()),
        false => Err(Error::new(
            "there are no counts to compare: the profile fits none of these functions",
        )),
    }
}

/// Any sign that control left a block other than by an edge.
pub(super) fn doubt(focus: &Focus) -> Option<String> {
    let sign = if focus.counts.as_ref()?.went_negative {
        "a count came out below zero, and is shown as zero".to_owned()
    } else {
        let overcalled = overcalled_blocks(focus.run, focus.function().shape()?, &focus.samples);
        let &block = overcalled.first()?;
        let block = Code::new(focus.run, focus.id).ok()?.title(block);
        format!("the call at {block} was made more often than its block ran")
    };
    Some(format!(
        "derived counts are in doubt: {sign}; threads, `exit` and exceptions can cause this"
    ))
}
