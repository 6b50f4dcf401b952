//! The commands and their flags.

use clap::{Parser, Subcommand};

use super::{
    bundle, check, exports, forward, instrument, link, open, promote, queries, rankings, view,
    wrapper,
};

/// Heat-mapped control-flow graphs from LLVM IR and a profile
#[derive(Debug, Parser)]
#[command(
    version,
    after_help = "\
Files are told apart by content, and may come in any order. Several profiles are summed. A folder
or a bundle stands for the files in it. Without a profile, counts come from the IR's !prof weights.

Examples:
  irheat cc -- clang -O2 app.c -o app && ./app && irheat open
  irheat cargo run --release && irheat open
  irheat hot app.ll app.profdata
  irheat check app.ll app.profdata
  irheat diverge app.ll app.ctxprofdata
  irheat cfg app.ll app.ctxprofdata --function parse -o parse.svg"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub job: Job,
}

#[derive(Debug, Subcommand)]
pub enum Job {
    #[command(flatten)]
    Ask(Command),
    Cc(wrapper::cc::Arguments),
    Cargo(wrapper::cargo::Arguments),
    /// Cargo runs each program through this
    #[command(hide = true)]
    CargoRunner(wrapper::cargo::Program),
}

#[derive(Debug, Subcommand)]
pub enum Command {
    Open(open::Arguments),
    Hot(rankings::Hot),
    Calls(queries::Calls),

    Check(check::Check),

    Diverge(rankings::Diverge),

    Contexts(queries::Contexts),

    Counts(queries::Counts),

    Cfg(exports::Cfg),

    Diff(rankings::Diff),

    Remarks(super::remarks::Arguments),
    Passes(super::passes::Arguments),
    Stacks(exports::Stacks),

    Link(link::Arguments),

    Bundle(bundle::Arguments),

    Annotate(exports::Annotate),

    ForwardConstants(forward::Arguments),
    Instrument(instrument::Arguments),
    Promote(promote::Arguments),
    View(view::Arguments),

    Flatten(exports::Flatten),

    Convert(exports::Convert),
    /// Print a script that completes irheat's commands and flags
    #[command(
        after_help = "Example:\n  irheat completions bash > ~/.local/share/bash-completion/completions/irheat"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}
