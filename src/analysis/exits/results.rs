//! Follows the result of `setjmp` or `fork` to the edge that is taken when it is zero.

use std::cmp::Ordering;

use crate::flow::Graph;
use crate::ir::operands::{Constant, Operation, Value};
use crate::ir::{Body, Module, Terminator};

/// As in `if (pid < 0) … else if (pid == 0) …`.
const MOST_TESTS: usize = 3;

/// The edge of `graph` that is taken just when the call gives 0. `None` if the code does not test
/// for that at once.
pub(super) fn zero_edge(
    module: &Module,
    body: &Body,
    graph: &Graph,
    (mut position, call): (usize, usize),
) -> Option<usize> {
    let result = module.result(&body.instructions[call])?.text;
    for _ in 0..MOST_TESTS {
        let (successor, is_only_zero) = test(module, body, position, result)?;
        let mut edges = graph.outgoing(position);
        let edge = edges.find(|&edge| graph.edges()[edge].to == successor)?;
        if is_only_zero {
            return Some(edge);
        }
        position = Some(successor).filter(|&it| graph.incoming(it).len() == 1)?;
    }
    None
}

/// If the block branches on `value`: where 0 leads, and whether no other value leads there.
fn test(module: &Module, body: &Body, position: usize, value: &str) -> Option<(usize, bool)> {
    let block = &body.blocks[position];
    let condition = module.first_operand(body.terminator_of(block))?.text;
    let (slot, is_only_zero) = match block.terminator {
        Terminator::Switch if condition == value => {
            let cases = module.successor_conditions(body, block);
            (cases.iter().position(|&it| it == "0")?, true)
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
            let order = 0.cmp(&right.signed());
            let holds = match Some(pair.operator).filter(|_| left.text == value)? {
                "eq" => order == Ordering::Equal,
                "ne" => order != Ordering::Equal,
                "slt" => order == Ordering::Less,
                "sgt" => order == Ordering::Greater,
                _ => return None,
            };
            let is_equality = matches!(pair.operator, "eq" | "ne");
            (usize::from(!holds), is_equality && order == Ordering::Equal)
        }
        _ => return None,
    };
    let successor = block.successors[slot];
    let slots = block.successors.iter().filter(|&&it| it == successor);
    Some((successor, is_only_zero && slots.count() == 1))
}
