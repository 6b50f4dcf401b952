//! Branch probabilities and block frequencies, held to the integers that LLVM 22's `opt` prints.

mod cases;
mod corpus;
mod opt;
mod random;
mod sizes;

use irheat::internals::ir::{Module, read_modules};
use irheat::internals::pgo::BranchProbabilityAnalysis;

/// What `opt` prints of one function.
#[derive(Debug, Default, PartialEq)]
struct Figures {
    probabilities: Vec<u32>,
    frequencies: Vec<u64>,
    counts: Vec<u64>,
}

fn module(text: &str) -> Module {
    read_modules("test.ll", text).unwrap().remove(0)
}

fn figures(module: &Module) -> Vec<Figures> {
    let probability_analysis = BranchProbabilityAnalysis::new(module);
    let of_function = |function| {
        let bfi = probability_analysis
            .run(function, module.body(function).unwrap())
            .unwrap();
        let count = |block| Some(bfi.count(block, module.entry_count(function)?));
        Figures {
            counts: module
                .body(function)
                .unwrap()
                .blocks
                .keys()
                .map_while(count)
                .collect(),
            probabilities: (bfi.target_probabilities.iter())
                .map(|probability| probability.numerator())
                .collect(),
            frequencies: bfi.frequencies,
        }
    };
    module.functions.iter().map(of_function).collect()
}

/// Returns the figures on which the two agree.
#[track_caller]
fn assert_agrees_with_opt(text: &str) -> Vec<Figures> {
    let module = module(text);
    let (ours, theirs) = (figures(&module), opt::figures(text));
    assert_eq!(ours.len(), theirs.len());
    let differing: Vec<usize> = (0..ours.len())
        .filter(|&it| ours[it] != theirs[it])
        .collect();
    let source = |index: usize| module.slice(module.functions[index].span);
    if let Some(&shortest) = differing.iter().min_by_key(|&&index| source(index).len()) {
        panic!(
            "{} of {} functions differ, such as\n{:.6000}\nours: {:.3000}\nopt's: {:.3000}",
            differing.len(),
            ours.len(),
            source(shortest),
            format!("{:?}", ours[shortest]),
            format!("{:?}", theirs[shortest]),
        );
    }
    theirs
}
