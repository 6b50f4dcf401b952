//! The command that makes a link.

use clap::Args;

use super::messages::{Failure, report};
use super::opening::open_for;
use super::options::{Inputs, Subject, one_function, page_address};
use super::output::STANDARD_OUTPUT;
use crate::share::Link;
use crate::share::excerpt::COMFORTABLE_LENGTH;
use crate::view::{Sharing, share, view_of};

/// Print a link that shows one function's heat map to anyone, with no files
#[derive(Debug, Args)]
#[command(after_help = "Example:
  irheat link app.ll app.ctxprofdata --function parse --base https://example.org/irheat/")]
#[command(group = one_function())]
pub struct Arguments {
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
    /// Leave out source text, instructions, names and paths
    #[arg(long)]
    shape_only: bool,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let (query, base, is_shape_only) = (&self.subject.into(), self.base, self.shape_only);
        let workspace = open_for(query, &self.inputs)?;
        let mut link = Link::from(view_of(&workspace, query)?);
        link.view.note = self.note.filter(|note| !note.is_empty());
        let url = share(
            &workspace,
            &link,
            &Sharing {
                base,
                is_shape_only,
            },
        )?
        .url;
        let gap = match workspace.hot(query) {
            Ok(rows) => rows
                .is_empty()
                .then(|| "the profile has none that fit the function".to_owned()),
            Err(error) => Some(error.to_string()),
        };
        if let Some(gap) = gap {
            report("warning", &format!("the link shows no heat map: {gap}"));
        }
        if url.len() > COMFORTABLE_LENGTH {
            let risk = "which some programs cut short; `irheat bundle` is the other way";
            report(
                "warning",
                &format!("the link has {} characters, {risk}", url.len()),
            );
        }
        STANDARD_OUTPUT.print(&format!("{url}\n"))
    }
}
