//! Why a call cannot be promoted.

use crate::ir::syntax::SignatureMismatch;

const DUMP_EARLIER: &str = "use IR that was dumped right after `ctx-instr-gen`";

/// Each message can follow "cannot be promoted: ".
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("the function has no contextual counters of its own; {DUMP_EARLIER}")]
    NoMarkers,
    #[error("the function comes from a dump of single functions, which is not a whole module")]
    Partial,
    #[error("the optimiser has merged some of the function's counters or calls; {DUMP_EARLIER}")]
    Merged,
    #[error("some of the function's records lack counters that its IR has")]
    ShortRecords,
    #[error("the function has too many counters or call sites")]
    TooLarge,

    #[error(
        "the optimiser has copied the call, and the profile does not tell the copies apart; \
         {DUMP_EARLIER}"
    )]
    Copied,
    #[error("the counters do not determine how often the call ran and returned; {DUMP_EARLIER}")]
    Uncounted,
    #[error("the call is `musttail`, so nothing may come between it and the return")]
    MustTail,
    #[error("the call has a {0} bundle, which a direct copy of it may not have")]
    Bundle(String),
    #[error("the call or the target is in an address space that a call-site marker cannot hold")]
    AddressSpace,
    #[error("the type of the call or of the target cannot be read")]
    Unreadable,

    #[error(transparent)]
    Signature(#[from] SignatureMismatch),

    #[error("none of the modules defines or declares the target")]
    Unknown,
    #[error("the target is local to {0}, so no other module can name it")]
    Local(String),
    #[error("something else has the target's name in the function's module")]
    NameTaken,
    #[error("the profile adds the target's counts to those of another function of its name")]
    SharedName,
}
