//! The contexts as folded stacks, which speedscope and flamegraph tools read.

use std::collections::BTreeMap;

use cranelift_entity::EntityRef;

use super::focus::Focus;
use super::{Error, Query, Workspace};
use crate::analysis::{Cost, Feed, FunctionId, Scope};
use crate::profile::Weighting;

const OUTSIDE: &str = "[outside any context]";
/// The format has no way to say that a number is only a lower bound, so the frame's name does.
const PARTLY_UNKNOWN: &str = " [cost partly unknown]";

impl Workspace {
    /// A line for each path of functions: their names joined by `;`, and the last one's own cost.
    #[doc(hidden)]
    pub fn stacks(&self, weighting: Weighting) -> Result<String, Error> {
        self.require_heat()?;
        if (self.focuses(&Query::new())?.iter()).all(|focus| focus.counts.is_none()) {
            return Err(Error::new(
                "no cost is known: the profile fits none of the functions",
            ));
        }
        let run = self.run();
        let frame = |id: FunctionId, cost: Cost| {
            let name = run
                .short_name(id)
                .replace(';', ",")
                .replace(char::is_control, " ");
            name + if cost.is_partial { PARTLY_UNKNOWN } else { "" }
        };
        let mut costs: BTreeMap<String, Cost> = BTreeMap::new();
        let mut add = |stack: &str, cost: Cost| {
            if cost.instructions > 0 {
                *costs.entry(stack.to_owned()).or_default() += cost;
            }
        };
        // In preorder, a context's stack is the start of the last one, and then its own frame.
        let (mut stack, mut lengths) = (String::new(), Vec::new());
        for context in run.profile.contexts() {
            let parent = run.profile.parent(context);
            stack.truncate(parent.map_or(0, |parent| lengths[parent.index()]));
            let cost = run.context_cost(context, weighting);
            stack.extend(parent.map(|_| ';'));
            stack.push_str(&frame(run.function_of(context), cost));
            lengths.push(stack.len());
            add(&stack, cost);
        }
        for id in run.functions.keys() {
            let cost = Focus::new(run, id, Scope::Outside, weighting).cost();
            match run.feed {
                Feed::Contextual => add(&format!("{OUTSIDE};{}", frame(id, cost)), cost),
                _ => add(&frame(id, cost), cost),
            }
        }
        let line = |(stack, cost): (String, Cost)| format!("{stack} {}\n", cost.instructions);
        Ok(costs.into_iter().map(line).collect())
    }
}
