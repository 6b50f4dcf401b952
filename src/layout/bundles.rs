//! Joins lanes to one target that the ordering has left side by side, which adds no crossing.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::columns::Columns;
use super::region::{Course, Kind, Region};

/// Sends the courses of each lane that can be spared along its neighbour instead.
pub fn join_lanes(
    region: &mut Region,
    courses: &mut [Course],
    columns: &Columns,
    positions: &[usize],
) {
    // A lane that runs straight on into its target stays, and so does the spine's.
    let mut can_be_spared = vec![false; region.items.len()];
    for course in &*courses {
        if let Some(lane) = course.lane {
            let column = columns.of_item[lane];
            let runs_on = course.end.is_some_and(|end| columns.of_item[end] == column);
            can_be_spared[lane] = !runs_on && column != columns.spine;
        }
    }

    let position = |item: usize| positions[columns.of_item[item]];
    let remoteness = |item: usize| position(item).abs_diff(positions[columns.spine]);
    let mut row = BTreeMap::new();
    let mut joins = Vec::new();
    let mut sweep = region.sweep();
    for events in sweep.chunk_by_mut(|a, b| (a.rank, a.starts) == (b.rank, b.starts)) {
        if !events[0].starts {
            for event in events {
                row.remove(&position(event.item));
            }
            continue;
        }
        row.extend(events.iter().map(|it| (position(it.item), it.item)));
        events.sort_unstable_by_key(|event| Reverse(remoteness(event.item)));
        let items = events.iter().map(|event| event.item);
        for lane in items.filter(|&item| can_be_spared[item]) {
            let before = row.range(..position(lane)).next_back();
            let after = row.range(position(lane) + 1..).next();
            let neighbours = before.into_iter().chain(after).map(|(_, &item)| item);
            let alike =
                neighbours.filter(|&item| region.items[item].kind == region.items[lane].kind);
            if let Some(kept) = alike.min_by_key(|&item| remoteness(item)) {
                row.remove(&position(lane));
                joins.push((lane, kept));
            }
        }
    }

    let mut replacements: Vec<usize> = (0..region.items.len()).collect();
    for &(lane, kept) in joins.iter().rev() {
        replacements[lane] = replacements[kept];
        region.items[lane].kind = Kind::SparedLane;
    }
    for course in courses {
        course.lane = course.lane.map(|lane| replacements[lane]);
    }
}
