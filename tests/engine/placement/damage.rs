//! IR that is not valid may give any output, but no panic.

use irheat::internals::rewrite::Flavour;
use irheat::internals::workspace;
use irheat::{Weighting, Workspace};

use crate::placement::USUAL;
use crate::placement::cases::{FUNCLETS, JUMPS, SITES};
use crate::placement::generator::Dice;
use crate::placement::opt::numbered;
use crate::placement::profiles::walked;

#[test]
fn words_that_are_lost_or_misplaced_cause_no_panic() {
    let (mut dice, mut written) = (Dice::new(), 0);
    for text in [FUNCLETS, JUMPS, SITES, &numbered(JUMPS)] {
        let profile = walked(text, USUAL, 0);
        let words: Vec<&str> = text.split_inclusive([' ', '\n']).collect();
        for _ in 0..150 {
            let mut damaged = words.clone();
            for _ in 0..3 {
                let other = dice.pick(&words);
                damaged[dice.below(words.len())] = dice.pick(&["", other]);
            }
            let mut workspace = Workspace::new();
            if workspace.open("in.ll", damaged.concat().as_bytes()).is_ok() {
                workspace.open("profile", profile.as_bytes()).unwrap();
                let outcomes = [
                    workspace::instrument(&workspace, Flavour::Classic(USUAL)).is_ok(),
                    workspace::instrument(&workspace, Flavour::Contextual).is_ok(),
                    workspace::annotate(&workspace, Weighting::Llvm).is_ok(),
                ];
                written += usize::from(outcomes == [true; 3]);
            }
        }
    }
    assert!(written > 100, "{written}");
}
