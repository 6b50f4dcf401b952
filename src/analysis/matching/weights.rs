//! Without a profile, a function that has an entry count gets counts from its branch weights.

use std::collections::HashMap;
use std::sync::Arc;

use crate::analysis::model::{Catalog, Cause, Definition, Function, FunctionCfg, Status};
use crate::pgo::BranchProbabilityAnalysis;
use crate::syntax::SyntaxError;

pub(super) fn functions(catalog: &Catalog) -> Vec<Function> {
    let entries = |it: &Definition| it.module.entry_count(it.function());
    let mut probability_analyses = HashMap::new();
    let mut functions = Vec::new();
    for definitions in catalog.definitions.values() {
        // Inlining takes from a copy's entry count, so the largest is nearest to the run's.
        let rank = |it: &&Definition| (entries(it), was_discarded(it));
        let definition = definitions.iter().rev().max_by_key(rank);
        let definition = definition.unwrap_or(&definitions[0]);
        let (module, function) = (&definition.module, definition.function());
        let status = match entries(definition).map(|entries| (entries, module.body(function))) {
            None if was_discarded(definition) => Status::Mismatched(Cause::Changed.because(
                "its hash differed from the profile's, so the compiler discarded its counts",
            )),
            None => Status::NotInProfile,
            Some((_, Err(error))) => Status::Unreadable(error.clone()),
            Some((entries, Ok(body))) => {
                let probability_analysis = (probability_analyses.entry(Arc::as_ptr(module)))
                    .or_insert_with(|| BranchProbabilityAnalysis::new(module));
                match probability_analysis.run(function, body) {
                    Ok(bfi) => Status::Matched(Box::new(FunctionCfg::inferred(
                        module, body, &bfi, entries,
                    ))),
                    Err(why) => {
                        Status::Unreadable(SyntaxError::new(function.span.start(), why.to_string()))
                    }
                }
            }
        };
        functions.push(Function::defined(function.guid, definition, status));
    }
    functions
}

/// As `-fprofile-use` marks a function whose record is of other code.
fn was_discarded(definition: &Definition) -> bool {
    let module = &definition.module;
    let annotation = module.attachment(definition.function().suffix, "!annotation");
    let tags = annotation.and_then(|it| module.operands(it.value));
    (tags.into_iter().flatten()).any(|tag| tag.first.name() == "instr_prof_hash_mismatch")
}
