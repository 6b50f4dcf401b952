//! The files that the page gives out.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Viewer;
use crate::lean::require_whole;
use crate::profile::Weighting;
use crate::profile::ctx::write_bitstream;
use crate::share::Link;
use crate::workspace::{Error, annotate_module, file_name, flatten, module_text, stacks};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Download {
    /// Of the module at this position.
    Annotated(usize),
    FlatProfile,
    Stacks,
    /// The module at this position, after all the rewrites.
    Rewritten(usize),
    /// The profile that fits those modules, as bitstream.
    Profile,
}

impl Viewer {
    /// A file's name and its content.
    pub fn download(&mut self, what: Download, link: &Link) -> Result<(String, Vec<u8>), Error> {
        require_whole();
        let view = self.replays.follow(&self.workspace, link);
        let shown = self.replays.workspace(&self.workspace, &view);
        let gone = || Error::new("there is nothing to download");
        let rewritten = || self.replays.all.workspace.as_ref().ok_or_else(gone);
        let renamed = |file: &str, extension: &str| {
            let name = Path::new(file_name(file)).with_extension(extension);
            name.display().to_string()
        };
        let side = if view.after > 0 { "rewritten." } else { "" };
        Ok(match what {
            Download::Annotated(position) => {
                let module = shown.modules.get(position).ok_or_else(gone)?;
                let annotated = annotate_module(shown, module, Weighting::Llvm)?;
                let name = renamed(module.label(), &format!("{side}annotated.ll"));
                (name, String::from_iter(annotated.text.pieces()).into())
            }
            Download::FlatProfile => {
                let name = format!("flat-profile-{}.{side}txt", view.weighting);
                (name, flatten(shown, view.weighting)?.into())
            }
            Download::Stacks => {
                let name = format!("contexts-{}.{side}folded", view.weighting);
                (name, stacks(shown, view.weighting)?.to_string().into())
            }
            Download::Rewritten(position) => {
                let text = module_text(rewritten()?, position).ok_or_else(gone)?;
                let name = renamed(rewritten()?.modules[position].label(), "rewritten.ll");
                (name, text.into())
            }
            Download::Profile => {
                let first = shown.current.by_name.keys().next().ok_or_else(gone)?;
                let name = renamed(first, "rewritten.ctxprofdata");
                (name, write_bitstream(rewritten()?.require_contexts()?))
            }
        })
    }
}
