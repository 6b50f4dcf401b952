//! Settles every x, one region at a time from the innermost out.

use std::cmp::Reverse;

use super::columns::Columns;
use super::geometry::Size;
use super::nesting::Member;
use super::place::{self, ITEM_GAP, Pull, round_up};
use super::region::{Course, Extent, Item, Kind, Leg, Region, Surroundings};
use super::{bundles, order};

/// Room for a label between two ports.
const PORT_PITCH: i64 = 36;
/// With the gap to the next item, room for the label of the outermost port.
const PORT_MARGIN: i64 = 30;
/// How far to the left of a header's axis its back edges arrive.
pub const BACK_PORT: i64 = 24;
const LOOP_PADDING: i64 = 12;
/// An exit has a lane in at most this many loops and leaves the rest through their sides.
/// Otherwise lanes would be quadratic in the depth of nesting.
const MOST_LOOPS_WITH_A_LANE: usize = 8;

/// A sideways move of a connection. Its `x` is from the axis of `region`.
#[derive(Debug, Clone, Copy)]
pub struct Hop {
    pub channel: usize,
    pub region: usize,
    pub x: i64,
}

/// Where a node or a loop is. Its `axis` is from that of the region around it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Spot {
    pub axis: i64,
    pub extent: Extent,
}

pub struct Arrangement {
    pub nodes: Vec<Spot>,
    pub regions: Vec<Spot>,
    /// Where each connection leaves its source, from the source's axis.
    pub ports: Vec<i64>,
    /// For each connection. The last one ends above the target or on the back lane.
    pub hops: Vec<Vec<Hop>>,
}

pub fn arrange(around: &Surroundings, sizes: &[Size]) -> Arrangement {
    let (nesting, connections) = (around.nesting, around.connections);
    let centred = |node: usize| {
        let width = i64::from(sizes.get(node).map_or(0, |size| size.width.max(0)));
        let extent = Extent::new(width / 2, width);
        Spot { axis: 0, extent }
    };
    let mut arranger = Arranger {
        around,
        legs: vec![Vec::new(); nesting.root() + 1],
        done: Arrangement {
            nodes: (0..nesting.node_count).map(centred).collect(),
            regions: vec![Spot::default(); nesting.root() + 1],
            ports: vec![0; connections.len()],
            hops: vec![Vec::new(); connections.len()],
        },
    };
    for (index, connection) in connections.iter().enumerate() {
        arranger.legs[nesting.region_of(connection.from)].push(Leg {
            connection: index,
            upper: nesting.slot(Member::Node(connection.from)),
            channel: around.ranks.of_node[connection.from],
            offset: 0,
            loops_left: 0,
        });
    }
    for region in nesting.inside_out() {
        arranger.arrange(region);
    }
    arranger.done
}

struct Arranger<'a> {
    around: &'a Surroundings<'a>,
    legs: Vec<Vec<Leg>>,
    done: Arrangement,
}

impl Arranger<'_> {
    fn arrange(&mut self, id: usize) {
        let nesting = self.around.nesting;
        let members = nesting.members(id);
        let mut legs = std::mem::take(&mut self.legs[id]);
        let items = members.iter().map(|&member| self.item(member)).collect();
        let head = nesting.head(id);
        let (mut region, mut courses) = Region::new(id, items, head, &legs, self.around);

        let columns = Columns::new(&region);
        let positions = order::positions(&region, &columns);
        self.assign_ports(id, &mut region, &mut legs, &courses, |item| {
            positions[columns.of_item[item]]
        });
        bundles::join_lanes(&mut region, &mut courses, &columns, &positions);
        let (columns, positions) = columns.cut(&region, &positions);
        let pulls = pulls(&legs, &courses, &columns);
        let axes = place::axes(&region, &columns, &positions, &pulls);
        let xs: Vec<i64> = columns.of_item.iter().map(|&column| axes[column]).collect();

        for ((&member, item), &axis) in members.iter().zip(&region.items).zip(&xs) {
            let extent = item.extent;
            match member {
                Member::Node(node) => self.done.nodes[node] = Spot { axis, extent },
                Member::Loop(inner) => self.done.regions[inner] = Spot { axis, extent },
            }
        }
        self.done.regions[id].extent = padded_extent(&region, &xs);
        for (&leg, &course) in legs.iter().zip(&courses) {
            self.record(id, leg, course, &region, &xs);
        }
    }

    fn item(&self, member: Member) -> Item {
        let (kind, spot) = match member {
            Member::Node(node) => (Kind::Block, self.done.nodes[node]),
            Member::Loop(id) => (Kind::Loop, self.done.regions[id]),
        };
        let (top, bottom) = self.around.ranks.of(member);
        Item {
            kind,
            top,
            bottom,
            extent: spot.extent,
        }
    }

    /// Spreads each block's legs along its bottom in the order of where they lead.
    fn assign_ports(
        &mut self,
        id: usize,
        region: &mut Region,
        legs: &mut [Leg],
        courses: &[Course],
        position: impl Fn(usize) -> usize,
    ) {
        // A loop's header may also start a box inside the loop.
        let forest = self.around.nesting.forest;
        let own = Some(id).filter(|&it| it != self.around.nesting.root());
        let starts_loop = std::iter::successors(own, |&it| forest.parent(it))
            .take_while(|&it| forest.header(it) == forest.header(id))
            .any(|it| forest.is_loop(it));
        let mut ports = Vec::new();
        for (index, (leg, course)) in legs.iter().zip(courses).enumerate() {
            if leg.loops_left == 0 {
                let next = course.lane.or(course.end).unwrap_or(leg.upper);
                ports.push((leg.upper, position(next), index));
            }
        }
        ports.sort_unstable();
        for ports in ports.chunk_by(|a, b| a.0 == b.0) {
            let block = ports[0].0;
            let claim_to_axis = |&port: &usize| {
                let (_, leads_to, leg) = ports[port];
                let weight = self.around.connections[legs[leg].connection].weight;
                let detour = leads_to.abs_diff(position(block));
                (Reverse(detour), weight, Reverse(port))
            };
            let on_axis = (0..ports.len()).max_by_key(claim_to_axis).unwrap_or(0);
            let offset = |port: usize| (port as i64 - on_axis as i64) * PORT_PITCH;
            for (port, &(_, _, leg)) in ports.iter().enumerate() {
                legs[leg].offset = offset(port);
                self.done.ports[legs[leg].connection] = offset(port);
            }
            let is_header = starts_loop && block == region.head;
            let leftmost = offset(0).min(if is_header { -BACK_PORT } else { 0 });
            let extent = &mut region.items[block].extent;
            let rightmost = offset(ports.len() - 1);
            *extent = covering(*extent, PORT_MARGIN - leftmost, rightmost + PORT_MARGIN);
        }
    }

    /// Notes the hops of a leg, and hands an exit on to the region where it continues.
    fn record(&mut self, id: usize, leg: Leg, course: Course, region: &Region, xs: &[i64]) {
        let (nesting, ranks) = (self.around.nesting, self.around.ranks);
        let connection = &self.around.connections[leg.connection];
        let hops = &mut self.done.hops[leg.connection];
        let mut hop = |channel, region, x| hops.push(Hop { channel, region, x });
        let (mut channel, mut x) = (leg.channel, xs[leg.upper] + leg.offset);
        if let Some(lane) = course.lane {
            x = xs[lane];
            hop(channel, id, x);
            channel = region.items[lane].bottom.min(ranks.last(id));
        }
        match course.end {
            Some(lane) if connection.is_back => hop(channel, id, xs[lane]),
            Some(_) => {
                let axis = self.done.nodes[connection.to].axis;
                hop(channel, nesting.region_of(connection.to), axis);
            }
            None => {
                let loops_left = leg.loops_left + 1;
                let (from, offset) = if loops_left < MOST_LOOPS_WITH_A_LANE {
                    (Member::Loop(id), x)
                } else {
                    (connection.source, 0)
                };
                self.legs[nesting.region_around(from)].push(Leg {
                    connection: leg.connection,
                    upper: nesting.slot(from),
                    channel,
                    offset,
                    loops_left,
                });
            }
        }
    }
}

fn pulls(legs: &[Leg], courses: &[Course], columns: &Columns) -> Vec<Pull> {
    let mut pulls = Vec::with_capacity(legs.len());
    for (leg, course) in legs.iter().zip(courses) {
        let (mut upper, mut offset) = (columns.of_item[leg.upper], leg.offset);
        for item in course.lane.into_iter().chain(course.end) {
            let lower = columns.of_item[item];
            pulls.push(Pull {
                upper,
                lower,
                offset,
            });
            (upper, offset) = (lower, 0);
        }
    }
    pulls
}

/// Shifts `extent` to reach `left` and `right`, and widens it only if that is not enough.
fn covering(extent: Extent, left: i64, right: i64) -> Extent {
    let width = extent.width().max(left + right);
    Extent::new(extent.left.max(left).min(width - right), width)
}

fn padded_extent(region: &Region, xs: &[i64]) -> Extent {
    let mut extent = Extent::default();
    for (item, x) in region.items.iter().zip(xs) {
        let padding = match item.kind {
            Kind::Block => ITEM_GAP,
            _ => LOOP_PADDING,
        };
        extent.left = extent.left.max(round_up(item.extent.left - x + padding));
        extent.right = extent.right.max(round_up(item.extent.right + x + padding));
    }
    extent
}
