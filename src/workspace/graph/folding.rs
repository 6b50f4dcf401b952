//! Decides which blocks are drawn as one node. It folds in layers, each on the graph that the last has left:
//! inlined calls, the arms of wide switches, cold regions, and straight runs.

use super::switches::Arm;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use indexmap::IndexMap;
use itertools::Itertools;

use super::switches::Switches;
use crate::analysis::{Cfg, Counts, EdgeId};
use crate::draw::{Fold, Kind};
use crate::flow::{DepthFirst, Edge, Graph, LoopForest, cold_regions, single_entry_regions};
use crate::ir::{BlockId, ByBlock};
use crate::share::Folds;
use crate::share::excerpt::Reading;

/// A wide switch starts with its costliest arm open, and with the next ones within these bounds.
const MOST_OPEN_ARMS: usize = 3;
const MOST_OPEN_BLOCKS: usize = 16;

/// What decides the folds. Nothing here depends on the context on screen, so choosing one moves no block.
pub(crate) struct Folder<'a> {
    pub reading: &'a Reading,
    pub switches: &'a Switches,
    pub is_cold: &'a ByBlock<bool>,
    pub whole: Option<&'a Counts>,
    pub folds: &'a Folds,
    /// They must not be hidden in a stub.
    pub pointed_at: Vec<BlockId>,
    pub kept: Kept,
}

/// What stays drawn, whatever the folds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kept {
    Nothing,
    /// An edge that the whole run never took may have been taken by the baseline.
    EdgesOfBaseline,
    /// As each may have a counter.
    EdgesThatRan,
    Everything,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Group {
    pub kind: Kind,
    /// The one whose count it shows.
    pub block: BlockId,
    pub blocks: Vec<BlockId>,
    /// The inlined call that it is drawn in.
    pub call: Option<usize>,
    pub is_cold: bool,
    /// Of a run, in their order.
    pub steps: Vec<Group>,
}

#[derive(Debug, Clone)]
pub(crate) struct Folded {
    pub groups: Vec<Group>,
    pub graph: Graph,
    /// For each of the graph's edges, the function's that it stands for.
    pub edges: Vec<Vec<EdgeId>>,
    /// The targets of the arms that are open.
    pub open_arms: BTreeSet<BlockId>,
}

impl Folded {
    /// Makes one group of each leader and its followers. An edge inside a group goes, unless it `stays`.
    fn merge(
        self,
        leaders: &[usize],
        stays: impl Fn(Edge) -> bool,
        make: impl Fn(usize, Vec<(usize, Group)>) -> Group,
    ) -> Self {
        let mut members: IndexMap<usize, Vec<(usize, Group)>> = IndexMap::new();
        for (node, group) in self.groups.into_iter().enumerate() {
            members
                .entry(leaders[node])
                .or_default()
                .push((node, group));
        }
        let mut edges = Vec::new();
        let successors = members.iter().map(|(&leader, own)| {
            let mut links: IndexMap<usize, Vec<EdgeId>> = IndexMap::new();
            for link in own.iter().flat_map(|it| self.graph.outgoing(it.0)) {
                let edge = self.graph.edges()[link];
                if leaders[edge.to] != leader || own.len() == 1 || stays(edge) {
                    links
                        .entry(members.get_index_of(&leaders[edge.to]).unwrap_or(0))
                        .or_default()
                        .extend(&self.edges[link]);
                }
            }
            let (targets, links): (Vec<_>, Vec<_>) = links.into_iter().unzip();
            edges.extend(links);
            targets
        });
        let graph = Graph::new(successors);
        let groups = members
            .into_iter()
            .map(|(leader, own)| make(leader, own))
            .collect();
        Self {
            groups,
            graph,
            edges,
            ..self
        }
    }
}

/// The leader's group as a fold of all the members' blocks.
fn united(leader: usize, members: &[(usize, Group)], fold: impl FnOnce(BlockId) -> Fold) -> Group {
    let (_, first) = members
        .iter()
        .find(|it| it.0 == leader)
        .unwrap_or(&members[0]);
    Group {
        kind: Kind::Folded(fold(first.block)),
        blocks: members
            .iter()
            .flat_map(|it| &it.1.blocks)
            .copied()
            .collect(),
        is_cold: members.iter().all(|it| it.1.is_cold),
        steps: Vec::new(),
        ..*first
    }
}

impl Folder<'_> {
    pub fn fold(&self, graph: &Cfg) -> Folded {
        let group = |block| Group {
            kind: Kind::Block,
            block,
            blocks: vec![block],
            call: self.reading.call(block),
            is_cold: self.is_cold[block],
            steps: Vec::new(),
        };
        let mut folded = Folded {
            groups: graph.blocks().map(group).collect(),
            graph: graph.0.clone(),
            edges: graph.edges().map(|it| vec![it]).collect(),
            open_arms: BTreeSet::new(),
        };
        match self.kept {
            Kept::Everything => folded,
            Kept::EdgesThatRan => self.fold_cold(folded),
            Kept::Nothing | Kept::EdgesOfBaseline => {
                folded = self.fold_cold(self.fold_arms(self.fold_calls(folded)));
                // The side exits of one run can now share a stub.
                self.fold_cold(self.fold_runs(folded))
            }
        }
    }

    fn fold_calls(&self, folded: Folded) -> Folded {
        let reading = self.reading;
        let cold = self.pointed_at.iter().filter(|&&it| self.is_cold[it]);
        let held_open = BTreeSet::from_iter(cold.flat_map(|&it| reading.outward(reading.call(it))));
        let is_shut = |&call: &usize| {
            !self.folds.is_open(
                Fold::Call(call),
                self.folds.all_open || !reading.calls[call].is_foreign || held_open.contains(&call),
            )
        };
        let calls = Vec::from_iter(
            folded
                .groups
                .iter()
                .map(|it| reading.outward(it.call).filter(is_shut).last()),
        );
        let entries = single_entry_regions(&folded.graph, &LoopForest::new(&folded.graph), &calls);
        let leaders = Vec::from_iter(
            entries
                .iter()
                .zip(0..)
                .map(|(entry, node)| entry.unwrap_or(node)),
        );
        folded.merge(
            &leaders,
            |_| false,
            |leader, mut members| match calls[leader] {
                Some(call) if members.iter().any(|it| !it.1.is_cold) || members.len() > 1 => {
                    Group {
                        call: reading.calls[call].parent,
                        ..united(leader, &members, |_| Fold::Call(call))
                    }
                }
                _ => members.swap_remove(0).1,
            },
        )
    }

    /// An empty arm may lead to a block that other arms have run.
    pub fn was_taken(&self, arm: &Arm) -> bool {
        let whole = self
            .whole
            .filter(|it| self.kept == Kept::Nothing && !it.never_ran(BlockId::ENTRY));
        !self.is_cold[arm.target]
            && !whole
                .and_then(|it| it.edge(arm.edge))
                .is_some_and(|it| it.is_zero())
    }

    /// Whatever only closed arms lead to becomes one stub below its switch.
    fn fold_arms(&self, mut folded: Folded) -> Folded {
        let mut closed: BTreeMap<EdgeId, BlockId> = BTreeMap::new();
        for group in folded
            .groups
            .iter_mut()
            .filter(|it| it.kind == Kind::Block && !it.is_cold)
        {
            let arms = self
                .switches
                .arms
                .get(&group.block)
                .map_or(&[][..], Vec::as_slice);
            let mut blocks = 0;
            for (rank, arm) in arms.iter().enumerate() {
                (group.kind, blocks) = (Kind::Switch, blocks + arm.size);
                let has_room = rank == 0 || rank < MOST_OPEN_ARMS && blocks <= MOST_OPEN_BLOCKS;
                match self
                    .folds
                    .is_open(Fold::Arm(arm.target), has_room && self.was_taken(arm))
                {
                    true => _ = folded.open_arms.insert(arm.target),
                    false => _ = closed.insert(arm.edge, arm.target),
                }
            }
        }
        if closed.is_empty() {
            return folded;
        }
        let (graph, links) = (&folded.graph, &folded.edges);
        let mut ways = ways_in(graph, |link| {
            links[link].iter().all(|it| closed.contains_key(it))
        });
        let is_pointed_at =
            |group: &Group| self.pointed_at.iter().any(|it| group.blocks.contains(it));
        for node in folded.groups.iter().positions(is_pointed_at) {
            let way_back = std::iter::successors(ways[node].last_link, |&it| {
                ways[graph.edges()[it].from].last_link
            });
            folded.open_arms.extend(
                way_back
                    .flat_map(|it| &links[it])
                    .filter_map(|it| closed.remove(it)),
            );
        }
        ways = ways_in(graph, |link| {
            links[link].iter().all(|it| closed.contains_key(it))
        });
        let mut firsts = BTreeMap::new();
        let leaders = Vec::from_iter(ways.iter().zip(0..).map(|(way, node)| {
            way.switch
                .map_or(node, |it| *firsts.entry(it).or_insert(node))
        }));
        let switches = Vec::from_iter(ways.iter().map(|way| {
            way.switch
                .map(|it| (folded.groups[it].block, folded.groups[it].call))
        }));
        folded.merge(
            &leaders,
            |_| false,
            |leader, mut members| match switches[leader] {
                Some((switch, call)) => Group {
                    call,
                    is_cold: false,
                    ..united(leader, &members, |_| Fold::Arms(switch))
                },
                None => members.swap_remove(0).1,
            },
        )
    }

    fn fold_cold(&self, mut folded: Folded) -> Folded {
        let is_opened = |it: &BlockId| self.folds.open.contains(it) || self.pointed_at.contains(it);
        let is_cold = Vec::from_iter(
            folded
                .groups
                .iter()
                .map(|it| it.is_cold && !self.folds.all_open),
        );
        let mut leaders = cold_regions(&folded.graph, &is_cold);
        let open = BTreeSet::from_iter(
            folded
                .groups
                .iter()
                .zip(&leaders)
                .filter(|it| it.0.blocks.iter().any(is_opened))
                .map(|it| *it.1),
        );
        for (node, leader) in leaders
            .iter_mut()
            .enumerate()
            .filter(|it| open.contains(it.1))
        {
            (*leader, folded.groups[node].is_cold) = (node, false);
        }
        folded.merge(
            &leaders,
            |_| false,
            |leader, mut members| match members.len() {
                1 => members.swap_remove(0).1,
                _ => united(leader, &members, Fold::Cold),
            },
        )
    }

    fn fold_runs(&self, folded: Folded) -> Folded {
        let Some(whole) = self.whole.filter(|it| !it.never_ran(BlockId::ENTRY)) else {
            return folded;
        };
        let (graph, groups) = (&folded.graph, &folded.groups);
        let is_idle = |link: usize| {
            let never_taken = folded.edges[link]
                .iter()
                .all(|&it| whole.edge(it).is_some_and(|it| it.is_zero()));
            groups[graph.edges()[link].to].is_cold || never_taken && self.kept == Kept::Nothing
        };
        let can_run = |it: &Group| {
            matches!(it.kind, Kind::Block | Kind::Folded(Fold::Call(_)))
                && !self.is_cold[it.block]
                && whole.blocks[it.block].is_some()
        };
        let order = DepthFirst::new(graph).reverse_postorder;
        let (mut leaders, mut ranks) = (Vec::from_iter(0..groups.len()), vec![0; groups.len()]);
        for (rank, &node) in order.iter().enumerate() {
            ranks[node] = rank;
            let Ok(next) = graph
                .outgoing(node)
                .filter(|&it| !is_idle(it))
                .map(|it| graph.edges()[it].to)
                .exactly_one()
            else {
                continue;
            };
            let (leader, [first, second]) = (leaders[node], [&groups[node], &groups[next]]);
            // Such as the growing of a vector that always had room.
            let is_detour = |it: usize| {
                groups[it].is_cold && graph.predecessors(it).all(|from| leaders[from] == leader)
            };
            let others =
                Vec::from_iter(graph.predecessors(next).filter(|&it| leaders[it] != leader));
            if can_run(first)
                && can_run(second)
                && first.call == second.call
                && next != 0
                && leaders[next] != leader
                && whole.block(first.block) == whole.block(second.block)
                && others.iter().all(|&it| is_detour(it))
            {
                others
                    .into_iter()
                    .chain([next])
                    .for_each(|it| leaders[it] = leader);
            }
        }
        let is_open = |leader: usize| {
            self.folds
                .is_open(Fold::Run(groups[leader].block), self.folds.all_open)
        };
        let leaders = Vec::from_iter(
            leaders
                .iter()
                .zip(0..)
                .map(|(&it, node)| if is_open(it) { node } else { it }),
        );
        let closes_loop = |edge: Edge| edge.to == leaders[edge.from];
        folded.merge(&leaders, closes_loop, |leader, mut members| {
            if members.len() == 1 {
                return members.swap_remove(0).1;
            }
            let run = united(leader, &members, Fold::Run);
            members.sort_by_key(|it| ranks[it.0]);
            let steps = Vec::from_iter(members.into_iter().map(|it| it.1).filter(|it| !it.is_cold));
            // Its branch is in its last block.
            Group {
                block: steps.last().map_or(run.block, |it| it.block),
                steps,
                ..run
            }
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Way {
    /// The switch whose closed arm is needed to reach the node.
    switch: Option<usize>,
    last_link: Option<usize>,
}

/// How each node is reached from the entry, by open links wherever that can be done.
fn ways_in(graph: &Graph, is_closed: impl Fn(usize) -> bool) -> Vec<Way> {
    let mut ways = vec![None; graph.node_count()];
    let mut pending = VecDeque::from([(0, Way::default())]);
    while let Some((node, way)) = pending.pop_front() {
        if ways[node].is_none() {
            ways[node] = Some(way);
            for link in graph.outgoing(node) {
                let (to, last_link) = (graph.edges()[link].to, Some(link));
                match is_closed(link) {
                    true => pending.push_back((
                        to,
                        Way {
                            switch: way.switch.or(Some(node)),
                            last_link,
                        },
                    )),
                    false => pending.push_front((to, Way { last_link, ..way })),
                }
            }
        }
    }
    ways.into_iter().map(Option::unwrap_or_default).collect()
}
