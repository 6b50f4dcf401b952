//! One region as items that each cover some ranks, and links that each cross one channel.
//!
//! An edge that skips ranks takes a *lane*: a single thin item, however long it is. That keeps the
//! size of a region linear in its nodes and edges.

use std::collections::BTreeSet;

use super::connections::Connection;
use super::nesting::Nesting;
use super::ranks::Ranks;

/// Up to this many legs to one target each get a lane, free to pass on either side of whatever is
/// between. Beyond it, side exits share one, or a run of calls would scatter its unwind edges.
const MOST_FREE_LANES: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Block,
    Loop,
    /// To this node.
    Lane(usize),
    BackLane,
    /// One whose legs now follow another. It takes no room.
    SparedLane,
}

/// How far something reaches to each side of its axis, which is where edges enter it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Extent {
    pub left: i64,
    pub right: i64,
}

impl Extent {
    /// What `left` does not take of the width lies to the right.
    pub fn new(left: i64, width: i64) -> Self {
        let right = width - left;
        Self { left, right }
    }

    pub fn width(self) -> i64 {
        self.left + self.right
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Item {
    pub kind: Kind,
    pub top: usize,
    pub bottom: usize,
    pub extent: Extent,
}

#[derive(Debug, Clone, Copy)]
pub struct Link {
    pub upper: usize,
    pub lower: usize,
    /// The rank above the channel.
    pub channel: usize,
    /// Where the link leaves `upper`, from its axis.
    pub offset: i64,
    pub weight: u64,
}

/// The part of a connection that lies in one region.
#[derive(Debug, Clone, Copy)]
pub struct Leg {
    pub connection: usize,
    pub upper: usize,
    pub channel: usize,
    pub offset: i64,
    /// How many loops the connection has left so far.
    pub loops_left: usize,
}

/// The items that a leg visits. An exit from a loop's last rank visits none.
#[derive(Debug, Clone, Copy, Default)]
pub struct Course {
    pub lane: Option<usize>,
    pub end: Option<usize>,
}

/// An item's first rank, or the one after its last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event {
    pub rank: usize,
    pub starts: bool,
    pub item: usize,
}

pub struct Region {
    /// The members in their slots, then the lanes.
    pub items: Vec<Item>,
    /// Sorted by their upper item.
    pub links: Vec<Link>,
    /// The item that holds the header or the entry.
    pub head: usize,
    /// The lane up a loop's left side, which its back edges share.
    pub back_lane: Option<usize>,
    /// The lanes to a target that has more than [`MOST_FREE_LANES`] legs.
    pub crowded_lanes: BTreeSet<usize>,
}

/// What is settled before any coordinate.
pub struct Surroundings<'a> {
    pub nesting: &'a Nesting<'a>,
    pub ranks: &'a Ranks,
    pub connections: &'a [Connection],
}

impl Region {
    /// Also returns the course of each leg.
    pub fn new(
        id: usize,
        members: Vec<Item>,
        head: usize,
        legs: &[Leg],
        around: &Surroundings,
    ) -> (Self, Vec<Course>) {
        let hot_path = around.hot_path(id, members.len(), head, legs);
        let (first, last) = around.ranks.of_region[id];
        let mut region = Self {
            items: members,
            links: Vec::new(),
            head,
            back_lane: None,
            crowded_lanes: BTreeSet::new(),
        };
        if around.nesting.forest.is_loop(id) {
            region.back_lane = Some(region.add_lane(Kind::BackLane, first, last + 1));
        }

        let mut leg_counts = vec![0; region.items.len()];
        for leg in legs {
            leg_counts[leg.upper] += 1;
        }
        let target = |leg: usize| around.connections[legs[leg].connection].to;
        let mut by_target: Vec<usize> = (0..legs.len()).collect();
        by_target.sort_by_key(|&leg| (target(leg), legs[leg].channel, !hot_path[leg]));
        let mut courses = vec![Course::default(); legs.len()];
        for bundle in by_target.chunk_by(|&a, &b| target(a) == target(b)) {
            let is_crowded = bundle.len() > MOST_FREE_LANES;
            let mut shared_lane = None;
            for &index in bundle {
                let leg = legs[index];
                let connection = &around.connections[leg.connection];
                let (end, last_channel) = if connection.home != id {
                    (None, last)
                } else if connection.is_back {
                    (region.back_lane, leg.channel)
                } else {
                    let end = around.nesting.slot(connection.target);
                    (Some(end), around.ranks.of_node[connection.to] - 1)
                };
                let lane = (leg.channel < last_channel).then(|| {
                    let is_side_exit = leg_counts[leg.upper] > 1 && !hot_path[index];
                    if let Some(lane) = shared_lane.filter(|_| is_side_exit && is_crowded) {
                        return lane;
                    }
                    let kind = Kind::Lane(connection.to);
                    let bottom = last_channel + usize::from(end.is_none());
                    *shared_lane.insert(region.add_lane(kind, leg.channel + 1, bottom))
                });
                region.crowded_lanes.extend(lane.filter(|_| is_crowded));
                courses[index] = Course { lane, end };
                region.add_links(leg, courses[index], around.weight(id, connection));
            }
        }
        region.merge_links();
        (region, courses)
    }

    fn add_lane(&mut self, kind: Kind, top: usize, bottom: usize) -> usize {
        self.items.push(Item {
            kind,
            top,
            bottom,
            extent: Extent::default(),
        });
        self.items.len() - 1
    }

    fn add_links(&mut self, leg: Leg, course: Course, weight: u64) {
        let (mut upper, mut channel, mut offset) = (leg.upper, leg.channel, leg.offset);
        for lower in course.lane.into_iter().chain(course.end) {
            self.links.push(Link {
                upper,
                lower,
                channel,
                offset,
                weight,
            });
            (upper, channel, offset) = (lower, self.items[lower].bottom, 0);
        }
    }

    fn merge_links(&mut self) {
        let key = |link: &Link| (link.upper, link.lower, link.channel, link.offset);
        self.links.sort_unstable_by_key(key);
        self.links.dedup_by(|link, kept| {
            let is_same = key(link) == key(kept);
            if is_same {
                kept.weight = kept.weight.saturating_add(link.weight);
            }
            is_same
        });
    }

    /// From the top down, for the items that compete for room in a rank.
    pub fn sweep(&self) -> Vec<Event> {
        let mut events = Vec::with_capacity(2 * self.items.len());
        for (item, it) in self.items.iter().enumerate() {
            if !matches!(it.kind, Kind::BackLane | Kind::SparedLane) {
                let bounds = [(it.top, true), (it.bottom + 1, false)];
                events.extend(bounds.map(|(rank, starts)| Event { rank, starts, item }));
            }
        }
        events.sort_unstable();
        events
    }

    pub fn links_from(&self, item: usize) -> impl Iterator<Item = &Link> {
        let first = self.links.partition_point(|link| link.upper < item);
        self.links[first..]
            .iter()
            .take_while(move |link| link.upper == item)
    }
}

impl Surroundings<'_> {
    /// A loop's body runs straight down, however soon the loop is left.
    fn weight(&self, id: usize, connection: &Connection) -> u64 {
        let is_exit = connection.home != id && self.nesting.forest.is_loop(id);
        connection.weight.min(if is_exit { 1 } else { u64::MAX })
    }

    /// Marks the legs met by always taking the heaviest one forwards from the head.
    fn hot_path(&self, id: usize, member_count: usize, head: usize, legs: &[Leg]) -> Vec<bool> {
        let connection = |leg: usize| &self.connections[legs[leg].connection];
        let mut heaviest: Vec<Option<usize>> = vec![None; member_count];
        for (index, leg) in legs.iter().enumerate() {
            let to_beat = heaviest[leg.upper].map_or(0, |best| self.weight(id, connection(best)));
            let turns_back = connection(index).is_back && connection(index).home == id;
            if !turns_back && self.weight(id, connection(index)) > to_beat {
                heaviest[leg.upper] = Some(index);
            }
        }
        let mut is_hot = vec![false; legs.len()];
        let mut next = heaviest[head];
        while let Some(leg) = next {
            is_hot[leg] = true;
            next = (connection(leg).home == id)
                .then(|| heaviest[self.nesting.slot(connection(leg).target)])
                .flatten();
        }
        is_hot
    }
}
