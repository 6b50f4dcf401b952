//! Looks a view's names up in a link's excerpt.

use cranelift_entity::EntityRef;

use super::breakdown::Groups;
use super::calls::{CallSite, Mix, Target, busiest_mixes, told_apart};
use super::heading::Identity;
use super::label::Label;
use super::scene::Scene;
use crate::analysis::{Basis, Cfg};
use crate::ir::{BlockId, ByBlock};
use crate::share::excerpt::{BlockCode, Excerpt, Extract, ScopeCounts, Site};
use crate::share::{List, Pane, View};
use crate::workspace::Outline;

const NOT_CARRIED: &str = "the link does not hold that view, so this is the nearest";

/// The address may have been edited, so it falls back on what there is.
pub(super) fn stage<'a>(excerpt: &'a Excerpt, asked: &View) -> (Scene, Option<Carried<'a>>) {
    let mut view = asked.clone();
    let position = excerpt.position(&view).unwrap_or_else(|| {
        view.leave_function();
        0
    });
    view.function = Some(position.to_string());
    let function = &excerpt.functions[position];
    let split = function.closest_split(&view);
    if let Some(split) = split {
        view.weighting = split.weighting;
        if view.grouping.unwrap_or_default() != split.grouping {
            view.grouping = Some(split.grouping);
        }
    }
    let weighting = view.weighting;
    let find = |context: &Option<String>, is_baseline: bool| {
        let key = (context, is_baseline, weighting);
        (function.scopes.iter()).find(|it| (&it.context, it.is_baseline, it.weighting) == key)
    };
    let observed = &function.scopes[0];
    let whole = find(&None, false).unwrap_or(observed);
    let shown = find(&view.context, false).unwrap_or(whole);
    let against = view
        .against
        .as_ref()
        .and_then(|it| find(&it.context, it.is_baseline));
    (view.context, view.weighting) = (shown.context.clone(), shown.weighting);
    view.against = view.against.filter(|_| against.is_some());
    (view.stage, view.chosen_in) = Default::default();
    view.shows_beliefs &= !function.optimisation.beliefs.is_empty();
    let is_as_asked = asked.function.is_none() || view == *asked;
    view.list = if function.sites.is_empty() {
        List::Hot
    } else {
        List::Calls
    };
    if view.pane == Pane::Source && function.sources.is_empty() {
        view.pane = Pane::Contexts;
    }

    let group = |&at: &usize| function.scopes[at].clone();
    let groups = split.map(|split| Groups {
        whole: whole.clone(),
        listed: split.groups.iter().map(group).collect(),
        rest: split.rest.clone(),
    });
    let basis = |letter| match letter {
        b'm' => Basis::Measured,
        b'i' => Basis::Inferred,
        _ => Basis::Derived,
    };
    let overlay = function.overlay.clone().filter(|_| view.shows_counters);
    let no_overlay = (view.shows_counters && overlay.is_none())
        .then(|| "the link does not hold the counters".to_owned());
    let scene = Scene {
        view,
        notices: Vec::from_iter((!is_as_asked).then(|| NOT_CARRIED.to_owned())),
        identity: Identity {
            ir_name: function.ir_name.clone(),
            name: function.name.clone(),
            module: function.module.clone(),
        },
        profile_kind: function.profile_kind,
        gap: function.gap.clone(),
        path: None,
        shown: shown.clone(),
        against: against.cloned(),
        observed: observed.clone(),
        calls: calls(&function.sites, shown, groups.as_ref()),
        groups,
        losses: split.map_or_else(Vec::new, |split| split.losses.clone()),
        is_cold: function.blocks.cold.bytes().map(|it| it == b'c').collect(),
        reading: function.reading.clone().into(),
        optimisation: function.optimisation.clone().into(),
        overlay,
        counters: shown.counters.clone(),
        no_overlay,
        bases: function.blocks.basis.bytes().map(basis).collect(),
    };
    let graph = function.blocks.graph();
    (
        scene,
        (graph.blocks().len() > 0).then_some(Carried { function, graph }),
    )
}

fn calls(sites: &[Site], shown: &ScopeCounts, groups: Option<&Groups>) -> Vec<CallSite> {
    let site = |(at, site): (usize, &Site)| {
        let target = |(position, name): (usize, &Option<String>)| Target {
            name: name.clone(),
            calls: shown.calls.get(at).and_then(|calls| calls[position]),
            descent: None,
            fate: None,
        };
        let recorded = site.targets.iter().take_while(|it| it.is_some()).count();
        let mix = |scope_counts: &ScopeCounts| {
            let calls = scope_counts.calls.get(at)?.iter().take(recorded);
            Some(Mix {
                label: Label::new(scope_counts.name.clone(), scope_counts.trail.as_ref()),
                context: scope_counts.context.clone(),
                calls: Option::from_iter(calls.map(|it| Some((*it)?.count)))?,
            })
        };
        let groups = groups.filter(|_| site.has_mix).into_iter();
        let scopes = groups.flat_map(|groups| [&groups.whole].into_iter().chain(&groups.listed));
        CallSite {
            place: site.place.clone(),
            block: site.block,
            is_indirect: site.is_indirect,
            is_scaled: site.is_scaled,
            targets: site.targets.iter().enumerate().map(target).collect(),
            mixes: told_apart(busiest_mixes(scopes.filter_map(mix).collect(), |mix| {
                &mix.calls
            })),
        }
    };
    sites.iter().enumerate().map(site).collect()
}

/// The blocks that a link holds.
pub(super) struct Carried<'a> {
    pub function: &'a Extract,
    graph: Cfg,
}

impl Carried<'_> {
    fn code(&self, block: BlockId) -> Option<&BlockCode> {
        let code = &self.function.code;
        code.get(code.binary_search_by_key(&block, |it| it.block).ok()?)
    }

    /// The blocks with this in their label, their place or their topic.
    pub fn find(&self, search: &str) -> Vec<BlockId> {
        let search = search.trim().to_lowercase();
        let line = format!(":{}", search.trim_start_matches(':'));
        let is_match = |&block: &BlockId| match line[1..].parse::<u32>() {
            Ok(_) => self.name(block) == search || self.title(block).ends_with(&line),
            Err(_) => {
                let words = [self.label(block), self.title(block)].into_iter();
                let mut words = words.chain(self.topic(block));
                words.any(|word| word.to_lowercase().contains(&search))
            }
        };
        let blocks = self.blocks().filter(|_| !search.is_empty());
        blocks.filter(is_match).collect()
    }
}

fn cell(column: &[String], block: BlockId) -> Option<String> {
    column
        .get(block.index())
        .filter(|text| !text.is_empty())
        .cloned()
}

impl Outline for Carried<'_> {
    fn graph(&self) -> &Cfg {
        &self.graph
    }

    fn sizes(&self) -> &ByBlock<u64> {
        &self.function.blocks.sizes
    }

    fn name(&self, block: BlockId) -> String {
        cell(&self.function.blocks.labels, block).unwrap_or_else(|| format!("b{block}"))
    }

    fn place(&self, block: BlockId) -> Option<String> {
        cell(&self.function.blocks.places, block)
    }

    fn topic(&self, block: BlockId) -> Option<String> {
        cell(&self.function.blocks.topics, block)
    }

    fn conditions(&self, block: BlockId) -> Vec<String> {
        self.function.blocks.conditions[block.index()].clone()
    }

    fn origins(&self, block: BlockId) -> Vec<[String; 2]> {
        self.code(block)
            .map_or_else(Vec::new, |code| code.origins.clone())
    }

    fn instructions(&self, block: BlockId) -> Vec<&str> {
        let code = self.code(block).into_iter();
        code.flat_map(|code| &code.instructions)
            .map(String::as_str)
            .collect()
    }

    fn call(&self, instruction: usize) -> Option<[String; 2]> {
        self.function.culprits.get(&instruction).cloned()
    }

    fn selects(&self) -> Vec<(BlockId, usize)> {
        self.function.blocks.selects.clone()
    }
}
