//! The commands and their flags.

use std::path::PathBuf;

use clap::{ArgGroup, Parser, Subcommand, ValueEnum};

use super::options::{Inputs, Listing, Matching, Ranking, Scaling, Subject, WEIGHTING_HELP};
use super::output::Output;
use super::{forward, instrument, promote, view, wrapper};
use crate::Weighting;

/// Heat-mapped control-flow graphs from LLVM IR and a profile
#[derive(Debug, Parser)]
#[command(
    version,
    after_help = "\
Files are told apart by content, and may come in any order. Several profiles are summed. A folder
or a bundle stands for the files in it. Without a profile, counts come from the IR's !prof weights.

Examples:
  irheat cc -- clang -O2 app.c -o app && ./app && irheat hot irheat-out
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
    Cc(wrapper::Arguments),
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Rank functions by the IR instructions that they executed
    #[command(after_help = "Example:\n  irheat hot *.ll app.ctxprofdata --limit 10")]
    Hot(Ranking),

    /// Say how much of the profile matches the IR, and why the rest does not
    #[command(
        after_help = "It exits with 1 on a mismatch. --limit is of the functions under each cause.

Example:
  irheat check *.ll app.profdata"
    )]
    Check {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        listing: Listing,
    },

    /// Rank functions by the branch executions that flattening mispredicts
    #[command(after_help = "Example:\n  irheat diverge *.ll app.ctxprofdata --json")]
    Diverge(Ranking),

    /// List a function's contexts by cost, as paths that --context takes
    #[command(after_help = "Examples:
  irheat contexts app.ll app.ctxprofdata --function parse
  irheat contexts app.ll app.ctxprofdata --function parse --context serve")]
    #[command(group = one_function())]
    Contexts {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        subject: Subject,
        #[command(flatten)]
        listing: Listing,
    },

    /// Print how often each block ran
    #[command(after_help = "Examples:
  irheat counts app.ll app.ctxprofdata --function parse
  irheat counts app.ll app.ctxprofdata --context serve/2:parse --json")]
    Counts {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        subject: Subject,
        /// Print JSON, not a table
        #[arg(long)]
        json: bool,
    },

    /// Draw a function's heat-mapped control-flow graph
    #[command(after_help = "Examples:
  irheat cfg app.ll app.ctxprofdata --function parse -o parse.svg
  irheat cfg app.ll app.ctxprofdata --context serve/2:parse --format dot")]
    #[command(group = one_function())]
    Cfg {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        subject: Subject,
        /// By default the output's extension, or else SVG. JSON is never folded
        #[arg(long, value_enum)]
        format: Option<Picture>,
        /// Draw every block, with no cold region folded
        #[arg(long)]
        unfold: bool,
        #[command(flatten)]
        output: Output,
    },

    /// Compare two runs, or two versions of a program
    #[command(
        after_help = "Each side is counted on its own IR. A side that has none uses the other's.

Examples:
  irheat diff old/irheat-out new/irheat-out
  irheat diff old.irheat new.irheat
  irheat diff before.ctxprofdata after.ctxprofdata *.ll
  irheat diff before.ctxprofdata after.ctxprofdata app.ll --function parse --json
  irheat diff comparison.irheat    # a bundle that holds both"
    )]
    Diff {
        /// The earlier side: a profile, or a folder or a bundle that may hold IR too
        before: PathBuf,
        /// The later side: its profile, and the IR modules
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        matching: Matching,
        #[command(flatten)]
        subject: Subject,
        #[command(flatten)]
        listing: Listing,
    },

    /// Print the contexts as folded stacks, for speedscope and flamegraph tools
    #[command(after_help = "Example:\n  irheat stacks *.ll app.ctxprofdata -o app.folded")]
    Stacks {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        scaling: Scaling,
        #[command(flatten)]
        output: Output,
    },

    /// Print a link that shows one function's heat map to anyone, with no files
    #[command(after_help = "Example:
  irheat link app.ll app.ctxprofdata --function parse --base https://example.org/irheat/")]
    #[command(group = one_function())]
    Link {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        subject: Subject,
        /// The address where the page is hosted
        #[arg(long, value_name = "URL", value_parser = page_address)]
        base: String,
        /// A note to show above the graph
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        /// Leave out instructions, names and paths
        #[arg(long)]
        shape_only: bool,
    },

    /// Pack files, sources too, and a view into one .irheat file, for the page or any command
    #[command(after_help = "Example:\n  irheat bundle *.ll app.ctxprofdata app.c -o app.irheat")]
    Bundle {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        subject: Subject,
        /// The bundle to write
        #[arg(short = 'o', long, value_name = "FILE")]
        output: PathBuf,
    },

    /// Replace one module's instrumentation by !prof metadata, as LLVM does
    #[command(after_help = "Examples:
  irheat annotate app.ll app.ctxprofdata -o weighted.ll
  irheat annotate app.ll    # only removes the instrumentation")]
    Annotate {
        #[command(flatten)]
        inputs: Inputs,
        /// observed, estimated or llvm
        #[arg(long, default_value_t = Weighting::Llvm, long_help = WEIGHTING_HELP)]
        weighting: Weighting,
        #[command(flatten)]
        output: Output,
    },

    ForwardConstants(forward::Arguments),
    Instrument(instrument::Arguments),
    Promote(promote::Arguments),
    View(view::Arguments),

    /// Sum each function's counters over all its contexts
    #[command(after_help = "Example:\n  irheat flatten app.ctxprofdata --weighting llvm")]
    Flatten {
        /// Profiles
        #[arg(required = true, value_name = "PROFILE")]
        files: Vec<PathBuf>,
        /// observed, estimated or llvm
        #[arg(long, default_value_t = Weighting::Observed, long_help = WEIGHTING_HELP)]
        weighting: Weighting,
        #[command(flatten)]
        output: Output,
    },

    /// Write a contextual profile, or the sum of several, as YAML or bitstream
    #[command(after_help = "Examples:
  irheat convert app.ctxprofdata --to yaml
  irheat convert monday.json tuesday.json --to ctxprofdata -o sum.ctxprofdata")]
    Convert {
        /// Contextual profiles
        #[arg(required = true, value_name = "PROFILE")]
        files: Vec<PathBuf>,
        /// The format to write
        #[arg(long, value_enum, value_name = "FORMAT")]
        to: Encoding,
        #[command(flatten)]
        output: Output,
    },
}

fn page_address(text: &str) -> Result<String, &'static str> {
    let rest = ["https://", "http://"]
        .iter()
        .find_map(|scheme| text.strip_prefix(scheme));
    match rest.is_some_and(|rest| !rest.is_empty() && !rest.contains(char::is_whitespace)) {
        true => Ok(text.to_owned()),
        false => Err("expected an http or https address, with no space in it"),
    }
}

fn one_function() -> ArgGroup {
    let group = ArgGroup::new("one_function").args(["function", "context"]);
    group.required(true).multiple(true)
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Picture {
    Svg,
    Dot,
    Json,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Encoding {
    Yaml,
    Ctxprofdata,
}
