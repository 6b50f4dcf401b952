//! Runs the program on paper, and writes down its contexts.

use fastrand::Rng;
use irheat::internals::bitstream::{Writer, block_info};

use super::program::{Function, Program};

const ROOTS: usize = 16;

mod block {
    pub const PROFILE: u64 = 8;
    pub const ROOTS: u64 = 9;
    pub const ROOT: u64 = 10;
    pub const CONTEXT: u64 = 11;
    pub const UNHANDLED: u64 = 14;
}

mod code {
    pub const VERSION: u64 = 1;
    pub const GUID: u64 = 2;
    pub const SITE: u64 = 3;
    pub const COUNTERS: u64 = 4;
    pub const TOTAL_ENTRIES: u64 = 5;
}

pub fn bitstream(program: &Program, contexts: usize, random: &mut Rng) -> Vec<u8> {
    let mut writer = Writer::new(*b"CTXP");
    writer.enter_block(block_info::BLOCK);
    writer.end_block();
    writer.enter_block(block::PROFILE);
    writer.record(code::VERSION, &[4]);
    writer.enter_block(block::ROOTS);
    let mut run = Run {
        program,
        writer: &mut writer,
        random,
    };
    let (mut roots, mut left) = (program.functions.iter().rev(), contexts);
    while left > 0 {
        let root = roots.next().expect("the program has that many contexts");
        let entries = run.random.u64(10..1000);
        left -= run.context(root, None, entries, left.min(contexts.div_ceil(ROOTS)));
    }
    writer.end_block();
    writer.end_block();
    writer.finish()
}

struct Run<'a> {
    program: &'a Program,
    writer: &'a mut Writer,
    random: &'a mut Rng,
}

impl Run<'_> {
    /// Writes at most `budget` contexts, and gives their number. A root has no `site`.
    fn context(
        &mut self,
        function: &Function,
        site: Option<u64>,
        entries: u64,
        budget: usize,
    ) -> usize {
        let counts = function.body.run(entries, self.random);
        let blocks = function.body.blocks.iter().zip(&counts);
        let counted = blocks.filter(|(block, _)| block.has_counter());
        let counters: Vec<u64> = counted.map(|(_, &count)| count).collect();
        self.start(function.guid, site, &counters);

        let mut calls = Vec::new();
        for (call, site) in function.calls.iter().zip(0..) {
            let target = call.targets[self.random.usize(..call.targets.len())];
            if counts[call.block] > 0 {
                calls.push((&self.program.functions[target], site, counts[call.block]));
            }
        }
        // The callee that can use most comes last, and takes what the others leave.
        calls.sort_by(|a, b| a.0.reach.total_cmp(&b.0.reach));
        let mut written = 1;
        for (position, &(callee, site, entries)) in calls.iter().enumerate() {
            let share = (budget - written) / (calls.len() - position);
            if share > 0 {
                written += self.context(callee, Some(site), entries, share);
            }
        }
        self.writer.end_block();
        written
    }

    fn start(&mut self, guid: u64, site: Option<u64>, counters: &[u64]) {
        let writer = &mut *self.writer;
        writer.enter_block(site.map_or(block::ROOT, |_| block::CONTEXT));
        writer.record(code::GUID, &[guid]);
        match site {
            Some(site) => writer.record(code::SITE, &[site]),
            None => writer.record(code::TOTAL_ENTRIES, &counters[..1]),
        }
        writer.record(code::COUNTERS, counters);
        if site.is_none() {
            writer.enter_block(block::UNHANDLED);
            writer.end_block();
        }
    }
}
