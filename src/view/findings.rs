//! The lists about the optimiser: what it missed, where its counts are wrong, and which passes did that.

use std::cmp::Reverse;
use std::collections::HashSet;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Search;
use crate::analysis::FunctionId;
use crate::demangle;
use crate::draw::number::{grouped, share, total};
use crate::draw::ranged::about;
use crate::ir::BlockId;
use crate::lean::require_whole;
use crate::share::{List, Stage, View};
use crate::workspace::{IndexedRemark, PassStep, Snapshot, own_file};

const PAGE: usize = 50;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub rows: Vec<Finding>,
    /// How many are not listed.
    pub more: usize,
    /// Why they may be incomplete.
    pub note: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The figure that it is ranked by, and that as a share of the first row's.
    pub value: String,
    pub bar: f64,
    pub title: String,
    pub place: String,
    pub detail: String,
    /// Each piece of advice is given once.
    pub advice: Option<String>,
    /// The key of the function that it leads to, if any is open.
    pub function: Option<String>,
    /// The stage that `block` is numbered in.
    pub stage: Stage,
    pub block: Option<BlockId>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Params {
    list: List,
    more_rows: usize,
}

impl Params {
    pub fn new(view: &View, search: &Search) -> Self {
        Self {
            list: view.list,
            more_rows: search.more_rows,
        }
    }

    /// The first items, which are ranked by `weight`.
    fn page<T>(
        &self,
        items: &[T],
        weight: impl Fn(&T) -> f64,
        mut row: impl FnMut(&T) -> Finding,
    ) -> Findings {
        let shown = items
            .len()
            .min(self.more_rows.saturating_add(1).saturating_mul(PAGE));
        let row = |item| Finding {
            bar: weight(item) / weight(&items[0]).max(1.0),
            ..row(item)
        };
        Findings {
            rows: items[..shown].iter().map(row).collect(),
            more: items.len() - shown,
            note: None,
        }
    }
}

pub(super) fn findings(snapshot: &Snapshot, params: &Params) -> Findings {
    require_whole();
    match params.list {
        List::Beliefs => Findings {
            note: snapshot.edit_warning(),
            ..beliefs(snapshot, params)
        },
        List::Damage => damage(snapshot, params),
        _ => Findings {
            note: snapshot.edit_warning(),
            ..missed(snapshot, params)
        },
    }
}

fn missed(snapshot: &Snapshot, params: &Params) -> Findings {
    let all = snapshot.remark_index().into_iter().flat_map(|it| &it.all);
    let mut misses = IndexMap::<_, Vec<_>>::new();
    for remark in all.filter(|it| it.topic.is_some() && it.count != Some(0)) {
        misses.entry(remark.subject()).or_default().push(remark);
    }
    let (run, mut given) = (snapshot.run(), HashSet::new());
    let row = |reasons: &Vec<&IndexedRemark>| {
        let remark = reasons[0];
        let function = remark
            .home
            .map(|it| it.0)
            .or_else(|| run.with_symbol(&remark.function));
        let name = function.map_or_else(
            || demangle::brief(&remark.function),
            |it| run.short_name(it).to_owned(),
        );
        Finding {
            value: remark.count.map_or("?".to_owned(), |it| {
                about(remark.is_approximate, grouped(it))
            }),
            title: remark
                .topic
                .map(|it| it.words().to_owned())
                .unwrap_or_default(),
            place: remark
                .place()
                .map_or(name.clone(), |it| format!("{it} in {name}")),
            detail: reasons.iter().map(|it| it.message()).unique().join("; "),
            advice: reasons
                .iter()
                .filter_map(|it| it.advice)
                .find(|&it| given.insert(it))
                .map(str::to_owned),
            function: function.map(|it| run.key(it)),
            block: remark.home.map(|it| it.1),
            ..Finding::default()
        }
    };
    params.page(
        &Vec::from_iter(misses.into_values()),
        |it| it[0].count.unwrap_or(0) as f64,
        row,
    )
}

fn beliefs(snapshot: &Snapshot, params: &Params) -> Findings {
    let Some((run, beliefs)) = snapshot.optimised_run().zip(snapshot.beliefs()) else {
        return Findings::default();
    };
    let errors = beliefs.0.iter().filter_map(|(&id, beliefs)| {
        // LLVM's counts are rounded.
        let wrong = beliefs.iter().filter(|it| {
            it.is_sure && it.error() > it.copies as u64 && share(it.error(), it.ran.count) >= 0.01
        });
        Some((
            total(wrong.clone().map(|it| it.own_error())),
            id,
            wrong.max_by_key(|it| it.own_error())?,
        ))
    });
    let mut errors = Vec::from_iter(errors.filter(|it| it.0 > 0));
    errors.sort_by_key(|it| Reverse(it.0));
    params.page(
        &errors,
        |it| it.0 as f64,
        |&(error, id, worst)| Finding {
            value: grouped(error),
            title: worst.ratio().text(),
            place: run.short_name(id).to_owned(),
            detail: worst.sentence(),
            function: Some(run.key(id)),
            stage: Stage::Optimised,
            block: Some(worst.block),
            ..Finding::default()
        },
    )
}

fn damage(snapshot: &Snapshot, params: &Params) -> Findings {
    let run = snapshot.run();
    let function = |step: &PassStep| {
        let is_its = |&id: &FunctionId| {
            let file = || {
                run.functions[id]
                    .code()
                    .and_then(|(it, body)| own_file(&it.module, body))
            };
            run.functions[id].name == step.function && (step.file.is_none() || file() == step.file)
        };
        run.functions.keys().find(is_its)
    };
    let row = |(at, step): &(usize, PassStep)| Finding {
        value: format!("{:.0}%", 100.0 * step.damage),
        title: step.pass.clone(),
        place: function(step).map_or_else(
            || demangle::brief(&step.function),
            |it| run.short_name(it).to_owned(),
        ),
        detail: step.verdict().unwrap_or_default(),
        function: Some(function(step).map_or(step.function.clone(), |it| run.key(it))),
        stage: Stage::Pass(*at),
        block: step.evidence.as_ref().and_then(|it| it.block),
        ..Finding::default()
    };
    let (steps, note) = snapshot.damaging_passes();
    Findings {
        note,
        ..params.page(&steps, |it| it.1.harm(), row)
    }
}
