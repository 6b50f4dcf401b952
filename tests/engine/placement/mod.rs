//! Counter placement, `irheat instrument` and `irheat annotate` on IR without counters, all held
//! to LLVM 22's `opt`.

mod cases;
mod command;
mod corpus;
mod damage;
mod generator;
mod opt;
mod profiles;
mod random;
mod walks;

use irheat::internals::ir::{Module, read_modules};
use irheat::internals::pgo::{Placed, Placer};
use irheat::internals::profile::instr::Placement;

const USUAL: Placement = Placement {
    counts_entry: false,
    counts_loop_entries: false,
};
const WITH_ENTRY: Placement = Placement {
    counts_entry: true,
    ..USUAL
};
const WITH_LOOP_ENTRIES: Placement = Placement {
    counts_loop_entries: true,
    ..USUAL
};
const WITH_BOTH: Placement = Placement {
    counts_entry: true,
    counts_loop_entries: true,
};
const VARIANTS: [Placement; 4] = [USUAL, WITH_ENTRY, WITH_LOOP_ENTRIES, WITH_BOTH];

fn module(text: &str) -> Module {
    read_modules("test.ll", text).unwrap().remove(0)
}

fn place_all(module: &Module, options: Placement) -> Vec<Option<Placed>> {
    let placer = Placer::new(module);
    let place = |function| {
        placer
            .place(function, module.body(function).unwrap(), options)
            .unwrap()
    };
    module.functions.iter().map(place).collect()
}
