//! Settles every y, and turns an arrangement into rectangles and routes.
//!
//! From the top, a channel holds labels, the bottoms of the loops that end above it, its tracks,
//! and the tops of the loops that start below it.

use super::arrange::{Arrangement, BACK_PORT};
use super::geometry::{Layout, Point, Rect, Route, Size};
use super::region::{Extent, Surroundings};
use super::tracks::{self, DETOUR, Net, Tracks};

const MARGIN: i64 = 12;
const LABEL_ROOM: i64 = 16;
const TRACK_PITCH: i64 = 8;
const CHANNEL_ROOM: i64 = 48;
const ARROW_ROOM: i64 = 12;
const CAPTION_ROOM: i64 = 18;
/// From a loop's border to its header.
const LOOP_TOP: i64 = CAPTION_ROOM + 2 + ARROW_ROOM;
/// From a loop's lowest back edge to its border, and from there to the next line.
const BORDER_GAP: i64 = 6;

/// A hop with both of its ends known.
#[derive(Clone, Copy)]
struct Run {
    channel: usize,
    from: i64,
    to: i64,
    /// None for a straight line, and for a back edge along the bottom of its loop.
    tracks: Option<Tracks>,
}

/// `of_edge` gives each edge's connection.
pub fn finish(
    around: &Surroundings,
    of_edge: &[usize],
    arrangement: &Arrangement,
    sizes: &[Size],
) -> Layout {
    let (nesting, ranks, connections) = (around.nesting, around.ranks, around.connections);
    let root = nesting.root();
    let bounds = arrangement.regions[root].extent;
    let mut axes = vec![bounds.left; root + 1];
    for id in 0..root {
        axes[id] = axes[nesting.parent(id)] + arrangement.regions[id].axis;
    }
    let node_axis = |node: usize| axes[nesting.region_of(node)] + arrangement.nodes[node].axis;
    let height = |node: usize| i64::from(sizes.get(node).map_or(0, |size| size.height.max(0)));

    let mut runs = Vec::new();
    let mut run_starts = vec![0];
    for (index, connection) in connections.iter().enumerate() {
        let mut from = node_axis(connection.from) + arrangement.ports[index];
        for hop in &arrangement.hops[index] {
            let to = axes[hop.region] + hop.x;
            let is_along_bottom = connection.is_back
                && hop.region == connection.home
                && hop.channel == ranks.last(hop.region);
            let tracks = (from != to && !is_along_bottom).then(Tracks::default);
            runs.push(Run {
                channel: hop.channel,
                from,
                to,
                tracks,
            });
            from = to;
        }
        run_starts.push(runs.len());
    }
    let track_counts = assign_tracks(&mut runs, ranks.last(root) + 1);
    let levels = Levels::new(around, &track_counts, height);
    let top = |node: usize| levels.rank_tops[ranks.of_node[node]];

    let route = |index: usize| {
        let connection = &connections[index];
        let runs = &runs[run_starts[index]..run_starts[index + 1]];
        let mut pen = Pen::at(runs[0].from, top(connection.from) + height(connection.from));
        for run in runs.iter().filter(|run| run.from != run.to) {
            let Some(Tracks { entry, exit }) = run.tracks else {
                pen.turn(levels.loop_bottoms[connection.home] - BORDER_GAP, run.to);
                continue;
            };
            if entry != exit {
                pen.turn(levels.track(run.channel, entry), run.to + DETOUR);
            }
            pen.turn(levels.track(run.channel, exit), run.to);
        }
        if connection.is_back {
            let port = node_axis(connection.to) - BACK_PORT;
            pen.turn(top(connection.to) - ARROW_ROOM, port);
        }
        Route {
            points: pen.end(top(connection.to)),
            is_back: connection.is_back,
        }
    };
    let node_rect = |node: usize| {
        let extent = arrangement.nodes[node].extent;
        rect(node_axis(node), extent, top(node), height(node))
    };
    let loop_rect = |id: usize| {
        let y =
            top(nesting.forest.header(id)) - LOOP_TOP - levels.starting_inside[id] * CAPTION_ROOM;
        let extent = arrangement.regions[id].extent;
        rect(axes[id], extent, y, levels.loop_bottoms[id] - y)
    };
    let mut frames = Vec::from_iter(nesting.forest.regions().map(loop_rect));
    Layout {
        boxes: frames.split_off((0..root).filter(|&id| nesting.forest.is_loop(id)).count()),
        size: Size::new(pixels(bounds.width()), pixels(levels.height)),
        nodes: (0..nesting.node_count).map(node_rect).collect(),
        routes: of_edge.iter().copied().map(route).collect(),
        loops: frames,
    }
}

/// Returns how many tracks each channel has.
fn assign_tracks(runs: &mut [Run], channel_count: usize) -> Vec<usize> {
    let mut sorted: Vec<&mut Run> = runs.iter_mut().filter(|run| run.tracks.is_some()).collect();
    sorted.sort_unstable_by_key(|run| (run.channel, run.to, run.from));
    let mut counts = vec![0; channel_count];
    for channel in sorted.chunk_by_mut(|a, b| a.channel == b.channel) {
        let net = |runs: &[&mut Run]| Net {
            entries: runs.iter().map(|run| run.from).collect(),
            exit: runs[0].to,
        };
        let nets: Vec<Net> = channel.chunk_by(|a, b| a.to == b.to).map(net).collect();
        let runs_by_net = channel.chunk_by_mut(|a, b| a.to == b.to);
        for (runs, tracks) in runs_by_net.zip(tracks::assign(&nets)) {
            for run in runs {
                run.tracks = Some(tracks);
                counts[run.channel] = counts[run.channel].max(tracks.exit + 1);
            }
        }
    }
    counts
}

/// The y of everything horizontal.
struct Levels {
    rank_tops: Vec<i64>,
    first_tracks: Vec<i64>,
    pitches: Vec<i64>,
    loop_bottoms: Vec<i64>,
    /// By region, how many captions lie between its own and its header.
    starting_inside: Vec<i64>,
    height: i64,
}

impl Levels {
    fn new(around: &Surroundings, track_counts: &[usize], height: impl Fn(usize) -> i64) -> Self {
        let (nesting, ranks) = (around.nesting, around.ranks);
        let (root, count) = (nesting.root(), track_counts.len());
        let mut rank_heights = vec![0; count];
        for (node, &rank) in ranks.of_node.iter().enumerate() {
            rank_heights[rank] = height(node).max(rank_heights[rank]);
        }
        let (mut starting_inside, mut captions) = (vec![0; root + 1], vec![0; count]);
        // Loops that end in the same channel end one below the other, from the innermost.
        let mut ending_inside = vec![0; root + 1];
        let mut ending_in_channel = vec![0; count];
        for id in (0..root).rev() {
            let ((first, last), parent) = (ranks.of_region[id], nesting.parent(id));
            captions[first] = captions[first].max(starting_inside[id] + 1);
            if ranks.of_region[parent].0 == first {
                starting_inside[parent] = starting_inside[parent].max(starting_inside[id] + 1);
            }
            ending_in_channel[last] = ending_in_channel[last].max(ending_inside[id] + 1);
            if ranks.last(parent) == last {
                ending_inside[parent] = ending_inside[parent].max(ending_inside[id] + 1);
            }
        }

        let (mut rank_tops, mut first_tracks) = (Vec::new(), Vec::new());
        let mut y = MARGIN;
        for rank in 0..count {
            y += match (captions[rank], rank) {
                (0, 0) => 0,
                (0, _) => ARROW_ROOM,
                (captions, _) => {
                    LOOP_TOP + (captions - 1) * CAPTION_ROOM + BORDER_GAP * i64::from(rank > 0)
                }
            };
            rank_tops.push(y);
            y += rank_heights[rank] + LABEL_ROOM + ending_in_channel[rank] * 2 * BORDER_GAP;
            first_tracks.push(y);
            y += track_counts[rank].saturating_sub(1) as i64 * pitch(track_counts[rank]);
        }
        let loop_bottom = |id: usize| {
            let last = ranks.last(id);
            let below_labels = rank_tops[last] + rank_heights[last] + LABEL_ROOM;
            below_labels + (2 * ending_inside[id] + 1) * BORDER_GAP
        };
        Self {
            loop_bottoms: (0..root).map(loop_bottom).collect(),
            starting_inside,
            rank_tops,
            first_tracks,
            pitches: track_counts.iter().copied().map(pitch).collect(),
            height: y,
        }
    }

    fn track(&self, channel: usize, track: usize) -> i64 {
        self.first_tracks[channel] + track as i64 * self.pitches[channel]
    }
}

/// The more tracks a channel has, the closer they lie.
fn pitch(tracks: usize) -> i64 {
    (CHANNEL_ROOM / tracks.max(1) as i64).clamp(3, TRACK_PITCH)
}

struct Pen {
    x: i64,
    points: Vec<Point>,
}

impl Pen {
    fn at(x: i64, y: i64) -> Self {
        let points = vec![point(x, y)];
        Self { x, points }
    }

    /// Goes up or down to `y`, then sideways to `x`.
    fn turn(&mut self, y: i64, x: i64) {
        self.points.extend([point(self.x, y), point(x, y)]);
        self.x = x;
    }

    fn end(mut self, y: i64) -> Vec<Point> {
        self.points.push(point(self.x, y));
        self.points
    }
}

fn pixels(length: i64) -> i32 {
    i32::try_from(length).unwrap_or(i32::MAX)
}

fn point(x: i64, y: i64) -> Point {
    let [x, y] = [x, y].map(pixels);
    Point { x, y }
}

fn rect(axis: i64, extent: Extent, y: i64, height: i64) -> Rect {
    let Point { x, y } = point(axis - extent.left, y);
    Rect::new(x, y, pixels(extent.width()), pixels(height))
}
