//! Remarks as YAML or bitstream, and a log of passes.

use irheat::Query;
use irheat::internals::workspace::{Timeline, remarks};

use super::files;
use super::questions::workspace_of;

pub fn run(input: &[u8]) -> bool {
    let mut timeline = Timeline::of(None);
    let is_log = timeline.add("log", input.to_vec()).is_ok() && !timeline.steps.is_empty();
    assert!(
        timeline
            .steps
            .iter()
            .all(|it| (0.0..=1.0).contains(&it.damage))
    );
    let has_remarks = workspace_of(&[input]).is_some_and(|workspace| {
        let rows = remarks(&workspace, &Query::new(), false);
        rows.iter().flatten().for_each(|it| _ = it.plain_message());
        rows.is_ok()
    });
    is_log || has_remarks
}

/// They are what clang 22 says of `loop.c` beside them, with a profile.
pub fn seeds(root: &str) -> Vec<Vec<u8>> {
    [".yaml", ".bitstream", ".log"]
        .map(|it| files(root, "tests/data/optimiser", it))
        .concat()
}
