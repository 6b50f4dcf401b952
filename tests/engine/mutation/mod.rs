//! Each fuzz target, on its seeds and on a few random edits of them that are the same in every run.

mod targets;

use std::panic::catch_unwind;

fn try_edits(run: fn(&[u8]) -> bool, seeds: fn(&str) -> Vec<Vec<u8>>, edits_of_each: usize) {
    let (mut dice, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    let seeds = seeds(env!("CARGO_MANIFEST_DIR"));
    for seed in &seeds {
        assert!(run(seed), "refused: {}", seed.escape_ascii());
        for _ in 0..edits_of_each {
            let input = targets::edits::edit(seed, &mut dice);
            let outcome = catch_unwind(|| run(&input));
            accepted += usize::from(outcome.unwrap_or_else(|_| panic!("{}", input.escape_ascii())));
        }
    }
    let tried = seeds.len() * edits_of_each;
    assert!(
        accepted * 20 > tried,
        "only {accepted} of {tried} were read"
    );
}

macro_rules! tests {
    ($($name:ident: $edits:literal),*) => {$(
        #[test]
        fn $name() {
            try_edits(targets::$name::run, targets::$name::seeds, $edits);
        }
    )*};
}

tests!(ir: 15, bitcode: 20, contextual: 30, classic: 20, samples: 12, link: 50, bundle: 50, optimiser: 200);
