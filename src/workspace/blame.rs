//! Says which call a range comes from.

use cranelift_entity::EntityRef;
use serde::{Deserialize, Serialize};

use super::code::INDIRECT_CALL;
use super::outline::Outline;
use crate::analysis::{Bounded, Culprit, Disruption};
use crate::draw::ranged;

/// A call that did not return once each time that it was made, and so leaves some counts open.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blame {
    /// The position of its block.
    pub block: usize,
    /// Its source line, or else its block's label.
    pub place: String,
    /// `None` if it is no call, or a link leaves that out.
    pub callee: Option<String>,
    /// What happened there, in words that go on from the place.
    pub cause: String,
    /// That happened at least so often.
    pub low: u64,
    /// And at most so often, if that is known.
    pub high: Option<u64>,
}

pub(crate) fn blame(outline: &dyn Outline, culprit: &Culprit) -> Blame {
    let [place, callee] = outline.call(culprit.instruction).unwrap_or_default();
    let callee =
        Some(callee).filter(|it| !it.is_empty() && culprit.disruption != Disruption::Interrupted);
    let call = match callee.as_deref() {
        None => "a call".to_owned(),
        Some(INDIRECT_CALL) => "an indirect call".to_owned(),
        Some(name) => format!("the call of `{name}`"),
    };
    let range = culprit.times;
    let times = match (range.low, range.high) {
        (1, 1) => "once".to_owned(),
        (0, 1) => "once or never".to_owned(),
        (0, u64::MAX) => "an unknown number of times".to_owned(),
        _ => format!(
            "{} times",
            ranged::count(Some(Bounded::new(range.low, Some(range))))
        ),
    };
    Blame {
        block: culprit.block.index(),
        place: if place.is_empty() {
            outline.title(culprit.block)
        } else {
            place
        },
        cause: match culprit.disruption {
            Disruption::Throws => format!("{call} threw {times}"),
            Disruption::Leaves => format!("{call} was left by `exit` or `longjmp` {times}"),
            Disruption::ReturnsAgain => {
                format!("{call} returned again, after `longjmp` or `fork`, {times}")
            }
            Disruption::Interrupted => {
                format!("a signal or another thread ended the run here {times}")
            }
            Disruption::LosesLoop => format!(
                "{call} did not return {times}, which loses the counts that its loop keeps in \
                 registers; `irheat cc` prevents that"
            ),
            Disruption::NeverResumed => {
                format!("the coroutine stayed suspended here for good {times}")
            }
            Disruption::Transfers => {
                format!("the coroutine gave up control here by no edge {times}")
            }
        },
        callee,
        low: range.low,
        high: range.is_bounded().then_some(range.high),
    }
}
