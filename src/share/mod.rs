//! What a user can pass on: views, links and bundles. `docs/formats.md` specifies them.

pub mod bundle;
mod examples;
pub mod excerpt;
mod format;
mod fragment;
pub mod inflate;
mod link;
mod path;
mod rewrite;
mod steps;
mod version;
mod view;

pub use examples::{EXAMPLES, Example};
pub use link::{Hosted, Link, Mode, Source};
pub use path::{ContextPath, OUTSIDE, Start};
pub use rewrite::{Remap, RemapChain, Rewrite, RewriteKind, RewriteSummary};
pub use view::{Against, Folds, Framing, List, Pane, Ranked, Stage, View};

/// Why a link or a bundle cannot be opened. Each is the end of a sentence that begins with it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("is cut short")]
    CutShort,
    #[error("is in format {0}, from a newer version of irheat")]
    Newer(u64),
    #[error("is over the limit of {} MiB unpacked", .0 >> 20)]
    TooLarge(u64),
    #[error("is over the limit of {0} {1} in a function")]
    TooMany(usize, &'static str),
    #[error("is longer than the {} MiB that browsers open", .0 >> 20)]
    TooLong(usize),
    #[error("is damaged: {0}")]
    Damaged(String),
}

impl Flaw {
    fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// A message for the user, with what to do.
    pub fn in_link(&self) -> String {
        let cure = match self {
            Self::CutShort => {
                ", as chat and mail programs do to long ones. A whole link ends in `&end`: copy \
                 all of it, or ask its sender for a bundle"
            }
            Self::Newer(_) => ". Reload the page while online, or open the link on a newer site",
            Self::TooLarge(_) | Self::TooMany(..) | Self::TooLong(_) | Self::Damaged(_) => {
                ". Ask its sender for a bundle"
            }
        };
        format!("This link {self}{cure}.")
    }
}
