//! Measures irheat beside its peers, and prints a Markdown table. `./x bench` runs it.

mod annotate;
mod bitcode;
#[path = "../../tests/page/browser.rs"]
#[allow(dead_code, reason = "the tests use more of it")]
mod browser;
mod builds;
mod corpus;
#[path = "../../tests/page/driver.rs"]
#[allow(dead_code, reason = "the tests use more of it")]
mod driver;
mod generate;
mod growth;
mod layout;
mod measure;
mod page;
mod programs;
#[path = "../../tests/page/site.rs"]
#[allow(dead_code, reason = "the tests use more of it")]
mod site;
mod table;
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
    /// `hot` on 1,000 raw profiles, beside `llvm-profdata merge`
    Runs,
    /// A build through `irheat cc`, beside one without
    Wrapper,
    /// The corpus's largest graphs, beside `dot`
    Layout,
    /// Layout time as generated graphs grow
    Growth,
    /// From a drop to a heat map in Chromium, beside `opt`
    Opening,
    /// Panning, zooming and changing context in Chromium
    Frames,
    /// 10 million contexts and 500 MB of IR in Chromium
    Large,
    /// What a first visit downloads
    Size,
}

#[derive(Subcommand)]
enum Job {
    /// Writes modules and their profile. Scale 1 is 10 million contexts and 500 MB of IR
    Generate { folder: PathBuf, scale: f64 },
}

impl Row {
    fn measure(self) -> Vec<Line> {
        match self {
            Self::Annotate => annotate::lines(),
            Self::Yaml => yaml::lines(),
            Self::Bitcode => bitcode::lines(),
            Self::Runs => builds::runs(),
            Self::Wrapper => builds::wrapper(),
            Self::Layout => layout::lines(),
            Self::Growth => growth::lines(),
            Self::Opening => page::opening(),
            Self::Frames => page::frames(),
            Self::Large => page::large(),
            Self::Size => page::size(),
        }
    }
}

fn main() -> ExitCode {
    let Arguments { rows, job, .. } = Arguments::parse();
    match job {
        Some(Job::Generate { folder, scale }) => drop(generate::write(&folder, scale)),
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
