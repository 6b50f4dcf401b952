//! Looks a view's names up in the workspace.

use std::rc::Rc;

use super::breakdown::{fitting_grouping, listed_groups};
use super::calls::{add_mixes, calls};
use super::heading::{Identity, gap};
use super::optimisation::optimisation;
use super::ranking;
use super::scene::Scene;
use super::scope_counts::scope_counts;
use super::stages::Found;
use crate::analysis::{Cost, Counts, FunctionId, Grouping, Scope, loss};
use crate::profile::Weighting;
use crate::share::excerpt::{Optimisation, Reading, ScopeCounts};
use crate::share::{List, Pane, Stage, View};
use crate::workspace::run_costs;
use crate::workspace::{
    Carried, Code, Error, Focus, Outline, Query, Snapshot, carry_over, graph, reading, same_focus,
};

/// Reading a function takes longer than showing another of its contexts.
pub(super) type LastReading = Option<(
    (FunctionId, Stage, Weighting),
    Rc<Reading>,
    Rc<Optimisation>,
)>;

/// A scene, with what it was made from.
pub(super) struct Staged<'a> {
    pub scene: Scene,
    pub focus: Focus<'a>,
    /// `None` if the function has no IR that can be read.
    pub code: Option<Code<'a>>,
}

/// An address may have been made for other files, so it falls back on what there is.
pub(super) fn stage<'a>(
    snapshot: &'a Snapshot,
    found: &'a Found,
    last: &mut LastReading,
) -> Option<Staged<'a>> {
    let (mut view, mut notices) = (found.view.clone(), found.notices.clone());
    let focus = match found.function {
        Some(id) => Focus::new(found.run(), id, Scope::Whole, view.weighting),
        None => find(snapshot, &mut view, &mut notices)?,
    };
    let (run, function, whole) = (focus.run, focus.function(), focus.whole());
    // A function keeps the key and the name that the lists know it by.
    let listed = found
        .function
        .and_then(|_| snapshot.run().find(view.function.as_ref()?).ok());
    let (name, key) = match listed {
        Some(id) => (snapshot.run().short_name(id), snapshot.run().key(id)),
        None if found.passes().is_some() => (run.short_name(focus.id), function.name.clone()),
        None => (run.short_name(focus.id), run.key(focus.id)),
    };
    view.function = Some(key);
    let has_list = match view.list {
        List::Diverging => snapshot.run().profile_kind.has_contexts(),
        List::Missed => !snapshot.remarks.is_empty(),
        List::Beliefs => snapshot.has_beliefs(),
        List::Damage => snapshot.has_passes(),
        List::Hot | List::Calls | List::WhatIf => true,
    };
    if !has_list {
        view.list = List::Hot;
    }
    if view.pane == Pane::Outline && !run.profile_kind.has_contexts() {
        view.pane = Pane::Contexts;
    }
    let against = against(snapshot, &view, &focus, &mut notices);
    view.against = view.against.filter(|_| against.is_some());

    let code = Code::new(run, focus.id);
    let losses = loss(run, focus.id, view.weighting).branches;
    if view.grouping.is_none() {
        view.grouping =
            fitting_grouping(&whole, &losses, view.block).filter(|&it| it != Grouping::Root);
    }
    let grouping = view.grouping.unwrap_or_default();
    let has_groups = view.pane == Pane::Contexts
        && run.profile_kind.has_contexts()
        && !focus.counter_sets.is_empty();
    let mut scene = Scene {
        notices,
        profile_kind: run.profile_kind,
        identity: Identity {
            ir_name: function.name.clone(),
            name: name.to_owned(),
            module: listed
                .map_or(function, |id| &snapshot.run().functions[id])
                .module_label()
                .to_owned(),
        },
        gap: gap(&focus, &code),
        path: match &focus.scope {
            Scope::Contexts(pattern) => Some(run.path(pattern)),
            Scope::Whole | Scope::Outside => None,
        },
        shown: scope_counts(&focus),
        against,
        observed: scope_counts(&Focus::new(
            run,
            focus.id,
            Scope::Whole,
            Weighting::Observed,
        )),
        groups: has_groups.then(|| listed_groups(&whole, grouping, &losses, view.block)),
        losses,
        view,
        ..Scene::default()
    };
    if scene.view.list == List::Calls {
        scene.calls = add_mixes(calls(&focus), &whole, grouping);
    }
    if run.profile_kind.is_sampled() {
        scene.view.shows_counters = false;
    } else if scene.view.shows_counters && code.is_ok() {
        match run.overlay(focus.id) {
            Ok(overlay) => (scene.overlay, scene.counters) = (Some(overlay), focus.counters()),
            Err(why) => scene.no_overlay = Some(format!("there are no counters to show, as {why}")),
        }
    }
    if let Ok(code) = &code {
        let before = found
            .function
            .map_or_else(|| baseline_for_folding(snapshot, &whole), |_| None);
        scene.is_cold =
            graph::cold_blocks(code, &Vec::from_iter(whole.counts.iter().chain(&before)));
        let key = (focus.id, scene.view.stage, scene.view.weighting);
        // After a pass, every function is the first of its program.
        last.take_if(|it| it.0 != key || found.passes().is_some());
        let (_, words, optimisation) = last.get_or_insert_with(|| {
            let words = reading(code, &snapshot.sources, &scene.is_cold);
            (
                key,
                words.into(),
                optimisation(snapshot, found, &whole, code, &scene.losses).into(),
            )
        });
        (scene.reading, scene.optimisation) = (Rc::clone(words), Rc::clone(optimisation));
        if found.function.is_some() && focus.counts.is_some() {
            (scene.shown.name, scene.gap) = (scene.optimisation.stage_name(), None);
            scene.observed.name.clone_from(&scene.shown.name);
        }
        scene.bases = code.blocks().map(|block| focus.basis(block)).collect();
    }
    Some(Staged {
        scene,
        focus,
        code: code.ok(),
    })
}

fn query(view: &View, context: &Option<String>) -> Query {
    Query {
        function: view.function.clone(),
        context: context.clone(),
        weighting: view.weighting,
    }
}

/// Leaves out of the view first its context and then its function, until it names something.
fn find<'a>(
    snapshot: &'a Snapshot,
    view: &mut View,
    notices: &mut Vec<String>,
) -> Option<Focus<'a>> {
    let run = snapshot.run();
    while view.function.is_some() || view.context.is_some() {
        match Focus::of(run, &query(view, &view.context)) {
            Ok(focus) => return Some(focus),
            Err(error) => *notices = vec![error.to_string()],
        }
        if view.context.take().is_none() {
            view.leave_function();
            view.against = None;
        }
    }
    let first = ranking::costliest(run, view.weighting)?;
    Some(Focus::new(run, first, Scope::Whole, view.weighting))
}

fn against(
    snapshot: &Snapshot,
    view: &View,
    shown: &Focus,
    notices: &mut Vec<String>,
) -> Option<ScopeCounts> {
    let against = view.against.as_ref()?;
    let query = query(view, &against.context);
    let own = Focus::of(shown.run, &query);
    let found = match (against.is_baseline, snapshot.baseline_run()) {
        (false, _) => own.map(Some),
        (true, None) => Err(Error::new("there is no baseline to compare with")),
        (true, Some(baseline)) => match own {
            Ok(own) => same_focus(&own, baseline),
            // A context that the baseline alone has.
            Err(_) => Focus::of(baseline, &query).map(Some),
        },
    };
    let found = found.map_err(|error| notices.push(error.to_string()));
    let Some(before) = found.ok()? else {
        return Some(ScopeCounts {
            context: against.context.clone(),
            is_baseline: true,
            is_absent: true,
            weighting: view.weighting,
            name: "which has no such function".to_owned(),
            cost: Cost::UNKNOWN,
            ..ScopeCounts::default()
        });
    };
    let carried = carry_over(&before, shown);
    Some(ScopeCounts {
        is_baseline: against.is_baseline,
        run_costs: against
            .is_baseline
            .then(|| run_costs([before.run, shown.run], view.weighting))
            .flatten(),
        unpaired: (carried.as_ref()).and_then(|it| Some(it.unpaired.as_ref()?.len())),
        counts: carried.map(|it| it.counts),
        ..scope_counts(&before)
    })
}

/// The baseline's whole run, in which a block that pairs with none has not run.
fn baseline_for_folding(snapshot: &Snapshot, whole: &Focus) -> Option<Counts> {
    let before = same_focus(whole, snapshot.baseline_run()?).ok()??;
    let Carried {
        mut counts,
        unpaired,
    } = carry_over(&before, whole)?;
    for block in unpaired.into_iter().flatten() {
        counts.blocks[block] = Some(0);
    }
    Some(counts)
}
