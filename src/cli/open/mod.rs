//! `irheat open`: shows files on the page, in the user's browser.

mod files;
mod server;

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use clap::Args;

use super::messages::{Failure, report};
use super::options::{Inputs, Matching, Subject, page_address};
use super::output::STANDARD_OUTPUT;
use super::page::Page;
use super::wrapper::default_folder;
use crate::share::{Hosted, Link, Source};
use files::ServedFiles;
use server::{BUNDLE, Server};

/// Show files as heat maps in the browser
#[derive(Debug, Args)]
#[command(after_help = "\
It serves the page to this computer alone, until you stop it. After a build or a run, the page offers
the new files.

Examples:
  irheat cc -- clang -O2 app.c -o app && ./app && irheat open
  irheat open app.ll app.ctxprofdata --function parse")]
pub struct Arguments {
    /// IR, profiles, bundles and folders. By default $IRHEAT_DIR, or else irheat-out
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    matching: Matching,
    #[command(flatten)]
    subject: Subject,
    /// Only print the address
    #[arg(long)]
    no_browser: bool,
    /// The address of a hosted page, for the links that Share makes
    #[arg(long, value_name = "URL", value_parser = page_address)]
    base: Option<String>,
}

impl Arguments {
    pub fn run(self, page: &[u8]) -> Result<(), Failure> {
        let (page, mut files) = (Page::unpack(page)?, self.files);
        if files.is_empty() {
            files.push(default_folder());
            if !files[0].exists() {
                return Err(Failure::NoFolder(files.remove(0)));
            }
        }
        let inputs = Inputs {
            files,
            matching: self.matching,
        };
        let (files, view) = ServedFiles::new(inputs, &self.subject.into())?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(Failure::Serve)?;
        let server = Server::new(&listener, page, files, self.base).map_err(Failure::Serve)?;
        let source = Source::Hosted(Hosted {
            ir: vec![BUNDLE.to_owned()],
            profiles: Vec::new(),
        });
        let address = format!(
            "{}#{}",
            server.address(),
            Link {
                source,
                ..view.into()
            }
            .to_fragment()
        );
        STANDARD_OUTPUT.print(&format!("{address}\n"))?;
        report(
            "note",
            "serving the page to this computer alone; Ctrl+C stops it",
        );
        if !self.no_browser {
            // A browser that the user names may not return until it is closed.
            std::thread::spawn(move || {
                if let Err(cause) = opener::open_browser(address) {
                    report(
                        "warning",
                        &format!("cannot start a browser ({cause}); open the address yourself"),
                    );
                }
            });
        }
        server.serve(listener).map_err(Failure::Serve)
    }
}
