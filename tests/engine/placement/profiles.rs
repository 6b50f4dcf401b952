//! Classic profiles for any module. `opt` ignores a record whose hash or size is not its own.

use std::fmt::Write;

use irheat::internals::ir::Linkage;
use irheat::internals::pgo::{Placed, ValueKind};
use irheat::internals::profile::instr::Placement;

use crate::placement::generator::Dice;
use crate::placement::walks::walk;
use crate::placement::{module, place_all};

/// Some functions have counts from walks, some contradict themselves, and a few do not fit.
pub fn made_up(text: &str, options: Placement) -> String {
    (Maker {
        dice: Dice::new(),
        is_faulty: true,
    })
    .profile(text, options)
}

/// Every function has counts from walks, which differ with `throws`.
pub fn walked(text: &str, options: Placement, throws: usize) -> String {
    let mut dice = Dice::new();
    for _ in 0..throws {
        dice.below(2);
    }
    (Maker {
        dice,
        is_faulty: false,
    })
    .profile(text, options)
}

struct Maker {
    dice: Dice,
    is_faulty: bool,
}

impl Maker {
    fn profile(&mut self, text: &str, options: Placement) -> String {
        let mut profile = ":ir\n".to_owned();
        if options.counts_entry {
            profile += ":entry_first\n";
        }
        if options.counts_loop_entries {
            profile += ":instrument_loop_entries\n";
        }
        let module = module(text);
        for (function, placed) in module.functions.iter().zip(place_all(&module, options)) {
            let Some(placed) = placed.filter(|it| it.counter_count() > 0 && !self.errs(4)) else {
                continue;
            };
            if function.linkage == Linkage::Local {
                profile += &(String::from_utf8_lossy(&module.source_filename) + ";");
            }
            let (hash, counters) = (
                placed.hash + u64::from(self.errs(4)),
                self.counters(&placed),
            );
            let name = function.name.trim_start_matches('\x01');
            writeln!(profile, "{name}\n{hash}\n{}", counters.len()).unwrap();
            profile.extend(counters.iter().map(|count| format!("{count}\n")));
            profile += &self.values(&placed);
        }
        profile
    }

    fn errs(&mut self, rate: usize) -> bool {
        self.is_faulty && self.dice.chance(rate)
    }

    fn counters(&mut self, placed: &Placed) -> Vec<u64> {
        let scale = self.dice.pick(&[1, 1, 1000, 1 << 33]);
        let flow = walk(&placed.instrumented, &mut self.dice);
        let blocks = placed
            .instrumented
            .counters
            .iter()
            .map(|it| flow.nodes[it.0] * scale);
        let selects = placed
            .sites
            .selects
            .iter()
            .map(|_| self.dice.below(3) as u64);
        let mut counters: Vec<u64> = blocks.chain(selects).collect();
        if self.errs(40) {
            counters.fill_with(|| self.dice.below(20) as u64 * scale);
        }
        if self.errs(3) {
            counters.push(1);
        }
        counters
    }

    fn values(&mut self, placed: &Placed) -> String {
        let mut text = "2\n".to_owned();
        for kind in ValueKind::ALL {
            let sites = placed.sites.of(kind).len();
            writeln!(text, "{}\n{sites}", kind as u32).unwrap();
            for _ in 0..sites {
                let (count, prefix) = (self.dice.below(7), ["f", ""][kind as usize]);
                writeln!(text, "{count}").unwrap();
                for value in (0..count).rev() {
                    writeln!(text, "{prefix}{value}:{}", 1 + self.dice.below(4)).unwrap();
                }
            }
        }
        text
    }
}
