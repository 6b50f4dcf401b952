//! Follows the result of `setjmp`, `fork` or a coroutine's suspension to the edge that it takes.

use std::cmp::Ordering;

use crate::analysis::model::{Cfg, EdgeId};
use crate::ir::syntax::{Constant, Operation, Value};
use crate::ir::{BlockId, Body, Module, Terminator};

/// As in `if (pid < 0) … else if (pid == 0) …`.
const MOST_TESTS: usize = 3;

/// The edge of `graph` that is taken just when the call gives 0. `None` if the code does not test
/// for that at once.
pub(super) fn zero_edge(
    module: &Module,
    body: &Body,
    graph: &Cfg,
    (mut position, call): (BlockId, usize),
) -> Option<EdgeId> {
    let result = module.result(&body.instructions[call])?.text;
    for _ in 0..MOST_TESTS {
        let (successor, is_only_zero) = test(module, body, position, (result, 0))?;
        let edge = edge_between(graph, position, successor)?;
        if is_only_zero {
            return Some(edge);
        }
        position = Some(successor).filter(|&it| graph.incoming(it).len() == 1)?;
    }
    None
}

/// Where a block that ends in `llvm.coro.suspend` goes on.
pub(super) struct Suspension {
    /// The edges that are taken when it suspends, when it is resumed and when it is destroyed.
    pub edges: [EdgeId; 3],
    /// Such a coroutine cannot be resumed.
    pub is_final: bool,
}

/// The optimiser turns the switch of a final suspension into a comparison.
pub(super) fn suspension(
    module: &Module,
    body: &Body,
    graph: &Cfg,
    position: BlockId,
) -> Option<Suspension> {
    let mut instructions = body.instructions_of(&body.blocks[position]).iter();
    let call = instructions.find(|it| module.is_suspend(it))?;
    let result = module.result(call)?.text;
    let edge = |given| {
        let (successor, _) = test(module, body, position, (result, given))?;
        edge_between(graph, position, successor)
    };
    Some(Suspension {
        edges: [edge(-1)?, edge(0)?, edge(1)?],
        is_final: module.argument_values(call).pop()? == "true",
    })
}

fn edge_between(graph: &Cfg, from: BlockId, to: BlockId) -> Option<EdgeId> {
    graph.outgoing(from).find(|&it| graph.target(it) == to)
}

/// If the block branches on `value`: where `given` leads, and whether no other number leads there.
fn test(
    module: &Module,
    body: &Body,
    position: BlockId,
    (value, given): (&str, i128),
) -> Option<(BlockId, bool)> {
    let block = &body.blocks[position];
    let condition = module.first_operand(body.terminator_of(block))?.text;
    let (slot, is_alone) = match block.terminator {
        Terminator::Switch if condition == value => {
            let cases = module.successor_conditions(body, block);
            let case = cases.iter().position(|it| it.parse() == Ok(given));
            (case.unwrap_or(0), case.is_some())
        }
        Terminator::Branch if block.successors.len() == 2 => {
            let mut instructions = body.instructions_of(block).iter();
            let made =
                instructions.find(|it| module.result(it).is_some_and(|it| it.text == condition));
            let Operation::Compare(pair) = module.operation(made?)? else {
                return None;
            };
            let (Value::Local(left), Value::Constant(Constant::Integer(right))) =
                (pair.left, pair.right)
            else {
                return None;
            };
            let order = given.cmp(&right.signed());
            let unsigned = given.cast_unsigned().cmp(&right.signed().cast_unsigned());
            let holds = match Some(pair.operator).filter(|_| left.text == value)? {
                "eq" => order == Ordering::Equal,
                "ne" => order != Ordering::Equal,
                "slt" => order == Ordering::Less,
                "sgt" => order == Ordering::Greater,
                "ult" => unsigned == Ordering::Less,
                "ugt" => unsigned == Ordering::Greater,
                _ => return None,
            };
            let is_equality = matches!(pair.operator, "eq" | "ne");
            (usize::from(!holds), is_equality && order == Ordering::Equal)
        }
        _ => return None,
    };
    let successor = block.successors[slot];
    let slots = block.successors.iter().filter(|&&it| it == successor);
    Some((successor, is_alone && slots.count() == 1))
}
