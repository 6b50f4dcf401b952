//! Makes the link for a view.

use serde::{Deserialize, Serialize};

use super::excerpting::excerpt;
use crate::share::excerpt::{Excerpt, Shared};
use crate::share::{Link, Mode, Source, View};
use crate::workspace::focus::{Focus, Query};
use crate::workspace::{Error, Workspace};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sharing {
    /// The page's address.
    pub base: String,
    pub is_shape_only: bool,
}

#[doc(hidden)]
impl Workspace {
    /// The view of what the query names. Unlike an address, a query that names nothing is refused.
    pub fn view(&self, query: &Query) -> Result<View, Error> {
        let mut view = View {
            weighting: query.weighting,
            ..View::default()
        };
        if query.function.is_some() || query.context.is_some() {
            let focus = Focus::of(self.run(), query)?;
            view.turn_to(focus.run.key(focus.id), focus.run.context(&focus.scope));
        }
        Ok(view)
    }

    /// A link that needs none of the files.
    pub fn share(&self, link: &Link, sharing: &Sharing) -> Result<Shared, Error> {
        let mut link = link.clone();
        link.mode = Mode::Work;
        let refusal = |flaw| Error::new(format!("a link to this {flaw}; send a bundle instead"));
        let (mut excerpt, link) = match &link.source {
            Source::Example(_) => {
                let lines = vec!["Which example is open, and your view of it".to_owned()];
                return Ok(Shared::new(&link, &sharing.base, lines));
            }
            Source::Excerpt(data) => (Excerpt::decode(data).map_err(refusal)?, link),
            Source::Files | Source::Hosted(_) => excerpt(self, &link)?,
        };
        if sharing.is_shape_only {
            excerpt = excerpt.shape_only();
        }
        excerpt.share(&link, &sharing.base).map_err(refusal)
    }
}
