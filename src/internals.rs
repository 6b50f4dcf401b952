//! What irheat's binaries, tests, benchmarks and fuzz targets need besides the public items.

#[cfg(not(target_arch = "wasm32"))]
pub use crate::cli::main as run_command;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub use crate::web::{start_lean_worker, start_page, start_worker};

pub mod analysis {
    pub use crate::analysis::{Grouping, Paths, Program, Scope, overlay};
}

pub mod bitstream {
    pub use crate::bitstream::{Writer, block_info};
}

pub mod flow {
    pub use crate::flow::{Evidence, Flow, Graph, LoopForest, Plan};
}

pub mod guid {
    pub use crate::guid::Guid;
}

pub mod ir {
    pub use crate::ir::{
        BlockId, Body, Function, Instruction, Instrumentation, Kind, Linkage, Module, Span, Token,
        TokenKind, counter_label, read_bitcode, read_modules,
    };

    pub mod syntax {
        pub use crate::ir::syntax::{Attributes, Symbols};
    }
}

pub mod layout {
    pub use crate::layout::{Boxes, Layout, Size, lay_out};
}

pub mod pgo {
    pub use crate::pgo::instrumentation::{Placed, Placer, ValueKind};
    pub use crate::pgo::{BranchProbabilityAnalysis, InstrumentedCfg};
}

pub mod profile {
    pub use crate::profile::{Profile, ctx, instr, sample};
}

pub mod rewrite {
    pub use crate::rewrite::instrument::Flavour;
}

// The page uses parts of these five that the command does not, and tests run those natively.
pub mod draw {
    pub use crate::draw::*;
}

pub mod share {
    pub use crate::share::*;
}

pub mod workspace {
    pub use crate::workspace::*;
}

pub mod view {
    pub use crate::view::*;
}

pub mod state {
    pub use crate::state::*;
}
