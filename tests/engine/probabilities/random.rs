//! Random graphs, many to a module.

use std::fmt::Write;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::probabilities::assert_agrees_with_opt;

const PRELUDE: &str = "
declare i32 @personality(...)
declare void @work()
declare void @rare() cold
declare void @stop() noreturn
";

/// What the functions of one module are like. Rates are out of a hundred.
#[derive(Clone, Copy)]
struct Style {
    functions: usize,
    most_blocks: usize,
    most_arms: usize,
    /// Of edges that may go anywhere, and not just a little way on.
    wild: usize,
    /// Of blocks with no successor.
    ending: usize,
    /// Of blocks with a cold call, and of those that are landing pads.
    rare: usize,
    /// Of branches with weights, and of blocks with a header's weight.
    weighted: usize,
}

const PLAIN: Style = Style {
    functions: 1000,
    most_blocks: 16,
    most_arms: 5,
    wild: 25,
    ending: 10,
    rare: 8,
    weighted: 0,
};

struct Generator {
    runner: TestRunner,
    style: Style,
}

struct Block {
    is_pad: bool,
    successors: Vec<usize>,
}

impl Generator {
    fn below(&mut self, limit: usize) -> usize {
        (0..limit).new_tree(&mut self.runner).unwrap().current()
    }

    fn chance(&mut self, rate: usize) -> bool {
        self.below(100) < rate
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn weight(&mut self) -> usize {
        let limit = self.pick(&[1, 4, 100, 100_000, 1 << 32]);
        self.below(limit)
    }

    /// The entry is no target, and only the second edge of an `invoke` leads to a pad.
    fn graph(&mut self) -> Vec<Block> {
        let count = 2 + self.below(self.style.most_blocks - 1);
        let (pads, plain): (Vec<usize>, Vec<usize>) =
            (1..count).partition(|&it| it > 1 && self.chance(self.style.rare));
        let block = |index: usize| {
            let ahead = &plain[plain.partition_point(|&it| it <= index)..];
            let arms = match self.below(10) {
                _ if index > 0 && (ahead.is_empty() || self.chance(self.style.ending)) => {
                    usize::from(self.style.ending == 0)
                }
                0..3 => 1,
                3..9 => 2,
                _ => 3 + self.below(self.style.most_arms - 2),
            };
            let target = |_| match ahead.is_empty() || self.chance(self.style.wild) {
                true => self.pick(&plain),
                false => self.pick(&ahead[..ahead.len().min(arms + 1)]),
            };
            let mut successors: Vec<usize> = (0..arms).map(target).collect();
            if arms == 2 && !pads.is_empty() && self.chance(20) {
                successors[1] = self.pick(&pads);
            }
            let is_pad = pads.contains(&index);
            Block { is_pad, successors }
        };
        (0..count).map(block).collect()
    }

    fn function(&mut self, name: usize) -> String {
        let blocks = self.graph();
        let mut text = format!("define void @f{name}(i32 %x) personality ptr @personality ");
        if self.chance(self.style.weighted) {
            let count = self.weight();
            write!(text, "!prof !{{!\"function_entry_count\", i64 {count}}} ").unwrap();
        }
        text += "{\n";
        for (index, block) in blocks.iter().enumerate() {
            writeln!(text, "b{index}:\n  {}", self.variable(&blocks, index)).unwrap();
            if block.is_pad {
                text += "  landingpad i32 cleanup\n";
            }
            if self.chance(self.style.rare) {
                writeln!(text, "  call void @{}()", self.pick(&["rare", "stop"])).unwrap();
            }
            let step = self.pick(&["add", "and", "sub", "mul"]);
            let predicate = self.pick(&["eq", "ne", "slt", "sgt", "ugt"]);
            let [operand, limit] = [(); 2].map(|()| self.pick(&[-1, 0, 1, 2, 3]));
            let terminator = self.terminator(&blocks, index);
            writeln!(text, "  %w{index} = {step} i32 %v{index}, {operand}").unwrap();
            writeln!(
                text,
                "  %c{index} = icmp {predicate} i32 %w{index}, {limit}"
            )
            .unwrap();
            writeln!(text, "  {terminator}{}", self.attachments(block)).unwrap();
        }
        text + "}\n"
    }

    /// Each block passes on its variable, or sets it anew.
    fn variable(&mut self, blocks: &[Block], index: usize) -> String {
        let mut incoming = Vec::new();
        for (from, block) in blocks.iter().enumerate() {
            let slots = block.successors.iter().filter(|&&to| to == index).count();
            if slots > 0 {
                let passed = format!("%v{from}");
                let value = self.pick(&[&passed, &passed, &passed, "%x", "0", "2", "undef"]);
                incoming.extend(vec![format!("[ {value}, %b{from} ]"); slots]);
            }
        }
        match incoming.is_empty() {
            true if blocks[index].is_pad => format!("%v{index} = phi i32"),
            true => format!("%v{index} = freeze i32 %x"),
            false => format!("%v{index} = phi i32 {}", incoming.join(", ")),
        }
    }

    fn terminator(&mut self, blocks: &[Block], index: usize) -> String {
        match blocks[index].successors[..] {
            [] => self.pick(&["ret void", "unreachable"]).to_owned(),
            [to] => format!("br label %b{to}"),
            [to, pad] if blocks[pad].is_pad => {
                format!("invoke void @work() to label %b{to} unwind label %b{pad}")
            }
            [yes, no] => format!("br i1 %c{index}, label %b{yes}, label %b{no}"),
            [default, ref arms @ ..] => {
                let arm = |(value, to)| format!("i32 {value}, label %b{to} ");
                let arms: String = arms.iter().enumerate().map(arm).collect();
                format!("switch i32 %x, label %b{default} [ {arms}]")
            }
        }
    }

    fn attachments(&mut self, block: &Block) -> String {
        let mut text = String::new();
        if block.successors.len() > 1 && self.chance(self.style.weighted) {
            let weight = |_| format!(", i32 {}", self.weight());
            let weights: String = block.successors.iter().map(weight).collect();
            write!(text, ", !prof !{{!\"branch_weights\"{weights}}}").unwrap();
        }
        if self.chance(self.style.weighted / 2) {
            let weight = self.weight() * self.pick(&[1, 1, 1 << 20]);
            write!(
                text,
                ", !irr_loop !{{!\"loop_header_weight\", i64 {weight}}}"
            )
            .unwrap();
        }
        text
    }
}

fn check(style: Style) {
    let runner = TestRunner::deterministic();
    let mut generator = Generator { runner, style };
    let functions = (0..style.functions).map(|name| generator.function(name));
    assert_agrees_with_opt(&(PRELUDE.to_owned() + &functions.collect::<String>()));
}

#[test]
fn without_weights() {
    check(PLAIN);
}

#[test]
fn with_weights() {
    check(Style {
        weighted: 70,
        ..PLAIN
    });
}

#[test]
fn that_never_end() {
    check(Style {
        ending: 0,
        wild: 12,
        rare: 15,
        ..PLAIN
    });
}

#[test]
fn that_are_tangled() {
    check(Style {
        functions: 300,
        most_blocks: 40,
        wild: 50,
        weighted: 10,
        ..PLAIN
    });
}

#[test]
fn that_are_long() {
    check(Style {
        functions: 150,
        most_blocks: 120,
        wild: 6,
        ending: 4,
        ..PLAIN
    });
}

/// Past 128 targets or headers, LLVM takes them in another order.
#[test]
fn that_are_wide() {
    check(Style {
        functions: 12,
        most_blocks: 600,
        most_arms: 300,
        wild: 60,
        weighted: 40,
        ..PLAIN
    });
}
