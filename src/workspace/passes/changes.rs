//! Tells which blocks a pass has changed.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;

use crate::ir::{Block, BlockId, Body, Module, TokenKind};

/// Of its instructions and its weights. A change anywhere renumbers all the unnamed values, nodes and attribute
/// groups after it, so those count as alike.
fn signature(module: &Module, body: &Body, block: &Block) -> u64 {
    let mut hasher = DefaultHasher::new();
    for instruction in body.instructions_of(block).iter().filter(|it| it.is_work()) {
        let is_renumbered = |kind, text: &str| {
            kind == TokenKind::Metadata
                || text.starts_with(['%', '#']) && text[1..].bytes().all(|it| it.is_ascii_digit())
        };
        let tokens = module
            .tokens(instruction.code())
            .filter(|it| !is_renumbered(it.kind, it.text));
        tokens.for_each(|it| it.text.hash(&mut hasher));
    }
    module
        .branch_weights(body.terminator_of(block))
        .hash(&mut hasher);
    hasher.finish()
}

pub(super) fn fingerprint(module: &Module, body: &Body) -> u64 {
    let mut hasher = DefaultHasher::new();
    for block in body.blocks.values() {
        (signature(module, body, block), &block.successors).hash(&mut hasher);
    }
    hasher.finish()
}

/// Those of the second body that the first has no like of.
pub(super) fn changed_blocks(
    [(old_module, old), (module, body)]: [(&Module, &Body); 2],
) -> Vec<BlockId> {
    let mut unclaimed = old
        .blocks
        .values()
        .map(|it| signature(old_module, old, it))
        .counts();
    let is_new = |&block: &BlockId| {
        let copies = unclaimed.get_mut(&signature(module, body, &body.blocks[block]));
        copies.filter(|it| **it > 0).map(|it| *it -= 1).is_none()
    };
    body.blocks.keys().filter(is_new).collect()
}
