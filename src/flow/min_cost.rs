//! Minimum-cost maximum flow by successive shortest paths, which spreads flow evenly over paths of
//! equal cost. Many flows have the least cost; this finds the one that LLVM's `MinCostMaxFlow` does.

use std::collections::VecDeque;
use std::mem::replace;

use super::effort::{Effort, TooTangled};

/// As a capacity and as a distance.
pub const UNBOUNDED: i64 = 1 << 50;
/// How often one search may come back to a node that led nowhere.
const MOST_VISITS: u8 = 10;
/// The most that a processor's cache holds.
const MOST_CACHED_ARCS: usize = 100_000;

/// Arcs come in pairs, so the reverse of arc `n` is arc `n ^ 1`.
#[derive(Clone, Copy)]
struct Arc {
    to: usize,
    cost: i64,
    capacity: i64,
    flow: i64,
}

impl Arc {
    fn room(self) -> i64 {
        self.capacity - self.flow
    }
}

pub struct Network {
    arcs: Vec<Arc>,
    /// By node.
    outgoing: Vec<Vec<usize>>,
    source: usize,
    sink: usize,
}

/// By node: its distance from the source, and the last arc on the way.
type ShortestPaths = Vec<(i64, usize)>;

impl Network {
    pub fn new(nodes: usize, source: usize, sink: usize) -> Self {
        Self {
            arcs: Vec::new(),
            outgoing: vec![Vec::new(); nodes],
            source,
            sink,
        }
    }

    /// The cost must not be negative. The order of the arcs decides among equal flows.
    pub fn add_arc(&mut self, [from, to]: [usize; 2], capacity: i64, cost: i64) -> usize {
        for (from, to, capacity, cost) in [(from, to, capacity, cost), (to, from, 0, -cost)] {
            self.outgoing[from].push(self.arcs.len());
            self.arcs.push(Arc {
                to,
                cost,
                capacity,
                flow: 0,
            });
        }
        self.arcs.len() - 2
    }

    pub fn flow(&self, arc: usize) -> i64 {
        self.arcs[arc].flow
    }

    /// So many steps of this work take as long as one of the others that [`Effort`] bounds.
    fn steps_per_effort(&self) -> usize {
        if self.arcs.len() > MOST_CACHED_ARCS {
            2
        } else {
            32
        }
    }

    pub fn solve(&mut self, effort: &Effort) -> Result<(), TooTangled> {
        let sweep = self.arcs.len() / self.steps_per_effort() + 1;
        while let Some(paths) = self.shortest_paths(effort)? {
            let path = self.path_to_sink(&paths);
            let room = |it: &Self| {
                path.iter()
                    .fold(UNBOUNDED, |room, &arc| room.min(it.arcs[arc].room()))
            };
            while let capacity @ 1.. = room(self) {
                effort.spend(sweep)?;
                if !self.spread(&self.shortest_dag(&paths, (capacity / 2).max(1))) {
                    let capacity = room(self);
                    path.iter().for_each(|&arc| self.push(arc, capacity));
                }
            }
        }
        Ok(())
    }

    fn push(&mut self, arc: usize, amount: i64) {
        self.arcs[arc].flow += amount;
        self.arcs[arc ^ 1].flow -= amount;
    }

    /// Bellman and Ford's algorithm, with a queue. `None` if the sink is out of reach.
    fn shortest_paths(&self, effort: &Effort) -> Result<Option<ShortestPaths>, TooTangled> {
        let mut paths = vec![(UNBOUNDED, 0); self.outgoing.len()];
        let (mut queue, mut is_queued) = (VecDeque::from([self.source]), vec![false; paths.len()]);
        let mut steps = paths.len();
        paths[self.source].0 = 0;
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            if paths[node].0 > paths[self.sink].0 {
                continue;
            }
            for &number in &self.outgoing[node] {
                let arc = self.arcs[number];
                let distance = paths[node].0 + arc.cost;
                if arc.room() > 0 && distance < paths[arc.to].0 {
                    paths[arc.to] = (distance, number);
                    if !replace(&mut is_queued[arc.to], true) {
                        queue.push_back(arc.to);
                    }
                }
            }
            steps += self.outgoing[node].len();
            effort.spend(steps / self.steps_per_effort())?;
            steps %= self.steps_per_effort();
        }
        Ok((paths[self.sink].0 < UNBOUNDED).then_some(paths))
    }

    fn path_to_sink(&self, paths: &ShortestPaths) -> Vec<usize> {
        let (mut path, mut node) = (Vec::new(), self.sink);
        while node != self.source {
            path.push(paths[node].1);
            node = self.arcs[paths[node].1 ^ 1].to;
        }
        path
    }

    /// The shortest paths whose arcs all have `least` room, without their cycles: each node in
    /// topological order, with its arcs.
    fn shortest_dag(&self, paths: &ShortestPaths, least: i64) -> Vec<(usize, Vec<usize>)> {
        #[derive(Clone, Copy, Default)]
        struct Mark {
            visits: u8,
            is_found: bool,
            reaches_sink: bool,
            /// From 1, in postorder.
            finish: usize,
        }
        let is_short = |from: usize, arc: Arc| {
            from != self.sink
                && arc.to != self.source
                && arc.room() >= least
                && paths[arc.to].0 == paths[from].0 + arc.cost
                && paths[arc.to].0.max(paths[from].0) <= paths[self.sink].0
        };
        let (mut marks, mut postorder) = (vec![Mark::default(); paths.len()], Vec::new());
        (marks[self.sink].reaches_sink, marks[self.source].is_found) = (true, true);
        let mut stack = vec![(self.source, self.outgoing[self.source].iter())];
        while let Some((node, arcs)) = stack.last_mut() {
            let node = *node;
            if let Some(arc) = arcs.map(|&it| self.arcs[it]).find(|&it| is_short(node, it)) {
                let next = &mut marks[arc.to];
                if !next.is_found && next.visits < MOST_VISITS {
                    (next.is_found, next.visits) = (true, next.visits + 1);
                    stack.push((arc.to, self.outgoing[arc.to].iter()));
                } else if next.finish > 0 {
                    marks[node].reaches_sink = true;
                }
                continue;
            }
            stack.pop();
            marks[node].is_found = marks[node].reaches_sink;
            if marks[node].reaches_sink {
                postorder.push(node);
                marks[node].finish = postorder.len();
                stack
                    .last()
                    .into_iter()
                    .for_each(|it| marks[it.0].reaches_sink = true);
            }
        }
        let with_arcs = |&node: &usize| {
            let leads_on = |arc: Arc| (1..marks[node].finish).contains(&marks[arc.to].finish);
            let arcs = self.outgoing[node].iter().copied();
            let arcs = arcs.filter(|&it| is_short(node, self.arcs[it]) && leads_on(self.arcs[it]));
            (node, arcs.collect())
        };
        postorder.iter().rev().map(with_arcs).collect()
    }

    /// The most that fits, if each node splits its flow evenly.
    fn even_capacity(&self, dag: &[(usize, Vec<usize>)]) -> i64 {
        let (mut shares, mut most) = (vec![0.0; self.outgoing.len()], UNBOUNDED);
        shares[self.source] = 1.0;
        for (node, arcs) in dag {
            let share = shares[*node] / arcs.len() as f64;
            for arc in arcs.iter().map(|&it| self.arcs[it]) {
                shares[arc.to] += share;
                if arc.capacity != UNBOUNDED {
                    most = most.min((arc.room() as f64 / share) as i64);
                }
            }
        }
        most
    }

    /// Whether that filled an arc.
    fn spread(&mut self, dag: &[(usize, Vec<usize>)]) -> bool {
        let (mut held, mut sent) = (vec![0; self.outgoing.len()], Vec::new());
        held[self.source] = self.even_capacity(dag);
        for (node, arcs) in dag {
            let share = held[*node]
                .cast_unsigned()
                .div_ceil(arcs.len().max(1) as u64) as i64;
            for &number in arcs {
                let amount = held[*node].min(share).min(self.arcs[number].room());
                held[*node] -= amount;
                held[self.arcs[number].to] += amount;
                sent.push((*node, number, amount));
            }
        }
        // Rounding leaves some flow short of the sink, and that goes back the way that it came.
        held[self.sink] = 0;
        for group in sent.chunk_by_mut(|a, b| a.0 == b.0).rev() {
            for (node, number, amount) in group {
                let excess = &mut held[self.arcs[*number].to];
                let back = (*amount).min(*excess);
                *excess -= back;
                *amount -= back;
                held[*node] += back;
            }
        }
        let mut has_filled = false;
        for (_, number, amount) in sent {
            self.push(number, amount);
            has_filled |= amount > 0 && self.arcs[number].room() == 0;
        }
        has_filled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flow_fills_the_cheap_path_and_splits_evenly_over_equal_ones() {
        let mut network = Network::new(6, 0, 5);
        network.add_arc([0, 1], 100, 0);
        let arms = [(2, 20, 1), (3, UNBOUNDED, 5), (4, UNBOUNDED, 5)].map(|(node, room, cost)| {
            network.add_arc([node, 5], UNBOUNDED, 0);
            network.add_arc([1, node], room, cost)
        });
        network.solve(&Effort::default()).unwrap();
        assert_eq!(arms.map(|it| network.flow(it)), [20, 40, 40]);
    }
}
