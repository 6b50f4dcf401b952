//! The equations within one counter set: flow is conserved from call to call, and from block to block.

use std::collections::BTreeMap;

use cranelift_entity::EntityRef;

use super::calls::{Behaviour, Call};
use super::graph::Dispatch;
use super::model::{
    ABANDONED, CLONED, Member, Model, Passage, Point, PromotingLoop, UNWOUND, WAYS,
};
use super::promotion::promoting_loops;
use super::results::{Suspension, suspension, zero_edge};
use crate::analysis::model::{CounterSet, Counts, Disruption, EdgeId, FunctionCfg};
use crate::flow::{Interval, Variable};
use crate::ir::{BlockId, Body, ByBlock, Callee, Kind, Module, Terminator};

pub(super) struct Within<'a, 'b> {
    pub model: &'b mut Model<'a>,
    pub module: &'a Module,
    pub body: &'a Body,
    pub cfg: &'a FunctionCfg,
    pub solved: Counts,
    pub member: Member,
    pub sums: Sums,
    /// By node of the graph that the counters sit on.
    nodes: Vec<Variable>,
    loop_of: Vec<Option<usize>>,
    /// Each call's instruction, and how often control went on from it.
    segments: ByBlock<Vec<(usize, Variable)>>,
}

/// The terms of the equation that spans the function.
#[derive(Default)]
pub(super) struct Sums {
    /// By callee, and by whether the calls are `invoke`s.
    pub calls: BTreeMap<(CounterSet, bool), Vec<Passage>>,
    /// By way. An exception from an `invoke` takes an edge, and is not among these.
    pub uncounted: [Vec<Variable>; 3],
    pub started: [Vec<Variable>; 3],
    pub from_any_target: [Vec<Variable>; 3],
    pub caught_jumps: Vec<Variable>,
    pub returns: Vec<Variable>,
    pub suspensions: Vec<Variable>,
    /// Where a coroutine stopped with no effect on its callers.
    pub stops: Vec<Variable>,
}

impl Model<'_> {
    /// Adds the next of its counter sets.
    #[inline(never)]
    pub fn add_member(&mut self, counter_set: CounterSet) -> Option<()> {
        let graph = self.graph;
        let (id, cfg) = graph.fitted(counter_set)?;
        let (definition, body) = graph.program.functions[id].code()?;
        let counted = cfg.counted_graph();
        let may_promote = matches!(counter_set, CounterSet::Classic(_))
            && !definition.module.counter_guarantees().is_unpromoted;
        let mut within = Within {
            module: &definition.module,
            body,
            cfg,
            solved: graph.solved(counter_set)?,
            member: Member::default(),
            sums: Sums::default(),
            nodes: Vec::from_iter((0..counted.node_count()).map(|_| self.system.unknown())),
            loop_of: match may_promote {
                true => promoting_loops(counted),
                false => Default::default(),
            },
            segments: vec![Vec::new(); body.blocks.len()].into(),
            model: self,
        };
        let counters = counter_set.counters(&graph.program.profile);
        // Known counters first, as they settle most equations when those are made.
        if !cfg.is_late {
            within.add_counters(counters);
        }
        within.add_edges();
        within.add_blocks(&graph.index.calls(id), &graph.dispatches(counter_set));
        if cfg.is_late {
            within.add_counters(counters);
        }
        within.finish();
        Some(())
    }
}

impl Within<'_, '_> {
    pub fn promoting_loop(&mut self, node: usize) -> Option<&mut PromotingLoop> {
        let (id, loops) = ((*self.loop_of.get(node)?)?, &mut self.member.loops);
        loops.resize_with(loops.len().max(id + 1), PromotingLoop::default);
        loops.get_mut(id)
    }

    pub fn add_point(&mut self, at: (BlockId, usize), disruption: Disruption, times: Variable) {
        let (position, (block, instruction)) = (self.member.points.len(), at);
        if !self.model.may_be_nonzero(times) {
            return;
        }
        self.member.points.push(Point {
            block,
            instruction,
            disruption,
            times,
        });
        if let Some(promoting) = self.promoting_loop(self.cfg.node_of(block)) {
            promoting.points.push(position);
        }
    }

    /// How often an instruction was reached.
    fn segment(&self, block: BlockId, instruction: usize) -> Variable {
        let segments = &self.segments[block];
        let passed = &segments[..segments.partition_point(|it| it.0 < instruction)];
        passed.last().map_or(self.member.blocks[block], |it| it.1)
    }

    fn add_counters(&mut self, counters: &[u64]) {
        for (index, nodes) in self.cfg.counters() {
            let recorded = counters.get(*index).copied().unwrap_or(0);
            let may_be_lost = self.model.hypothesis.has_losses
                && self.loop_of.get(nodes[0]).is_some_and(Option::is_some);
            let value = self.model.system.variable(match may_be_lost {
                true => Interval::at_least(recorded),
                false => Interval::exactly(recorded),
            });
            if let Some(promoting) = self.promoting_loop(nodes[0]) {
                promoting.counters.push((value, recorded));
            }
            let place = |&node: &usize| match self.cfg.is_late {
                true => self.segment(
                    BlockId::new(node),
                    self.increment(BlockId::new(node), *index),
                ),
                false => self.nodes[node],
            };
            let places = Vec::from_iter(nodes.iter().map(place));
            self.model.system.equate(&[value], &places);
        }
    }

    /// The optimiser may have merged a counter's block with one that makes a call.
    fn increment(&self, block: BlockId, index: usize) -> usize {
        let mut instructions = self.body.blocks[block].instructions.clone();
        let found = instructions.find(|&it| {
            matches!(self.body.instructions[it].kind, Kind::Increment(marker)
                if marker.is_own && marker.index == Some(index as u32))
        });
        found.unwrap_or(0)
    }

    fn add_edges(&mut self) {
        let (cfg, system) = (self.cfg, &mut self.model.system);
        let counted = cfg.counted_graph();
        let mut edges = vec![Variable::ZERO; counted.edges().len()];
        for (node, &count) in self.nodes.iter().enumerate().skip(1) {
            match counted.incoming(node) {
                &[only] => edges[only] = count,
                several => {
                    several
                        .iter()
                        .for_each(|&edge| edges[edge] = system.unknown());
                    system.equate(
                        &[count],
                        &Vec::from_iter(several.iter().map(|&it| edges[it])),
                    );
                }
            }
        }
        let mut is_added = vec![true; counted.node_count()];
        for block in self.body.blocks.keys() {
            is_added[cfg.node_of(block)] = false;
            self.member.blocks.push(self.nodes[cfg.node_of(block)]);
        }
        for node in (0..counted.node_count()).filter(|&it| is_added[it]) {
            system.equate(&[self.nodes[node]], &edges[counted.outgoing(node)]);
        }
        let parts = |edge| cfg.parts_of(edge).map(|it| edges[it]);
        self.member.edges = cfg.graph.edges().map(|it| system.sum(parts(it))).collect();
    }

    fn add_blocks(&mut self, calls: &[Call], dispatches: &[Dispatch]) {
        let mut calls = calls.iter().zip(dispatches).peekable();
        for position in self.body.blocks.keys() {
            let mut count = self.member.blocks[position];
            let (mut unwound, mut transfers) = (Variable::ZERO, false);
            if self.model.leaves_anywhere() {
                count = self.interrupt(position, count);
            }
            while let Some((call, dispatch)) = calls.next_if(|it| it.0.block == position) {
                (count, unwound) = self.add_call(call, dispatch, count);
                self.segments[position].push((call.instruction, count));
                transfers |= call.behaviour == Behaviour::TransfersCoroutine;
            }
            match suspension(self.module, self.body, &self.cfg.graph, position) {
                Some(suspension) => self.suspend(position, &suspension, count, transfers),
                None => self.terminate(position, count, unwound),
            }
        }
        for (position, select) in self.cfg.selects.iter().enumerate() {
            let count = self.segment(select.block, select.instruction);
            self.member.selects.push(count);
            if let Some(promoting) = self.promoting_loop(self.cfg.node_of(select.block)) {
                promoting.selects.push(position);
            }
        }
    }

    /// `unwound` is how often its last call threw.
    fn terminate(&mut self, position: BlockId, count: Variable, unwound: Variable) {
        let block = &self.body.blocks[position];
        let edges =
            Vec::from_iter((self.cfg.graph.outgoing(position)).map(|it| self.member.edges[it]));
        let system = &mut self.model.system;
        match (block.terminator, &edges[..]) {
            (Terminator::Invoke, &[normal, unwind]) => {
                system.equate(&[normal], &[count]);
                system.equate(&[unwind], &[unwound]);
            }
            (Terminator::CatchSwitch, _) => {
                let uncaught = system.unknown();
                system.equate(&[count], &[&edges[..], &[uncaught]].concat());
                self.resume(uncaught);
            }
            (Terminator::Other, []) => match self.module.opcode(self.body.terminator_of(block)) {
                "ret" => self.sums.returns.push(count),
                _ => self.resume(count),
            },
            _ => system.equate(&[count], &edges),
        }
    }

    fn resume(&mut self, count: Variable) {
        self.sums.uncounted[UNWOUND].push(count);
        self.model.terms.resumes.push(count);
    }

    /// A coroutine takes the edge to its caller each time, and another when it is taken up again.
    fn suspend(
        &mut self,
        position: BlockId,
        suspension: &Suspension,
        count: Variable,
        transfers: bool,
    ) {
        self.member.is_coroutine = true;
        let at = (position, self.body.blocks[position].instructions.end - 1);
        let forgotten = self.model.unknown_if(self.model.hypothesis.has_losses);
        let skipped = self.model.unknown_if(transfers);
        let resumed = self.model.unknown_if(!suspension.is_final);
        let system = &mut self.model.system;
        let [suspended, destroyed] = [system.unknown(), system.unknown()];
        system.equate(&[count], &[resumed, destroyed, forgotten]);
        system.equate(&[count], &[suspended, skipped]);
        let ways = std::iter::zip(suspension.edges, [suspended, resumed, destroyed]);
        for edge in self.cfg.graph.outgoing(position) {
            let along = Vec::from_iter(ways.clone().filter(|it| it.0 == edge).map(|it| it.1));
            system.equate(&[self.member.edges[edge]], &along);
        }
        self.sums.suspensions.push(suspended);
        self.sums.stops.push(forgotten);
        self.model.terms.destructions.push(destroyed);
        self.add_point(at, Disruption::NeverResumed, forgotten);
        self.add_point(at, Disruption::Transfers, skipped);
    }

    /// `times` is how often the call gave 0.
    pub fn tie_zero_result(&mut self, call: &Call, times: Variable) {
        let at = (call.block, call.instruction);
        // A later call in the block may be left early.
        let is_last =
            (call.instruction + 1..self.body.blocks[call.block].instructions.end).all(|it| {
                !matches!(
                    self.body.instructions[it].kind,
                    Kind::Call(Callee::Direct(_) | Callee::Indirect)
                )
            });
        let is_sure = is_last && !self.model.leaves_anywhere();
        if let Some(edge) =
            zero_edge(self.module, self.body, &self.cfg.graph, at).filter(|_| is_sure)
        {
            self.model
                .system
                .equate(&[self.member.edges[edge]], &[times]);
        }
    }

    /// A pad's own count may be known where those of the edges to it are not.
    fn landings(&self) -> Vec<Variable> {
        let graph = &self.cfg.graph;
        let is_unwind = |&edge: &EdgeId| {
            let from = &self.body.blocks[graph.source(edge)];
            from.terminator == Terminator::Invoke && from.successors[1] == graph.target(edge)
        };
        let into = |block: BlockId| {
            let unwinds = Vec::from_iter(graph.incoming(block).filter(is_unwind));
            match block != BlockId::ENTRY && unwinds.len() == graph.incoming(block).len() {
                true => vec![self.member.blocks[block]],
                false => unwinds.iter().map(|&it| self.member.edges[it]).collect(),
            }
        };
        graph.blocks().flat_map(into).collect()
    }

    fn finish(mut self) {
        let landings = self.landings();
        let Self {
            model,
            sums,
            member,
            ..
        } = &mut self;
        let (position, system) = (model.members.len(), &mut model.system);
        for (&(callee, is_invoke), passages) in &sums.calls {
            let passage = Passage::sum(system, passages);
            model
                .incoming
                .entry(callee)
                .or_default()
                .push((position, passage));
            for way in WAYS.into_iter().filter(|&way| !is_invoke || way != UNWOUND) {
                sums.uncounted[way].push(passage.ways[way]);
            }
        }
        let mut total = |terms: &Vec<Variable>| system.sum(terms.iter().copied());
        member.arrivals = sums.uncounted.each_ref().map(&mut total);
        member.started = sums.started.each_ref().map(&mut total);
        member.from_any_target = sums.from_any_target.each_ref().map(&mut total);
        let [returns, caught, suspensions, stops] = [
            &sums.returns,
            &sums.caught_jumps,
            &sums.suspensions,
            &sums.stops,
        ]
        .map(total);
        let mut ways = member.arrivals;
        if caught != Variable::ZERO {
            ways[ABANDONED] = system.unknown();
            system.equate(&[member.arrivals[ABANDONED]], &[ways[ABANDONED], caught]);
        }
        let calls = member.blocks[BlockId::ENTRY];
        system.equate(
            &[calls, ways[CLONED], suspensions],
            &[returns, ways[UNWOUND], ways[ABANDONED], stops],
        );
        member.own = Passage {
            calls,
            returns,
            ways,
        };
        model.terms.landings.extend(landings);
        model.terms.caught_jumps.push(caught);
        model.members.push(std::mem::take(member));
    }
}
