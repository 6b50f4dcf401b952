//! The rewrites that a workspace can make, each behind [`Rewriter`].

mod forward;
mod indirect_calls;
mod interface;
mod promote;

pub use forward::{ConstantCopy, Spot, constant_copies, forward_all};
pub use indirect_calls::{Candidate, CandidateTarget, promotions};
pub use interface::{Offer, Opportunities, Opportunity};
pub use promote::{Promoted, module_text, promote};

use super::error::{Error, bail};
use super::host::Workspace;
use crate::draw::clip;
use crate::share::Rewrite;
use interface::{Edit, LONGEST_NAME, Rewriter};

/// In the order in which the page lists them.
pub(crate) const REWRITERS: [&dyn Rewriter; 2] = [&promote::Promote, &forward::Forward];

/// A failure changes nothing.
pub fn rewrite(workspace: &mut Workspace, rewrite: &Rewrite) -> Result<Edit, Error> {
    let fields = rewrite.fields();
    let fields = Vec::from_iter(fields.iter().map(String::as_str));
    let Some(edit) = REWRITERS.iter().find_map(|it| it.edit(workspace, &fields)) else {
        let forms = REWRITERS.map(|it| format!("`{}`", it.form())).join(" or ");
        let found = clip(&rewrite.to_string(), LONGEST_NAME);
        bail!("expected {forms}, not `{found}`");
    };
    edit.inspect(|edit| edit.apply_to(workspace))
}
