//! The built-in examples, whose files are in `www/examples`, and their tours.

use super::View;

#[derive(Debug)]
pub struct Example {
    pub name: &'static str,
    pub title: &'static str,
    pub detail: &'static str,
    /// The endings of its files, after its name.
    pub endings: &'static [&'static str],
    /// Each step's view and caption. Links count on their order.
    tour: &'static [[&'static str; 2]],
}

const CONTEXTUAL: &[&str] = &["ll", "ctxprofdata", "c"];

pub const EXAMPLES: [Example; 6] = [
    Example {
        name: "branch",
        title: "A branch that depends on its caller",
        detail: "An image encoder, fed screenshots and photos",
        endings: CONTEXTUAL,
        tour: &[
            [
                "function=encode_row",
                "encode_row compresses one row of pixels. The redder a block, the more of the \
                 work it did.",
            ],
            [
                "function=encode_row&block=5",
                "Is this pixel the same as the last? Over the whole run the answer is yes 50% \
                 of the time. To the optimiser it is a coin toss.",
            ],
            [
                "function=encode_row&block=5&context=save_screenshot/.../encode_row",
                "Under save_screenshot it is yes 95% of the time: a screen is made of long \
                 runs.",
            ],
            [
                "function=encode_row&block=5&context=save_photo/.../encode_row",
                "Under save_photo it is yes 5% of the time. The graph is the same, and the heat \
                 has changed sides.",
            ],
            [
                "function=encode_row&block=5&context=save_photo/.../encode_row\
                 &against=save_screenshot/.../encode_row",
                "Photos against screenshots. A copy of encode_row for each caller would predict \
                 this branch right 689,520 more times.",
            ],
        ],
    },
    Example {
        name: "indirect",
        title: "An indirect call with one target per context",
        detail: "One merge sort, three orderings",
        endings: CONTEXTUAL,
        tour: &[
            [
                "function=merge_runs&block=2&list=calls",
                "merge_runs compares through a function pointer. Over the whole run the call \
                 has three targets, with a third each, so no guess at one pays.",
            ],
            [
                "function=merge_runs&block=2&list=calls&context=build_leaderboard/.../merge_runs",
                "Under build_leaderboard, all 97,079 calls go to by_score.",
            ],
            [
                "function=merge_runs&block=2&list=calls&context=build_rosters/.../merge_runs",
                "Under build_rosters two targets are left, since it sorts twice. The root is \
                 not context enough.",
            ],
            [
                "function=merge_runs&block=2&list=calls&group=3\
                 &context=.../alphabetize/0:sort_table/1:merge_pass/0:merge_runs",
                "Grouped by the last three call sites, each has one target. Here it is \
                 by_name: inlined this deep, the call could be direct.",
            ],
        ],
    },
    Example {
        name: "interpreter",
        title: "A switch that two programs use differently",
        detail: "A stack machine",
        endings: CONTEXTUAL,
        tour: &[
            [
                "function=execute&block=3&colour=count",
                "execute is an interpreter’s loop, with one arm of its switch for each opcode. \
                 The costliest arms are drawn below it.",
            ],
            [
                "function=execute&block=3&colour=count&pane=source",
                "The switch lists its ten costliest arms. Over the whole run, the work is spread \
                 across twenty or so.",
            ],
            [
                "function=execute&block=3&colour=count&context=count_primes/.../execute\
                 &pane=source",
                "The program that counts primes loads, divides and jumps. LOAD is a third of \
                 its opcodes.",
            ],
            [
                "function=execute&block=3&colour=count&context=sum_random_bytes/.../execute\
                 &pane=source",
                "The random generator lights up other arms. It shifts and masks, and its \
                 commonest opcode is DUP.",
            ],
            [
                "function=execute&block=3&colour=count&context=sum_random_bytes/.../execute\
                 &against=count_primes/.../execute",
                "The generator against the primes. A flat profile would lay the switch out for \
                 a mix that neither program has.",
            ],
        ],
    },
    Example {
        name: "copy",
        title: "A constant that is copied on every call",
        detail: "A checksum, built so that LLVM misses the copy",
        endings: CONTEXTUAL,
        tour: &[
            [
                "function=crc_byte&block=0&pane=source",
                "crc_byte keeps its table in a local array, so each of its 150,000 calls first \
                 copies 64 bytes to the stack.",
            ],
            [
                "function=crc_byte&block=0&list=whatif&pane=ir",
                "Nothing writes to the copy. Press Forward to see the IR read the constant itself.",
            ],
        ],
    },
    Example {
        name: "mixer",
        title: "What the optimiser did with a profile",
        detail: "A sound mixer, as it ran and as optimised",
        endings: &[
            "ll",
            "ctxprofdata",
            "c",
            "optimised.ll",
            "opt.yaml",
            "passes.log",
        ],
        tour: &[
            [
                "function=play_speech&block=7&list=missed&pane=source",
                "The mixer was built again with its profile. This call of write_sample ran 281,600 \
                 times and was not inlined, as its definition is in another file.",
            ],
            [
                "function=play_speech&stage=optimised&from=ran&block=7&list=missed&pane=source",
                "The same place, as optimised. limit has been inlined here, with both its arms, \
                 although speech only ever takes one.",
            ],
            [
                "function=limit&block=0&list=diverging",
                "This is why. LLVM sums the contexts, so both copies of limit get the flat 45%, \
                 where drums see 100% and speech 0%.",
            ],
            [
                "function=show_level&stage=optimised&colour=belief&block=1&list=beliefs&pane=source",
                "Optimising can also spoil the counts. LLVM now believes that beep is called 1,999 \
                 times, where the run had 200 calls.",
            ],
            [
                "function=show_level&stage=10&block=2&list=damage&pane=source",
                "Pass by pass, the count breaks at SCCP. It folds the test in a first turn that was \
                 peeled off, and leaves beep under a guard whose weights were a guess.",
            ],
        ],
    },
    Example {
        name: "sampled",
        title: "A sample profile, with calling contexts",
        detail: "A text scanner, sampled by pseudo-probe",
        endings: &["ll", "prof", "c"],
        tour: &[
            [
                "function=scan&colour=count",
                "This profile has samples, and no counters. Each block shows what LLVM infers from them.",
            ],
            [
                "function=scan&block=4&context=.../read_metrics/2:scan",
                "Is this character a digit? Under read_metrics it nearly always is. Each share comes with \
                 how far chance can put it off.",
            ],
            [
                "function=scan&block=4&context=.../read_messages/2:scan&against=.../read_metrics/2:scan",
                "Under read_messages it seldom is. The few samples under read_banner settle nothing, so they \
                 take no part in the loss.",
            ],
            [
                "function=scan&block=9&open=all",
                "No sample saw this call, and yet the program made it once. A block with no samples is not \
                 one that never ran.",
            ],
        ],
    },
];

impl Example {
    pub fn named(name: &str) -> Option<&'static Self> {
        EXAMPLES.iter().find(|example| example.name == name)
    }

    pub fn steps(&self) -> Vec<View> {
        let step = |[view, caption]: &[&str; 2]| View {
            note: Some((*caption).to_owned()),
            ..View::from_fragment(view)
        };
        self.tour.iter().map(step).collect()
    }
}
