//! What every layout must satisfy, judged from its coordinates alone.

use crate::flow::{Edge, Graph, LoopForest};
use crate::layout::{Boxes, Layout, Point, Rect, Size};

pub fn check(graph: &Graph, loops: &LoopForest, sizes: &[Size], layout: &Layout) {
    assert_eq!(layout.nodes.len(), graph.node_count());
    assert_eq!(layout.routes.len(), graph.edges().len());
    assert_eq!(layout.loops.len(), loops.len());
    check_nodes(sizes, layout);
    check_loops(loops, layout);
    for (number, &edge) in graph.edges().iter().enumerate() {
        check_route(loops, layout, edge, number);
        for (other_number, &other) in graph.edges().iter().enumerate() {
            check_pair(layout, (edge, number), (other, other_number));
        }
    }
}

fn check_nodes(sizes: &[Size], layout: &Layout) {
    for (node, (&rect, size)) in layout.nodes.iter().zip(sizes).enumerate() {
        assert!(
            rect.width >= size.width && rect.height == size.height,
            "size of {node}"
        );
        assert!(encloses(canvas(layout), rect), "{node} is off the canvas");
        assert!(
            layout.nodes[..node]
                .iter()
                .all(|&other| !touches(rect, other)),
            "{node} overlaps"
        );
    }
}

fn check_loops(loops: &LoopForest, layout: &Layout) {
    for (id, &rect) in layout.loops.iter().enumerate() {
        assert!(
            encloses(canvas(layout), rect),
            "loop {id} is off the canvas"
        );
        for (node, &block) in layout.nodes.iter().enumerate() {
            if loops.contains(id, node) {
                assert!(
                    encloses(below_caption(rect), block),
                    "{node} is outside loop {id}"
                );
            } else {
                assert!(!touches(rect, block), "{node} is inside loop {id}");
            }
        }
        for (inner, &inner_rect) in layout.loops.iter().enumerate().skip(id + 1) {
            if loops.contains(id, loops.header(inner)) {
                assert!(
                    encloses(below_caption(rect), inner_rect),
                    "loop {inner} sticks out"
                );
            } else {
                assert!(!touches(rect, inner_rect), "loops {id} and {inner} overlap");
            }
        }
    }
}

pub fn check_boxes(boxes: &Boxes, layout: &Layout) {
    for (id, &rect) in layout.boxes.iter().enumerate() {
        for (node, &block) in layout.nodes.iter().enumerate() {
            match std::iter::successors(boxes.innermost[node], |&it| boxes.parents[it])
                .any(|it| it == id)
            {
                true => assert!(
                    encloses(below_caption(rect), block),
                    "{node} is outside box {id}"
                ),
                false => assert!(!touches(rect, block), "{node} is inside box {id}"),
            }
        }
        for &other in layout.boxes[..id].iter().chain(&layout.loops) {
            let is_nested =
                encloses(below_caption(rect), other) || encloses(below_caption(other), rect);
            assert!(is_nested || !touches(rect, other), "box {id} overlaps");
        }
    }
}

fn check_route(loops: &LoopForest, layout: &Layout, edge: Edge, number: usize) {
    let route = &layout.routes[number];
    let (source, target) = (layout.nodes[edge.from], layout.nodes[edge.to]);
    let (start, end) = (route.points[0], route.points[route.points.len() - 1]);
    assert_eq!(route.is_back, loops.is_back_edge(edge));
    assert_eq!(
        (start.y, end.y),
        (source.y + source.height, target.y),
        "{edge:?}"
    );
    assert!(
        (source.x..source.x + source.width).contains(&start.x),
        "{edge:?} starts in the air"
    );
    assert!(
        (target.x..target.x + target.width).contains(&end.x),
        "{edge:?} ends in the air"
    );
    assert!(
        route.points[1].y > start.y + 12,
        "{edge:?} turns before its label"
    );
    assert!(
        route.points[route.points.len() - 2].y < end.y,
        "{edge:?} does not arrive from above"
    );
    assert!(
        route.is_back || route.points.is_sorted_by_key(|point| point.y),
        "{edge:?} goes up"
    );

    for segment in segments(&route.points) {
        assert!(
            (segment.width == 0) != (segment.height == 0),
            "{edge:?} has {segment:?}"
        );
        assert!(
            encloses(canvas(layout), segment),
            "{edge:?} is off the canvas"
        );
        assert!(
            layout.nodes.iter().all(|&node| !enters(segment, node)),
            "{edge:?} meets a node"
        );
    }
    assert!(
        layout
            .nodes
            .iter()
            .all(|&node| !touches(label(start), node)),
        "label of {edge:?}"
    );
    for (id, &rect) in layout
        .loops
        .iter()
        .enumerate()
        .filter(|&(id, _)| loops.contains(id, edge.from))
    {
        if loops.contains(id, edge.to) {
            assert!(
                segments(&route.points)
                    .all(|segment| encloses(below_caption(rect), segment) || !route.is_back),
                "{edge:?} strays"
            );
        } else if !route.is_back {
            assert!(
                target.y > rect.y + rect.height,
                "{edge:?} exits to above the end of loop {id}"
            );
        }
    }
}

fn check_pair(
    layout: &Layout,
    (edge, number): (Edge, usize),
    (other, other_number): (Edge, usize),
) {
    let (points, other_points) = (
        &layout.routes[number].points,
        &layout.routes[other_number].points,
    );
    if edge == other {
        assert_eq!(points, other_points, "parallel edges part");
        return;
    }
    for theirs in segments(other_points) {
        assert!(
            !touches(label(points[0]), theirs),
            "{other:?} is on the label of {edge:?}"
        );
        let is_shared = segments(points).any(|ours| runs_along(ours, theirs));
        assert!(
            edge.to == other.to || !is_shared,
            "{edge:?} lies on {other:?}"
        );
    }
}

fn canvas(layout: &Layout) -> Rect {
    Rect {
        x: 0,
        y: 0,
        width: layout.size.width,
        height: layout.size.height,
    }
}

fn below_caption(rect: Rect) -> Rect {
    Rect {
        y: rect.y + 18,
        height: rect.height - 18,
        ..rect
    }
}

fn label(port: Point) -> Rect {
    Rect {
        x: port.x + 3,
        y: port.y + 2,
        width: 30,
        height: 12,
    }
}

pub fn segments(points: &[Point]) -> impl Iterator<Item = Rect> {
    points.windows(2).map(|ends| Rect {
        x: ends[0].x.min(ends[1].x),
        y: ends[0].y.min(ends[1].y),
        width: (ends[0].x - ends[1].x).abs(),
        height: (ends[0].y - ends[1].y).abs(),
    })
}

/// The size of the intersection, negative along an axis on which the two are apart.
fn common(a: Rect, b: Rect) -> (i32, i32) {
    (
        (a.x + a.width).min(b.x + b.width) - a.x.max(b.x),
        (a.y + a.height).min(b.y + b.height) - a.y.max(b.y),
    )
}

pub fn touches(a: Rect, b: Rect) -> bool {
    let (width, height) = common(a, b);
    width >= 0 && height >= 0
}

fn enters(segment: Rect, node: Rect) -> bool {
    touches(
        segment,
        Rect {
            y: node.y + 1,
            height: node.height - 2,
            ..node
        },
    )
}

fn runs_along(a: Rect, b: Rect) -> bool {
    let (width, height) = common(a, b);
    touches(a, b) && width + height > 0
}

fn encloses(outer: Rect, inner: Rect) -> bool {
    common(outer, inner) == (inner.width, inner.height)
}
