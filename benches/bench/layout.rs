//! The layout of the corpus's largest functions, beside Graphviz's.

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;
use std::time::Duration;

use irheat::Query;
use irheat::internals::flow::{Graph, LoopForest};
use irheat::internals::layout::{Boxes, Layout, Size, lay_out};
use irheat::internals::workspace::{self, GraphFormat};
use serde_json::Value;

use crate::corpus::{self, Case};
use crate::measure::{command, in_turns, run, timed};
use crate::table::Line;

/// About as the page draws one.
const BLOCK: Size = Size {
    width: 176,
    height: 46,
};
const POINTS_PER_INCH: f64 = 72.0;

pub struct Function {
    pub graph: Graph,
    /// By edge.
    pub weights: Vec<u64>,
}

impl Function {
    /// Finding the loops counts as part of the work.
    pub fn lay_out(&self) -> (Layout, Duration) {
        let Self { graph, weights } = self;
        let sizes = vec![BLOCK; graph.node_count()];
        timed(|| {
            lay_out(
                graph,
                &LoopForest::new(graph),
                &Boxes::default(),
                &sizes,
                weights,
            )
        })
    }

    /// From what `irheat cfg --format json` prints.
    fn from_json(json: &str) -> Self {
        let json: Value = serde_json::from_str(json).unwrap();
        let mut successors = vec![Vec::new(); json["blocks"].as_array().unwrap().len()];
        let mut weights = Vec::new();
        for edge in json["edges"].as_array().unwrap() {
            let [from, to] = ["from", "to"].map(|end| edge[end].as_u64().unwrap() as usize);
            successors[from].push(to);
            weights.push(edge["count"].as_u64().unwrap_or(0));
        }
        let graph = Graph::new(successors);
        Self { graph, weights }
    }

    /// With no labels, so that Graphviz measures no text.
    fn to_dot(&self) -> String {
        let [width, height] = [BLOCK.width, BLOCK.height].map(|it| f64::from(it) / POINTS_PER_INCH);
        let mut text = format!(
            "digraph {{ node [shape=box, label=\"\", fixedsize=true, width={width}, height={height}]\n"
        );
        for node in 0..self.graph.node_count() {
            writeln!(text, "{node}").unwrap();
        }
        for edge in self.graph.edges() {
            writeln!(text, "{} -> {}", edge.from, edge.to).unwrap();
        }
        text + "}"
    }
}

pub fn lines() -> Vec<Line> {
    let functions = corpus::cases().into_iter().flat_map(large_functions);
    functions.map(|(name, it)| compare(&name, &it)).collect()
}

fn large_functions(case: Case) -> Vec<(String, Function)> {
    let workspace = case.workspace();
    let functions = workspace.counts(&Query::new()).unwrap().into_iter();
    let large = functions.filter(|function| function.blocks.len() > 400);
    large
        .map(|function| {
            let query = Query::new().function(function.guid);
            let json = workspace::draw_graph(&workspace, &query, GraphFormat::Json, false).unwrap();
            (function.short_name, Function::from_json(&json))
        })
        .collect()
}

fn compare(name: &str, function: &Function) -> Line {
    let folder = tempfile::tempdir().unwrap();
    let [graph, empty] = ["graph.dot", "empty.dot"].map(|name| folder.path().join(name));
    fs::write(&graph, function.to_dot()).unwrap();
    fs::write(&empty, "digraph { 0 }").unwrap();
    let dot = |file| timed(|| run(&mut command("dot", &[&"-Tplain", file])));
    let [ours, theirs, start_up] = in_turns([
        &(|| function.lay_out().1) as &dyn Fn() -> Duration,
        &|| dot(&graph).1,
        &|| dot(&empty).1,
    ]);
    let work = format!("Layout of `{name}`, {} blocks", function.graph.node_count());
    let mut line = Line::race(work, "dot", 20.0, [ours, theirs.saturating_sub(start_up)]);
    let ours = Drawing::of_layout(&function.lay_out().0);
    let theirs = Drawing::of_plain(&dot(&graph).0);
    line.measured += &format!(
        "; {} crossings against {}; {:.0} megapixels against {:.0}",
        ours.crossings(),
        theirs.crossings(),
        ours.area / 1e6,
        theirs.area / 1e6
    );
    line.measured += &format!(", {:.2} times", ours.area / theirs.area);
    line
}

type Point = [f64; 2];

#[derive(Default)]
struct Drawing {
    area: f64,
    edges: Vec<Vec<Point>>,
}

impl Drawing {
    fn of_layout(layout: &Layout) -> Self {
        let edges = layout.routes.iter().map(|route| {
            let points = route.points.iter();
            points.map(|it| [it.x.into(), it.y.into()]).collect()
        });
        Self {
            area: f64::from(layout.size.width) * f64::from(layout.size.height),
            edges: edges.collect(),
        }
    }

    /// From what `dot -Tplain` prints.
    fn of_plain(text: &str) -> Self {
        let pixels = |inches: &str| inches.parse::<f64>().unwrap() * POINTS_PER_INCH;
        let mut drawing = Self::default();
        for line in text.replace("\\\n", "").lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["graph", _scale, width, height] => drawing.area = pixels(width) * pixels(height),
                [
                    "edge",
                    _from,
                    _to,
                    _count,
                    ref numbers @ ..,
                    _style,
                    _colour,
                ] => {
                    let controls = numbers.chunks(2).map(|it| [pixels(it[0]), pixels(it[1])]);
                    drawing.edges.push(polyline(&controls.collect::<Vec<_>>()));
                }
                _ => {}
            }
        }
        drawing
    }

    /// The pixels at which lines cross. Edges that share a line cross another once.
    fn crossings(&self) -> usize {
        let segments = self.edges.iter().flat_map(|points| points.windows(2));
        let segments: Vec<[Point; 2]> = segments.map(|ends| [ends[0], ends[1]]).collect();
        let mut pixels = HashSet::new();
        for (position, &one) in segments.iter().enumerate() {
            let others = segments[..position].iter();
            let points = others.filter_map(|&other| crossing(one, other));
            pixels.extend(points.map(|point| point.map(|it| it.round() as i64)));
        }
        pixels.len()
    }
}

/// Follows a chain of cubic Bézier curves.
fn polyline(controls: &[Point]) -> Vec<Point> {
    const STEPS: u8 = 8;
    let mut points = vec![controls[0]];
    for curve in controls.windows(4).step_by(3) {
        points.extend((1..=STEPS).map(|step| {
            let t = f64::from(step) / f64::from(STEPS);
            let s = 1.0 - t;
            let weights = [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t];
            [0, 1].map(|axis| curve.iter().zip(weights).map(|(it, w)| it[axis] * w).sum())
        }));
    }
    points
}

/// `None` for segments that only touch or overlap.
fn crossing([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<Point> {
    let side = |from: Point, to: Point, point: Point| {
        (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
    };
    let (at_a, at_b) = (side(c, d, a), side(c, d, b));
    (at_a * at_b < 0.0 && side(a, b, c) * side(a, b, d) < 0.0)
        .then(|| [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * at_a / (at_a - at_b)))
}
