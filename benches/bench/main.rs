//! Measures irheat beside its peers, and prints a Markdown table. `./x bench` runs it.

mod annotate;
mod bitcode;
mod corpus;
mod generate;
mod growth;
mod large;
mod layout;
mod measure;
mod table;
mod viewer;
mod yaml;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};

use table::Line;

#[derive(Parser)]
#[command(bin_name = "./x bench")]
struct Arguments {
    /// All of them, if none is named
    rows: Vec<Row>,
    #[command(subcommand)]
    job: Option<Job>,
    /// Cargo passes this.
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Row {
    /// `annotate` beside `opt`
    Annotate,
    /// A bitstream profile to YAML, beside `llvm-ctxprof-util`
    Yaml,
    /// `hot` on bitcode, beside `llvm-dis`
    Bitcode,
    /// The corpus's largest graphs, beside `dot`
    Layout,
    /// Layout time as generated graphs grow
    Growth,
    /// What the page's worker does for the corpus, natively
    Viewer,
    /// The same for 10 million contexts and 500 MB of IR
    Large,
}

#[derive(Subcommand)]
enum Job {
    /// Writes modules and their profile. Scale 1 is 10 million contexts and 500 MB of IR
    Generate { folder: PathBuf, scale: f64 },
    /// Opens files as the page's worker does, and prints the time of each step
    View { files: Vec<PathBuf> },
}

impl Row {
    fn measure(self) -> Vec<Line> {
        match self {
            Self::Annotate => annotate::lines(),
            Self::Yaml => yaml::lines(),
            Self::Bitcode => bitcode::lines(),
            Self::Layout => layout::lines(),
            Self::Growth => growth::lines(),
            Self::Viewer => viewer::lines(),
            Self::Large => large::lines(),
        }
    }
}

fn main() -> ExitCode {
    let Arguments { rows, job, .. } = Arguments::parse();
    match job {
        Some(Job::Generate { folder, scale }) => drop(generate::write(&folder, scale)),
        Some(Job::View { files }) => viewer::print_visit(&files),
        None => {
            let rows = match &rows[..] {
                [] => Row::value_variants(),
                named => named,
            };
            return table::print(rows.iter().flat_map(|row| row.measure()));
        }
    }
    ExitCode::SUCCESS
}
