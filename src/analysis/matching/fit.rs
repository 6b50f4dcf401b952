//! Whether a profile fits a definition, for either kind of profile.

use crate::analysis::model::{Cause, Definition, FunctionCfg, Status};
use crate::ir::{Body, Instrumentation};

pub(super) const SHARED_NAME: &str = "a local function of another module has the same name and source file \
                           name, and the profile adds their counts up";

/// The body, if it has counters of the profile's kind, or has had them placed.
pub(super) fn counted_body(definition: &Definition, is_classic: bool) -> Result<&Body, Status> {
    let (module, function) = (&definition.module, definition.function());
    let body = (module.body(function)).map_err(|error| Status::Unreadable(error.clone()))?;
    Err(Status::Mismatched(match module.instrumentation(function) {
        Instrumentation::Classic(_) if is_classic => return Ok(body),
        Instrumentation::Contextual if !is_classic => return Ok(body),
        Instrumentation::Classic(_) => {
            Cause::OtherKind.because("its counters are classic, and the profile is contextual")
        }
        Instrumentation::Contextual => {
            Cause::OtherKind.because("its counters are contextual, and the profile is classic")
        }
        Instrumentation::Lowered => {
            Cause::Lowered.because("its counters are already lowered to loads and stores")
        }
        Instrumentation::None if definition.placed().is_some() => return Ok(body),
        Instrumentation::None if module.entry_count(function).is_some() => {
            Cause::NoCounters.because("its IR has no counters, and already has a profile's weights")
        }
        Instrumentation::None => Cause::NoCounters.because(match definition.placement {
            Some(Err(why)) => format!("its IR has no counters, and {why}"),
            _ => match definition.opt_out() {
                Some(why) => format!("this build gave it no counters: {why}"),
                None => "the compiler gave it no counters".to_owned(),
            },
        }),
    }))
}

/// Without counters in the IR, a difference more likely means that it is from another moment.
pub(super) fn differs(definition: &Definition, evidence: String) -> Status {
    Status::Mismatched(match definition.placed() {
        Some(_) => Cause::NoCounters.because(evidence),
        None => Cause::Changed.because(evidence),
    })
}

/// Copies of an inline function may have been optimised differently, and the linker kept one.
pub(super) fn best_fit(
    definitions: &[Definition],
    fit: impl Fn(&Definition) -> Result<FunctionCfg, Status>,
) -> (&Definition, Status) {
    let fit = |it| fit(it).map_or_else(|status| status, |cfg| Status::Matched(Box::new(cfg)));
    let doubt = |status: &Status| match status {
        Status::Matched(cfg) => (cfg.is_redone().into(), cfg.unknown_blocks()),
        // The copy that has the right counters tells most about what is wrong.
        Status::Mismatched(it)
            if matches!(it.cause, Cause::Changed | Cause::Path | Cause::Linkage) =>
        {
            (2, 0)
        }
        _ => (3, 0),
    };
    let mut best = (&definitions[0], fit(&definitions[0]));
    for definition in &definitions[1..] {
        if doubt(&best.1) == (0, 0) {
            break;
        }
        let status = fit(definition);
        if doubt(&status) < doubt(&best.1) {
            best = (definition, status);
        }
    }
    let is_matched = |status: &Status| matches!(status, Status::Matched(_));
    let fits_too = |&it: &_| best.0.rivals(it) && is_matched(&fit(it));
    if is_matched(&best.1)
        && let Some(rival) = definitions.iter().find(fits_too)
    {
        let [a, b] = [best.0, rival].map(|it| it.module.source_path());
        let evidence = format!("both `{a}` and `{b}` define it, and the profile fits either");
        best.1 = Status::Mismatched(Cause::SharedName.because(evidence));
    }
    best
}
