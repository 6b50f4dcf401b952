//! The command that packs files into a bundle, or into one HTML file with the page.

use std::fs::File;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use clap::Args;

use super::messages::{Failure, report};
use super::options::{Inputs, Subject, page_address};
use super::output::{Holding, Output};
use super::packing::{Sources, pack};
use super::page::{Page, is_standalone};
use super::{inputs, progress};
use crate::draw::number::plural;
use crate::share::bundle::is_only_a_bundle;
use crate::share::inflate::decompress;

/// Pack files, their sources and a view into one .irheat file, or into one .html file with the page
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  irheat bundle irheat-out -o app.irheat
  irheat bundle *.ll app.ctxprofdata --function parse -o app.html")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    subject: Subject,
    /// The file to write
    #[arg(short = 'o', long, value_name = "FILE")]
    output: PathBuf,
    /// Leave out all source files
    #[arg(long)]
    no_sources: bool,
    /// For HTML: the address of a hosted page, for the links that Share makes
    #[arg(long, value_name = "URL", value_parser = page_address)]
    base: Option<String>,
}

impl Arguments {
    pub fn run(self, page: &[u8]) -> Result<(), Failure> {
        let output = Output {
            path: Some(self.output.clone()),
        };
        let holding = output.choose(&[Holding::Bundle, Holding::Html]);
        let is_html = matches!(holding, Ok(Holding::Html));
        // As after `-o *.ll`, where the name was forgotten.
        if holds_something_else(&self.output, is_html) {
            let why = if is_html {
                "irheat did not make it"
            } else {
                "it is not a bundle"
            };
            return Err(Failure::Overwrite(self.output, why));
        }
        holding?;
        let page = is_html.then(|| Page::unpack(page)).transpose()?;
        let sources = if self.no_sources {
            Sources::LeftOut
        } else {
            Sources::Included
        };
        let packed = pack(&self.inputs, &self.subject.into(), sources)?;
        progress::show(|| "Packing the files".to_owned());
        let bytes = packed.bundle.write().map_err(Failure::Bundle)?;
        match page {
            Some(page) => output.write(page.standalone(&bytes, self.base.as_deref())?)?,
            None => output.write(|out| out.write_all(&bytes))?,
        }
        let name = self.output.display();
        report(
            "note",
            &match packed.sources {
                0 => format!("{name} includes 0 sources"),
                count => format!(
                    "{name} includes {}; --no-sources leaves sources out",
                    plural(count, "source")
                ),
            },
        );
        Ok(())
    }
}

fn holds_something_else(path: &Path, is_html: bool) -> bool {
    let content = || Some(decompress(&inputs::read(path).ok()?).ok()?.into_owned());
    let is_ours = || match path.extension().is_some_and(|it| it == "gz") {
        _ if is_html => content().is_some_and(|it| is_standalone(&it)),
        true => content().is_some_and(|it| is_only_a_bundle(Cursor::new(it))),
        false => File::open(path).is_ok_and(is_only_a_bundle),
    };
    path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) && !is_ours()
}
