//! The commands that write a file: a picture, stacks, annotated IR or a profile.

use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::messages::{Failure, note, warn};
use super::opening::{open, open_for};
use super::options::{Inputs, Scaling, Subject, WEIGHTING_HELP, one_function};
use super::output::{Holding, Output};
use super::{inputs, parallel, png, rankings};
use crate::analysis::Paths;
use crate::profile::Weighting;
use crate::workspace::{self, GraphFormat, ProfileFormat, Query};

/// Draw a function's heat-mapped control-flow graph
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  irheat cfg app.ll app.ctxprofdata --function parse -o parse.svg
  irheat cfg app.ll app.ctxprofdata --context serve/2:parse --format dot")]
#[command(group = one_function())]
pub struct Cfg {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    subject: Subject,
    /// By default the output's extension, or else SVG. JSON is never folded
    #[arg(long, value_enum)]
    format: Option<Picture>,
    /// Draw each block as a node of its own
    #[arg(long)]
    unfold: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Picture {
    Svg,
    Png,
    Dot,
    Json,
}

impl Cfg {
    pub fn run(self) -> Result<(), Failure> {
        let choices: &[Holding] = match self.format {
            Some(Picture::Svg) => &[Holding::Svg],
            Some(Picture::Png) => &[Holding::Png],
            Some(Picture::Dot) => &[Holding::Dot],
            Some(Picture::Json) => &[Holding::Json],
            None => &[Holding::Svg, Holding::Png, Holding::Dot, Holding::Json],
        };
        let holding = self.output.check(choices, &self.inputs.files)?;
        let format = match holding {
            Holding::Dot => GraphFormat::Dot,
            Holding::Json => GraphFormat::Json,
            _ => GraphFormat::Svg,
        };
        let query = self.subject.into();
        let open = open_for(&query, &self.inputs)?;
        let picture = workspace::draw_graph(&open, &query, format, !self.unfold)?;
        match holding {
            Holding::Png => self
                .output
                .write(|out| out.write_all(&png::render(&picture)?)),
            _ => self.output.print(&picture),
        }
    }
}

/// Print the contexts as folded stacks, for speedscope and flamegraph tools
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  irheat stacks *.ll app.ctxprofdata -o app.folded")]
pub struct Stacks {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    scaling: Scaling,
    #[command(flatten)]
    output: Output,
}

impl Stacks {
    pub fn run(self) -> Result<(), Failure> {
        self.output.check(&[Holding::Stacks], &self.inputs.files)?;
        let (open, weighting) = (
            open_for(&Query::new(), &self.inputs)?,
            self.scaling.weighting,
        );
        let stacks = workspace::stacks(&open, weighting)?;
        rankings::warn_of("", &open.left_out(&Query::new().weighting(weighting)));
        self.output.write(|out| write!(out, "{stacks}"))
    }
}

/// Replace one module's instrumentation by !prof metadata, as LLVM does
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  irheat annotate app.ll app.ctxprofdata -o weighted.ll
  irheat annotate app.ll    # only removes the instrumentation")]
pub struct Annotate {
    #[command(flatten)]
    inputs: Inputs,
    /// observed, estimated or llvm
    #[arg(long, default_value_t = Weighting::Llvm, long_help = WEIGHTING_HELP)]
    weighting: Weighting,
    #[command(flatten)]
    output: Output,
}

impl Annotate {
    pub fn run(self) -> Result<(), Failure> {
        self.output.check(&[Holding::Ir], &self.inputs.files)?;
        // The process ends here, and freeing each function's body would only delay that.
        let open = ManuallyDrop::new(open(&self.inputs)?);
        let annotate = || workspace::annotate(&open, self.weighting);
        let annotated = parallel::ahead(|| workspace::read_ahead(&open), annotate)?;
        warn(&annotated.warnings);
        note(workspace::annotation_inference(&open).as_slice());
        let mut pieces = annotated.text.pieces();
        (self.output).write(|out| pieces.try_for_each(|it| out.write_all(it.as_bytes())))
    }
}

/// Sum each function's counters or samples over all its contexts
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  irheat flatten app.ctxprofdata --weighting llvm")]
pub struct Flatten {
    /// Profiles
    #[arg(required = true, value_name = "PROFILE")]
    files: Vec<PathBuf>,
    /// observed, estimated or llvm
    #[arg(long, default_value_t = Weighting::Observed, long_help = WEIGHTING_HELP)]
    weighting: Weighting,
    #[command(flatten)]
    output: Output,
}

impl Flatten {
    pub fn run(self) -> Result<(), Failure> {
        self.output.check(&[Holding::FlatProfile], &self.files)?;
        let open = inputs::open(&self.files, Paths::default())?;
        (self.output).print(&workspace::flatten(&open, self.weighting)?)
    }
}

/// Write a profile, or the sum of several: a contextual one as YAML or bitstream, a sample profile as text
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  irheat convert app.ctxprofdata --to yaml
  irheat convert monday.json tuesday.json --to ctxprofdata -o sum.ctxprofdata
  irheat convert app.afdo --to text")]
pub struct Convert {
    /// Contextual or sample profiles
    #[arg(required = true, value_name = "PROFILE")]
    files: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Encoding,
    #[command(flatten)]
    output: Output,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Encoding {
    Yaml,
    Ctxprofdata,
    Text,
}

impl Convert {
    pub fn run(self) -> Result<(), Failure> {
        let (holding, format) = match self.to {
            Encoding::Text => (Holding::FlatProfile, ProfileFormat::Text),
            Encoding::Yaml => (Holding::Yaml, ProfileFormat::Yaml),
            Encoding::Ctxprofdata => (Holding::Bitstream, ProfileFormat::Bitstream),
        };
        self.output.check(&[holding], &self.files)?;
        let open = inputs::open(&self.files, Paths::default())?;
        let write = workspace::convert(&open, format)?;
        if open
            .current
            .sum
            .samples()
            .is_some_and(|it| it.has_hashed_names())
        {
            warn(&["the profile has MD5 hashes for names; irheat reads those back from text, but LLVM matches none of them".to_owned()]);
        }
        self.output.write(write)
    }
}
