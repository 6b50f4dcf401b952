//! The rewrites that a workspace can make, each behind [`Rewriter`].

mod forward;
mod indirect_calls;
mod interface;
mod promote;

pub use forward::{ConstantCopy, Spot};
pub use indirect_calls::{Candidate, CandidateTarget};
pub use interface::{Offer, Opportunities, Opportunity};
pub use promote::{Promoted, PromotedSite};

use super::{Error, Workspace};
use crate::draw::clip;
use crate::share::Rewrite;
pub(crate) use interface::Edit;
use interface::{LONGEST_NAME, Rewriter};

/// In the order in which the page lists them.
pub(crate) const REWRITERS: [&dyn Rewriter; 2] = [&promote::Promote, &forward::Forward];

#[doc(hidden)]
impl Workspace {
    /// A failure changes nothing.
    pub fn rewrite(&mut self, rewrite: &Rewrite) -> Result<Edit, Error> {
        let fields = rewrite.fields();
        let fields = Vec::from_iter(fields.iter().map(String::as_str));
        let Some(edit) = REWRITERS.iter().find_map(|it| it.edit(self, &fields)) else {
            let forms = REWRITERS.map(|it| format!("`{}`", it.form())).join(" or ");
            let found = clip(&rewrite.to_string(), LONGEST_NAME);
            return Err(Error::new(format!("expected {forms}, not `{found}`")));
        };
        edit.inspect(|edit| edit.apply_to(self))
    }
}
