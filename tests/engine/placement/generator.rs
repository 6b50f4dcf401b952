//! Random functions, many to a module.

use std::fmt::Write;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

const PRELUDE: &str = r#"
source_filename = "src/random.c"
target triple = "x86_64-unknown-linux-gnu"
declare i32 @personality(...)
declare void @work()
declare void @rare() cold
declare i32 @memcmp(ptr, ptr, i64)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare i8 @llvm.coro.suspend(token, i1)
"#;

/// What the functions of one module are like. Rates are out of a hundred.
#[derive(Clone, Copy)]
pub struct Style {
    pub functions: usize,
    pub most_blocks: usize,
    /// Of edges that may go anywhere, and not just a little way on.
    pub wild: usize,
    /// Of blocks with no successor.
    pub ending: usize,
    /// Of blocks that are landing pads.
    pub pads: usize,
    /// Of branches: that are `indirectbr`, that suspend a coroutine, and that have weights.
    pub indirect: usize,
    pub suspending: usize,
    pub weighted: usize,
}

pub const PLAIN: Style = Style {
    functions: 200,
    most_blocks: 14,
    wild: 25,
    ending: 10,
    pads: 8,
    indirect: 0,
    suspending: 0,
    weighted: 0,
};

pub struct Dice(TestRunner);

impl Dice {
    pub fn new() -> Self {
        Self(TestRunner::deterministic())
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (0..limit).new_tree(&mut self.0).unwrap().current()
    }

    pub fn chance(&mut self, rate: usize) -> bool {
        self.below(100) < rate
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

struct Block {
    is_pad: bool,
    successors: Vec<usize>,
}

impl Style {
    pub fn module(self) -> String {
        let mut dice = Dice::new();
        let functions = (0..self.functions).map(|name| self.function(&mut dice, name));
        PRELUDE.to_owned() + &functions.collect::<String>()
    }

    /// The entry is no target, and only the second edge of an `invoke` leads to a pad.
    fn graph(self, dice: &mut Dice) -> Vec<Block> {
        let count = 2 + dice.below(self.most_blocks - 1);
        let (pads, plain): (Vec<usize>, Vec<usize>) =
            (1..count).partition(|&it| it > 1 && dice.chance(self.pads));
        let block = |index: usize| {
            let ahead = &plain[plain.partition_point(|&it| it <= index)..];
            let arms = match index > 0 && (ahead.is_empty() || dice.chance(self.ending)) {
                true => usize::from(self.ending == 0),
                false => dice.pick(&[1, 1, 1, 2, 2, 2, 2, 2, 3, 5]),
            };
            let target = |_| match ahead.is_empty() || dice.chance(self.wild) {
                true => dice.pick(&plain),
                false => dice.pick(&ahead[..ahead.len().min(arms + 1)]),
            };
            let mut successors: Vec<usize> = (0..arms).map(target).collect();
            if arms == 2 && !pads.is_empty() && dice.chance(3 * self.pads) {
                successors[1] = dice.pick(&pads);
            }
            let is_pad = pads.contains(&index);
            Block { is_pad, successors }
        };
        (0..count).map(block).collect()
    }

    fn function(self, dice: &mut Dice, name: usize) -> String {
        let blocks = self.graph(dice);
        let linkage = dice.pick(&["", "internal", "linkonce_odr"]);
        let attribute = ["", "presplitcoroutine"][usize::from(self.suspending > 0)];
        let mut text = format!(
            "define {linkage} void @f{name}(i32 %x, i64 %n, ptr %p) {attribute} \
             personality ptr @personality {{\n"
        );
        for (index, block) in blocks.iter().enumerate() {
            writeln!(text, "b{index}:\n  {}", variable(dice, &blocks, index)).unwrap();
            if block.is_pad {
                text += "  landingpad i32 cleanup\n";
            }
            let predicate = dice.pick(&["eq", "ne", "slt", "ugt"]);
            writeln!(text, "  %c{index} = icmp {predicate} i32 %v{index}, 0").unwrap();
            let work = match dice.below(40) {
                0..3 => "call void @rare()",
                3..6 => &format!("%s{index} = select i1 %c{index}, i32 %x, i32 1"),
                6 => "call void %p()",
                7 => "call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 %x, i1 false)",
                8 => "call i32 @memcmp(ptr %p, ptr %p, i64 %n)",
                _ => "",
            };
            writeln!(
                text,
                "  {work}\n  {}",
                self.terminator(dice, &blocks, index)
            )
            .unwrap();
        }
        text + "}\n"
    }

    fn terminator(self, dice: &mut Dice, blocks: &[Block], index: usize) -> String {
        let successors = &blocks[index].successors;
        let switch = |of_type: &str, value: &str| {
            let arm = |(case, to)| format!("{of_type} {case}, label %b{to} ");
            let arms: String = successors[1..].iter().enumerate().map(arm).collect();
            format!(
                "switch {of_type} {value}, label %b{} [ {arms}]",
                successors[0]
            )
        };
        let mut text = match successors[..] {
            [] => dice.pick(&["ret void", "ret void", "unreachable"]).into(),
            [to, pad] if blocks[pad].is_pad => {
                let callee = dice.pick(&["@work", "@work", "%p"]);
                format!("invoke void {callee}() to label %b{to} unwind label %b{pad}")
            }
            _ if dice.chance(self.indirect) => {
                let labels = Vec::from_iter(successors.iter().map(|to| format!("label %b{to}")));
                format!("indirectbr ptr %p, [{}]", labels.join(", "))
            }
            [to] => format!("br label %b{to}"),
            _ if dice.chance(self.suspending) => format!(
                "%w{index} = call i8 @llvm.coro.suspend(token none, i1 false)\n  {}",
                switch("i8", &format!("%w{index}"))
            ),
            [yes, no] => format!("br i1 %c{index}, label %b{yes}, label %b{no}"),
            _ => switch("i32", "%x"),
        };
        if successors.len() > 1 && dice.chance(self.weighted) {
            let weight = |_| {
                let limit = dice.pick(&[1, 4, 100, 100_000, 1 << 31]);
                format!(", i32 {}", dice.below(limit))
            };
            let weights: String = successors.iter().map(weight).collect();
            write!(text, ", !prof !{{!\"branch_weights\"{weights}}}").unwrap();
        }
        text
    }
}

/// Each block passes on its variable, or sets it anew.
fn variable(dice: &mut Dice, blocks: &[Block], index: usize) -> String {
    let mut incoming = Vec::new();
    for (from, block) in blocks.iter().enumerate() {
        let slots = block.successors.iter().filter(|&&to| to == index).count();
        if slots > 0 {
            let passed = format!("%v{from}");
            let value = dice.pick(&[&passed, &passed, "%x", "0", "2"]);
            incoming.extend(vec![format!("[ {value}, %b{from} ]"); slots]);
        }
    }
    match incoming.is_empty() && !blocks[index].is_pad {
        true => format!("%v{index} = freeze i32 %x"),
        false => format!("%v{index} = phi i32 {}", incoming.join(", ")),
    }
}
