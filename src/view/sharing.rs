//! Makes the link for a view.

use serde::{Deserialize, Serialize};

use super::excerpting::excerpt;
use crate::lean::require_whole;
use crate::share::excerpt::{Excerpt, Shared};
use crate::share::{Link, Mode, Source, View};
use crate::workspace::{Error, Focus, Query, Replay, Snapshot, fault};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sharing {
    /// The page's address.
    pub base: String,
    pub is_shape_only: bool,
}

/// The view of what the query names. Unlike an address, a query that names nothing is refused.
pub fn view_of(snapshot: &Snapshot, query: &Query) -> Result<View, Error> {
    let mut view = View {
        weighting: snapshot.run().effective(query.weighting),
        ..View::default()
    };
    if query.function.is_some() || query.context.is_some() {
        let focus = Focus::of(snapshot.run(), query)?;
        view.turn_to(focus.run.key(focus.id), focus.run.context(&focus.scope));
    }
    Ok(view)
}

/// A link that needs none of the files.
pub fn share(snapshot: &Snapshot, link: &Link, sharing: &Sharing) -> Result<Shared, Error> {
    share_after(
        snapshot,
        &Replay::new(snapshot, &link.rewrites),
        link,
        sharing,
    )
}

/// `replay` is that of the link's rewrites.
pub(super) fn share_after(
    snapshot: &Snapshot,
    replay: &Replay,
    link: &Link,
    sharing: &Sharing,
) -> Result<Shared, Error> {
    require_whole();
    let mut link = link.clone();
    link.mode = Mode::Work;
    let refusal = |flaw| fault!("a link to this {flaw}; send a bundle instead");
    let (mut excerpt, link) = match &link.source {
        Source::Example(_) => {
            let mut lines = vec!["Which example is open, and your view of it".to_owned()];
            lines.extend(link.rewrites.first().map(|_| "Your rewrites".to_owned()));
            return Ok(Shared::new(&link, &sharing.base, lines));
        }
        Source::Excerpt(data) => {
            let excerpt = Excerpt::decode(data).map_err(refusal)?;
            (excerpt.pruned(&mut link), link)
        }
        Source::Files | Source::Hosted(_) => excerpt(snapshot, replay, &link)?,
    };
    if sharing.is_shape_only {
        excerpt = excerpt.shape_only();
    }
    excerpt.share(&link, &sharing.base).map_err(refusal)
}
