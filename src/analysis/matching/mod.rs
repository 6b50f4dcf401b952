//! Decides which definition each of a profile's functions belongs to, and whether it fits.

mod builds;
mod classic;
mod contextual;
mod fit;
mod footprint;
mod linkage;
mod moves;
mod samples;
mod weights;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use moves::Paths;
pub(super) use samples::match_samples;

use super::model::{Catalog, Cause, Function, Move};
use crate::guid::Guid;
use crate::ir::Module;
use crate::profile::Profile;

/// The functions that have IR, in the order of their modules; then the others, by GUID. With them,
/// the local functions that the profile has under another path, by their GUIDs in the IR.
pub(super) fn functions(
    modules: &[Arc<Module>],
    profile: Option<&Profile>,
    paths: Paths,
) -> (Vec<Function>, BTreeMap<Guid, Move>) {
    let catalog = Catalog::new(modules, profile);
    let (mut functions, moves) = match profile {
        // Samples are laid over the IR by `match_samples`, which needs no catalog of counters.
        None | Some(Profile::Sample(_)) => (weights::functions(&catalog), BTreeMap::new()),
        Some(Profile::Classic(classic)) => classic::functions(catalog, classic, paths),
        Some(profile @ Profile::Contextual(_)) => {
            contextual::functions(catalog, modules, profile, paths)
        }
    };
    for function in &mut functions {
        let found = (function.definition.as_ref()).and_then(|it| moves.get(&it.function().guid));
        function.is_relinked = found.is_some_and(|it| it.cause == Cause::Linkage);
    }
    (functions, moves)
}
