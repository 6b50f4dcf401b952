//! What the optimiser did with a function, as a link holds it.

use serde::{Deserialize, Serialize};

use super::{is_default, stored};
use crate::analysis::Bounded;
use crate::ir::BlockId;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Optimisation {
    /// The counts are of a later stage than the run.
    #[serde(skip_serializing_if = "is_default")]
    pub is_believed: bool,
    /// The misses first, and each kind by heat.
    #[serde(skip_serializing_if = "is_default")]
    pub remarks: Vec<BlockRemark>,
    /// Some branches that flattening misjudges, each with what follows from that.
    #[serde(skip_serializing_if = "is_default")]
    pub consequences: Vec<(BlockId, String)>,
    /// By ascending block. Only for the optimised state, beside its run.
    #[serde(skip_serializing_if = "is_default")]
    pub beliefs: Vec<BlockBelief>,
    #[serde(skip_serializing_if = "is_default")]
    pub timeline: Option<PassTimeline>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockRemark {
    pub block: BlockId,
    /// `file.c:12`, where the code was written.
    pub place: String,
    /// Such as `inlined` or `not vectorised`.
    pub outcome: String,
    pub is_miss: bool,
    /// If it is about a call that the block makes.
    pub callee: Option<String>,
    pub message: String,
    pub advice: Option<String>,
}

/// The instruction of a block that tells best how far its believed count is off.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockBelief {
    pub block: BlockId,
    /// Such as `the call of f at file.c:12`.
    pub subject: String,
    /// What LLVM believes of this copy.
    pub own: u64,
    /// What it believes of all the copies.
    pub believed: u64,
    #[serde(with = "stored")]
    pub ran: Bounded,
    pub copies: usize,
    /// No pass can have changed how often it really runs.
    pub is_sure: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PassTimeline {
    /// The passes that change the function.
    pub passes: Vec<PassPoint>,
    /// The position of the one that has just run.
    pub at: usize,
    /// The blocks that it has changed, ascending.
    pub changed: Vec<BlockId>,
    /// What its damage rests on.
    pub evidence: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PassPoint {
    pub name: String,
    pub blocks: usize,
    pub cost: Option<u64>,
    /// In thousandths.
    pub damage: u16,
}
