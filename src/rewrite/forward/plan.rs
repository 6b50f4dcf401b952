//! Finds a function's copies of constant memory, and decides what to do about each.

use std::collections::HashMap;

use super::Candidate;
use super::index::Index;
use super::obstacle::{Miss, Obstacle};
use super::role::Role;
use super::source::{Source, Sources, Substitute};
use super::spaces::{Change, carry};
use super::uses::Uses;
use super::walk::Walker;
use crate::ir::syntax::{Alloca, Transfer};
use crate::ir::{Body, Callee, Function, Kind};

/// Any of a function's plans can be applied together. Two share a pointer only where a phi or a
/// select merges their allocas, and neither changes that pointer's type.
#[derive(Debug)]
pub(super) struct Plan {
    pub alloca: usize,
    pub substitute: Substitute,
    pub changes: Vec<Change>,
    pub needless: Vec<usize>,
}

pub(super) struct Survey<'i, 'a> {
    pub uses: Uses<'i, 'a>,
    pub findings: Vec<(Candidate, Option<Plan>)>,
}

/// A transfer from constant memory.
#[derive(Clone, Copy)]
struct Fill<'u, 'a> {
    instruction: usize,
    transfer: &'u Transfer<'a>,
    source: Source<'a>,
}

/// `None` if nothing is copied from constant memory.
pub(super) fn survey<'i, 'a>(
    index: &'i Index<'a>,
    function: &Function,
    body: &'a Body,
) -> Option<Survey<'i, 'a>> {
    let uses = Uses::new(index, body);
    let fills = fills(&uses, function);
    if fills.is_empty() {
        return None;
    }
    let is_alloca = |&it: &usize| index.module.opcode(&body.instructions[it]) == "alloca";
    let allocas: Vec<usize> = (0..body.instructions.len()).filter(is_alloca).collect();
    let owners = owners(&uses, &allocas);
    let mut first_fills = HashMap::new();
    for fill in fills {
        let pointer = uses.value(fill.transfer.to.head);
        if let Some(&alloca) = pointer.and_then(|it| owners.get(&it)) {
            first_fills.entry(alloca).or_insert(fill);
        }
    }
    let mut walker = Walker::new(&uses, function.span);
    let finding = |(position, &alloca): (usize, &usize)| {
        let fill = *first_fills.get(&alloca)?;
        let plan = plan(&uses, &mut walker, alloca, fill);
        let candidate = Candidate {
            alloca: uses.name(alloca)?.text.to_owned(),
            position,
            source: fill.source.describe(),
            bytes: fill.transfer.length,
            copy: fill.instruction,
            miss: plan.as_ref().err().copied(),
        };
        Some((candidate, plan.ok()))
    };
    let findings = allocas.iter().enumerate().filter_map(finding).collect();
    Some(Survey { uses, findings })
}

fn fills<'u, 'a>(uses: &'u Uses<'_, 'a>, function: &Function) -> Vec<Fill<'u, 'a>> {
    let mut sources = Sources::new(uses, function);
    let fill = |instruction: usize| {
        let Kind::Call(Callee::Intrinsic(_)) = uses.body.instructions[instruction].kind else {
            return None;
        };
        let Role::Transfer(transfer) = uses.role(instruction) else {
            return None;
        };
        Some(Fill {
            instruction,
            transfer,
            source: sources.constant(transfer.from)?,
        })
    };
    (0..uses.body.instructions.len()).filter_map(fill).collect()
}

/// The nearest alloca that each pointer derives from.
fn owners(uses: &Uses, allocas: &[usize]) -> HashMap<usize, usize> {
    let mut found: Vec<(usize, usize)> = allocas.iter().map(|&it| (it, it)).collect();
    let mut owners: HashMap<usize, usize> = found.iter().copied().collect();
    let mut next = 0;
    while let Some(&(pointer, alloca)) = found.get(next) {
        for user in uses.of(pointer).iter().map(|it| it.user) {
            if matches!(uses.role(user), Role::Step(_) | Role::Merge(_)) {
                owners.entry(user).or_insert_with(|| {
                    found.push((user, alloca));
                    alloca
                });
            }
        }
        next += 1;
    }
    owners
}

fn plan(uses: &Uses, walker: &mut Walker, alloca: usize, fill: Fill) -> Result<Plan, Miss> {
    let (copy, source) = (fill.instruction, fill.source);
    if fill.transfer.is_typed {
        return Err(Obstacle::TypedPointers.at(copy));
    }
    let web = walker.walk(alloca, copy)?;
    if uses.index.module.is_partial {
        return Err(Obstacle::PartialModule.at(copy));
    }
    let (Index { module, types, .. }, made) = (uses.index, &uses.body.instructions[alloca]);
    let slot = Alloca::read(module, &mut types.borrow_mut(), made);
    let slot = slot.ok_or(Obstacle::UnknownSize.at(alloca))?;
    let substitute = (source.substitute(uses, slot.size, slot.align)).map_err(|it| it.at(copy))?;
    let root = Change {
        pointer: alloca,
        becomes: alloca,
        space: source.space,
    };
    Ok(Plan {
        alloca,
        substitute,
        changes: match slot.space == source.space {
            true => vec![root],
            false => carry(uses, &web, root)?,
        },
        needless: web.needless,
    })
}
