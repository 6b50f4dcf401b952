//! The flame graph of the contexts.

use std::collections::BTreeSet;
use std::iter::successors;

use indexmap::IndexSet;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::search::Search;
use crate::analysis::{Cost, FrameQuery, FunctionId, Scope, frames};
use crate::draw::number::fine_percent;
use crate::draw::ranged;
use crate::profile::Weighting;
use crate::share::{ContextPath, Start, View};
use crate::workspace::{Focus, LeftOut, Run};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Flame {
    pub is_inverted: bool,
    pub is_folded: bool,
    /// The key and the name of each function that has a frame.
    pub functions: Vec<[String; 2]>,
    pub frames: Vec<FlameFrame>,
    /// The known cost of all contexts.
    pub whole: Cost,
    /// The known cost that belongs to no context, and so to no frame.
    pub outside: u64,
    /// Some cost is unknown, in a context or outside.
    pub is_partial: bool,
    /// How much of the profile has no cost at all, in a clause.
    pub left_out: Option<String>,
    /// The depth of the frame that is zoomed to.
    pub zoom_depth: usize,
    /// The profile has no contexts, so a callee's cost is apportioned by calls.
    pub is_apportioned: bool,
    /// Its costs and entries are in units of samples.
    pub is_sampled: bool,
    /// The positions in `functions` of those that the search has found. `None` if there is no search.
    pub found: Option<BTreeSet<usize>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Plain,
    /// It is a frame of the function on screen.
    Related,
    /// Its counts are among those on screen, or it is their root.
    Chosen,
    Found,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FlameFrame {
    pub parent: Option<usize>,
    pub depth: usize,
    /// As shares of the width.
    pub left: f64,
    pub width: f64,
    /// A position in [`Flame::functions`].
    pub function: usize,
    /// The call site between it and its parent.
    pub site: u32,
    pub cost: Cost,
    pub entries: u64,
}

impl Flame {
    /// A frame's share, and what it is of if that is not the whole run.
    pub fn share(&self, frame: &FlameFrame) -> String {
        let whole = match (self.is_partial, self.outside > 0) {
            (false, false) => "",
            (true, false) => " of the known cost",
            (false, true) => " of the cost in contexts",
            (true, true) => " of the known cost in contexts",
        };
        ranged::fine_percent(frame.cost, self.whole) + whole
    }

    /// The share that belongs to no context, if there is any.
    pub fn outside_share(&self) -> Option<String> {
        let share = fine_percent(
            self.outside,
            self.whole.instructions.saturating_add(self.outside),
        );
        let whole = if self.is_partial {
            "known cost"
        } else {
            "cost"
        };
        (self.outside > 0).then(|| format!("{share} of the {whole}"))
    }

    /// The contexts that a frame stands for. Inverted, they are the top frame's.
    pub fn path(&self, frame: usize) -> ContextPath {
        let upwards = successors(Some(&self.frames[frame]), |f| Some(&self.frames[f.parent?]));
        let mut chain: Vec<&FlameFrame> = upwards.collect();
        if !self.is_inverted {
            chain.reverse();
        }
        let key = |frame: &FlameFrame| self.functions[frame.function][0].clone();
        let call = |pair: &[&FlameFrame]| (pair[usize::from(!self.is_inverted)].site, key(pair[1]));
        ContextPath {
            is_folded: self.is_folded,
            start: if self.is_inverted {
                Start::Anywhere
            } else {
                Start::Root
            },
            top: key(chain[0]),
            calls: chain.windows(2).map(call).collect(),
        }
    }

    /// By frame.
    pub fn looks(&self, view: &View) -> Vec<Look> {
        let chosen = view
            .context
            .as_deref()
            .map(ContextPath::parse)
            .filter(|it| it.is_folded == self.is_folded);
        let look = |(at, frame): (usize, &FlameFrame)| {
            let is_related = view.function.as_ref() == Some(&self.functions[frame.function][0]);
            match (&self.found, &chosen) {
                (Some(found), _) if found.contains(&frame.function) => Look::Found,
                (_, Some(chosen))
                    if (is_related || self.is_inverted || frame.parent.is_none())
                        && self.is_in(at, chosen) =>
                {
                    Look::Chosen
                }
                (None, _) if is_related => Look::Related,
                _ => Look::Plain,
            }
        };
        self.frames.iter().enumerate().map(look).collect()
    }

    fn is_in(&self, frame: usize, chosen: &ContextPath) -> bool {
        let path = self.path(frame);
        let Some(start) = path
            .calls
            .len()
            .checked_sub(chosen.calls.len())
            .filter(|_| !self.is_inverted)
        else {
            return path == *chosen;
        };
        let ends_so =
            path.calls[start..] == chosen.calls && path.up_to(start).function() == chosen.top;
        match &chosen.start {
            Start::Root => path == *chosen,
            Start::Under(root) => path.top == *root && (ends_so || path.calls.is_empty()),
            Start::Anywhere => ends_so,
        }
    }

    /// The deepest row whose one frame fills the width, as do all above it.
    pub fn last_full_row(&self) -> usize {
        self.frames
            .iter()
            .filter(|it| it.width > 0.95)
            .map(|it| it.depth)
            .max()
            .unwrap_or(0)
    }

    /// The frame that stands for just these contexts, if it is wide enough to be drawn.
    pub fn frame_of(&self, context: &str) -> Option<usize> {
        let path = ContextPath::parse(context);
        let end = if self.is_inverted {
            &path.top
        } else {
            path.function()
        };
        let is_alike =
            |f: &FlameFrame| f.depth == path.calls.len() && self.functions[f.function][0] == end;
        (0..self.frames.len()).find(|&at| is_alike(&self.frames[at]) && self.path(at) == path)
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Params {
    is_inverted: bool,
    is_folded: bool,
    weighting: Weighting,
    zoom: Option<String>,
    search: String,
}

impl Params {
    pub fn new(view: &View, search: &Search) -> Self {
        Self {
            is_inverted: view.invert_flame,
            is_folded: view.fold_recursion,
            weighting: view.weighting,
            zoom: view.flame_zoom.clone(),
            search: search.contexts.trim().to_lowercase(),
        }
    }
}

#[inline(never)]
pub(super) fn flame(run: &Run, params: &Params) -> Flame {
    let zoom = (params.zoom.as_deref()).and_then(|path| run.pattern(path).ok());
    let is_sought = |&id: &FunctionId| {
        !params.search.is_empty() && run.short_name(id).to_lowercase().contains(&params.search)
    };
    let sought = &run.functions.keys().filter(is_sought).collect();
    let is_apportioned = !run.profile_kind.has_contexts();
    let query = FrameQuery {
        sought,
        fold_recursion: params.is_folded,
        invert: params.is_inverted,
        zoom: zoom.as_ref(),
        weighting: params.weighting,
    };
    let mut functions = IndexSet::new();
    let frames = match is_apportioned {
        true => run.call_graph(params.weighting).frames(run, query),
        false => frames(run, query),
    };
    let frames = frames.into_iter().map(|frame| FlameFrame {
        parent: frame.parent,
        depth: frame.depth,
        left: frame.left,
        width: frame.width,
        function: functions.insert_full(frame.function).0,
        site: frame.site,
        cost: frame.cost,
        entries: frame.entries,
    });
    let inside = (run.contexts().preorder()).map(|c| run.context_cost(c, params.weighting));
    let with_outside = run.functions.iter().filter(|(_, f)| !f.outside.is_empty());
    let outside =
        with_outside.map(|(id, _)| Focus::new(run, id, Scope::Outside, params.weighting).cost());
    let (inside, outside): (Cost, Cost) = match is_apportioned {
        true => (run.call_graph(params.weighting).whole(), Cost::default()),
        false => (inside.sum(), outside.sum()),
    };
    let named = |id| [run.key(id), run.short_name(id).to_owned()];
    Flame {
        is_partial: (inside + outside).is_partial,
        left_out: LeftOut::of(run, params.weighting, 0).summary(),
        is_inverted: params.is_inverted,
        is_folded: params.is_folded,
        frames: frames.collect(),
        is_sampled: run.profile_kind.is_sampled(),
        is_apportioned,
        found: (!params.search.is_empty()).then(|| {
            functions
                .iter()
                .positions(|it| sought.contains(it))
                .collect()
        }),
        functions: functions.into_iter().map(named).collect(),
        whole: inside,
        outside: outside.instructions,
        zoom_depth: zoom.as_ref().map_or(0, |pattern| pattern.calls.len()),
    }
}
