//! Follows an alloca's address through a function, to see that all but one copy only read it.

use std::collections::HashMap;

use super::obstacle::{Miss, Obstacle};
use super::role::Role;
use super::uses::{Use, Uses};
use crate::ir::Span;
use crate::ir::syntax::Attributes;

/// A phi can lead any number of allocas to the same uses. So that time stays linear, each alloca
/// may visit this many, and takes the rest from a stock that grows with the function.
const FREE_VISITS: usize = 1000;
const VISITS_PER_BYTE: usize = 4;

pub(super) struct Walker<'u, 'i, 'a> {
    uses: &'u Uses<'i, 'a>,
    stock: usize,
}

/// All that an alloca's address reaches.
#[derive(Debug, Default)]
pub(super) struct Web {
    /// The alloca, and then the pointers that derive from it.
    pub pointers: Vec<usize>,
    /// The copy, and the lifetime markers.
    pub needless: Vec<usize>,
}

impl<'u, 'i, 'a> Walker<'u, 'i, 'a> {
    pub fn new(uses: &'u Uses<'i, 'a>, function: Span) -> Self {
        let stock = function.range().len().saturating_mul(VISITS_PER_BYTE);
        Self { uses, stock }
    }

    pub fn walk(&mut self, alloca: usize, copy: usize) -> Result<Web, Miss> {
        let mut web = Web::default();
        web.pointers.push(alloca);
        let mut may_have_moved = HashMap::from([(alloca, false)]);
        let (mut next, mut visits) = (0, 0);
        while let Some(&pointer) = web.pointers.get(next) {
            let has_moved = may_have_moved[&pointer];
            for used in self.uses.of(pointer) {
                let blame = |obstacle: Obstacle| obstacle.at(used.user);
                visits += 1;
                if visits > FREE_VISITS {
                    self.stock = (self.stock.checked_sub(1)).ok_or(blame(Obstacle::Entangled))?;
                }
                match effect(self.uses.role(used.user), used).map_err(blame)? {
                    Effect::Reads => {}
                    Effect::Marks => web.needless.push(used.user),
                    Effect::Fills if used.user != copy => return Err(blame(Obstacle::Written)),
                    Effect::Fills if has_moved => return Err(blame(Obstacle::CopiedAtOffset)),
                    Effect::Fills => web.needless.push(copy),
                    Effect::Derives { moves } => {
                        if may_have_moved
                            .insert(used.user, has_moved || moves)
                            .is_none()
                        {
                            web.pointers.push(used.user);
                        }
                    }
                }
            }
            next += 1;
        }
        Ok(web)
    }
}

enum Effect {
    Reads,
    Marks,
    Fills,
    Derives { moves: bool },
}

fn effect(role: &Role, used: &Use) -> Result<Effect, Obstacle> {
    let is_in = |operand: Span| operand.range().contains(&used.name.start());
    match role {
        Role::Load | Role::Debug => Ok(Effect::Reads),
        Role::Lifetime => Ok(Effect::Marks),
        Role::Step(step) => Ok(Effect::Derives {
            moves: step.moves(),
        }),
        // It may yield other memory, and a copy into that must stay.
        Role::Merge(_) => Ok(Effect::Derives { moves: true }),
        Role::Transfer(transfer) if transfer.is_volatile => Err(Obstacle::Volatile),
        Role::Transfer(transfer) if is_in(transfer.to.value) => Ok(Effect::Fills),
        Role::Transfer(_) => Ok(Effect::Reads),
        Role::Store(address) if is_in(*address) => Err(Obstacle::Written),
        Role::Store(_) => Err(Obstacle::Escapes),
        Role::Call(arguments) => {
            let position = arguments.partition_point(|(it, _)| it.end() <= used.name.start());
            match arguments.get(position).filter(|(it, _)| is_in(*it)) {
                None => Err(Obstacle::OtherUse),
                Some((_, it)) if !it.contains(Attributes::READONLY) => Err(Obstacle::CallWrites),
                Some((_, it)) if !it.contains(Attributes::NOCAPTURE) => Err(Obstacle::CallCaptures),
                Some(_) => Ok(Effect::Reads),
            }
        }
        Role::Refuses(obstacle) => Err(*obstacle),
    }
}
