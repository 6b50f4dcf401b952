//! Carries a source's address space through the pointers that derive from an alloca.

use std::collections::HashMap;

use super::obstacle::{Miss, Obstacle};
use super::role::Role;
use super::uses::Uses;
use super::walk::Web;
use crate::ir::syntax::StepKind;

/// What becomes of one pointer.
#[derive(Debug, Clone, Copy)]
pub(super) struct Change {
    pub pointer: usize,
    /// The value that takes its place, which may be itself. The alloca stands for the source.
    pub becomes: usize,
    pub space: u32,
}

/// A pointer is settled only after all its pointer operands, whichever of them is found first.
pub(super) fn carry(uses: &Uses, web: &Web, source: Change) -> Result<Vec<Change>, Miss> {
    check_uses(uses, web, source.space)?;
    let (pointers, mut waiting) = operand_counts(uses, source.pointer);
    let has_stranger =
        |it: &&usize| matches!(uses.role(**it), Role::Merge(all) if waiting[*it] != *all);
    if let Some(&merge) = pointers.iter().find(has_stranger) {
        return Err(Obstacle::Merged.at(merge));
    }
    let (mut ready, mut settled) = (vec![source], Vec::new());
    while let Some(operand) = ready.pop() {
        settled.push(operand);
        for user in uses.of(operand.pointer).iter().map(|it| it.user) {
            let kept = Change {
                pointer: user,
                becomes: user,
                ..operand
            };
            let dropped = Change {
                pointer: user,
                ..operand
            };
            match (step_kind(uses, user), waiting.get_mut(&user)) {
                (Some(StepKind::CastTo(to)), _) if to == source.space => settled.push(dropped),
                (kind, Some(unsettled)) => {
                    *unsettled -= 1;
                    let change = if kind == Some(StepKind::Bitcast) {
                        dropped
                    } else {
                        kept
                    };
                    ready.extend((*unsettled == 0).then_some(change));
                }
                (_, None) => {}
            }
        }
    }
    match pointers.iter().find(|it| waiting[*it] > 0) {
        Some(&merge) => Err(Obstacle::LoopCarried.at(merge)),
        None => Ok(settled),
    }
}

fn step_kind(uses: &Uses, instruction: usize) -> Option<StepKind> {
    match uses.role(instruction) {
        Role::Step(step) => Some(step.kind),
        _ => None,
    }
}

/// However many casts a pointer has been through, it still points into the space `from`.
fn check_uses(uses: &Uses, web: &Web, from: u32) -> Result<(), Miss> {
    for user in web
        .pointers
        .iter()
        .flat_map(|&it| uses.of(it))
        .map(|it| it.user)
    {
        if let Role::Call(_) = uses.role(user) {
            return Err(Obstacle::CallNeedsSpace.at(user));
        }
        if let Some(StepKind::CastTo(to)) = step_kind(uses, user)
            && to != from
            && !uses.index.target.can_cast(from, to)
        {
            return Err(Obstacle::InvalidCast { from, to }.at(user));
        }
    }
    Ok(())
}

/// The pointers whose type changes, and how many operands of each are such pointers. A cast's
/// result keeps its type, and so does all that follows it.
fn operand_counts(uses: &Uses, alloca: usize) -> (Vec<usize>, HashMap<usize, usize>) {
    let (mut pointers, mut counts) = (vec![alloca], HashMap::from([(alloca, 0)]));
    let mut next = 0;
    while let Some(&pointer) = pointers.get(next) {
        for user in uses.of(pointer).iter().map(|it| it.user) {
            let is_derived = matches!(uses.role(user), Role::Step(_) | Role::Merge(_));
            if is_derived && !matches!(step_kind(uses, user), Some(StepKind::CastTo(_))) {
                *counts.entry(user).or_insert_with(|| {
                    pointers.push(user);
                    0
                }) += 1;
            }
        }
        next += 1;
    }
    (pointers, counts)
}
