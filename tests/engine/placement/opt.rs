//! Compares with what LLVM 22 does.

use irheat::internals::ir::{Function, Kind, Module};
use irheat::internals::pgo::Placed;
use irheat::internals::profile::instr::Placement;

use crate::placement::{module, place_all};
use crate::support::Project;

/// An instrumented function, short of its code.
#[derive(Debug, PartialEq)]
pub struct Outline {
    hash: u64,
    successors: Vec<Vec<usize>>,
    /// The block of each counter, by index.
    holders: Vec<usize>,
    pub counter_count: usize,
}

impl Outline {
    /// `None` if no block has a counter, as happens to a coroutine that only suspends.
    pub fn of_placed(placed: &Placed) -> Option<Self> {
        let graph = &placed.instrumented.graph;
        (!placed.instrumented.counters.is_empty()).then(|| Self {
            hash: placed.hash,
            successors: (0..graph.node_count())
                .map(|node| graph.successors(node).collect())
                .collect(),
            holders: placed.instrumented.counters.iter().map(|it| it.0).collect(),
            counter_count: placed.counter_count(),
        })
    }

    pub fn of_instrumented(module: &Module, function: &Function) -> Option<Self> {
        let body = module.body(function).unwrap();
        let (mut holders, mut shared) = (Vec::new(), None);
        for (index, block) in body.blocks.values().enumerate() {
            for instruction in body.instructions_of(block) {
                if let Kind::Increment(marker) = instruction.kind {
                    holders.push((marker.index, index));
                    let text = module.slice(instruction.span);
                    let hash = text.rsplit(", i64 ").next()?.split(',').next()?;
                    shared = Some((hash.parse().unwrap(), marker.total as usize));
                }
            }
        }
        holders.sort_unstable();
        shared.map(|(hash, counter_count)| Self {
            hash,
            successors: body
                .blocks
                .values()
                .map(|it| {
                    it.successors
                        .iter()
                        .map(|to| to.as_u32() as usize)
                        .collect()
                })
                .collect(),
            holders: holders.into_iter().map(|it| it.1).collect(),
            counter_count,
        })
    }
}

pub fn outlines(module: &Module) -> Vec<Option<Outline>> {
    let outline = |function| Outline::of_instrumented(module, function);
    module.functions.iter().map(outline).collect()
}

pub fn flags(options: Placement) -> String {
    format!(
        "-pgo-instrument-entry={} -pgo-instrument-loop-entries={}",
        options.counts_entry, options.counts_loop_entries
    )
}

pub fn opt(text: &str, arguments: &str) -> String {
    Project::with(&[("in.ll", text)]).run(&format!("opt -S {arguments} in.ll"))
}

#[track_caller]
pub fn assert_placed_as_by_opt(text: &str, options: Placement) {
    let arguments = format!("-passes=pgo-instr-gen {}", flags(options));
    let plain = module(text);
    let theirs = outlines(&module(&opt(text, &arguments)));
    let ours = place_all(&plain, options);
    assert_eq!(ours.len(), theirs.len());
    let ours = Vec::from_iter(ours.iter().map(|it| Outline::of_placed(it.as_ref()?)));
    let differing = Vec::from_iter((0..ours.len()).filter(|&it| ours[it] != theirs[it]));
    let source = |index: usize| plain.slice(plain.functions[index].span);
    if let Some(&shortest) = differing.iter().min_by_key(|&&index| source(index).len()) {
        panic!(
            "{} of {} functions differ with {options:?}, such as\n{:.6000}\nours: {:?}\nopt's: {:?}",
            differing.len(),
            ours.len(),
            source(shortest),
            ours[shortest],
            theirs[shortest],
        );
    }
}

/// LLVM's printer evens out spacing and the numbers of metadata, and its verifier has a look.
const NORMALISE: &str = "opt -S -passes=verify";

/// Runs two commands that write IR. Returns that, and what ours says on standard error.
#[track_caller]
pub fn assert_same_module(project: &Project, ours: &str, theirs: &str) -> (String, String) {
    let warnings = project.expect(&format!("{ours} > ours.ll"), 0, "").stderr;
    project.run(&format!("{theirs} > theirs.ll"));
    let [ours, theirs] =
        ["ours", "theirs"].map(|it| project.run(&format!("{NORMALISE} < {it}.ll")));
    // The comments that list predecessors are in the order of the text that was read.
    let lines = |text| -> Vec<&str> {
        let lines = str::lines(text).filter(|line| !line.starts_with("source_filename"));
        lines
            .filter_map(|line| line.split("; preds").next())
            .collect()
    };
    let (our_lines, their_lines) = (lines(&ours), lines(&theirs));
    let length = our_lines.len().max(their_lines.len());
    if let Some(at) = (0..length).find(|&at| our_lines.get(at) != their_lines.get(at)) {
        let around = |lines: &[&str]| {
            let lines = lines.iter().skip(at.saturating_sub(8)).take(12);
            String::from_iter(lines.map(|line| format!("{line:.300}\n")))
        };
        let (ours, theirs) = (around(&our_lines), around(&their_lines));
        panic!("line {at} differs\nours:\n{ours}\nopt's:\n{theirs}");
    }
    (ours, String::from_utf8_lossy(&warnings).into_owned())
}

/// Returns the module with classic counters.
#[track_caller]
pub fn assert_instrumented_as_by_opt(text: &str) -> String {
    let project = Project::with(&[("in.ll", text)]);
    assert_same_module(
        &project,
        "irheat instrument in.ll --contextual",
        "opt -S -passes=ctx-instr-gen,assign-guid in.ll",
    );
    let theirs = "opt -S -passes=pgo-instr-gen in.ll";
    assert_same_module(&project, "irheat instrument in.ll", theirs).0
}

/// `profile` is in any classic format. Returns the module and the warnings.
#[track_caller]
pub fn assert_annotated_as_by_opt(text: &str, profile: impl AsRef<[u8]>) -> (String, String) {
    let project = Project::with(&[("in.ll", text)]);
    project.write("profile", profile);
    project.run("llvm-profdata merge profile -o in.profdata");
    assert_same_module(
        &project,
        "irheat annotate in.ll profile",
        "opt -S -passes=pgo-instr-use -pgo-test-profile-file=in.profdata in.ll",
    )
}

/// With numbers in the place of all local names, as a release build of clang writes it.
pub fn numbered(text: &str) -> String {
    Project::with(&[("in.ll", text)]).run("opt in.ll | opt -S -discard-value-names")
}
