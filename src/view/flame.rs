//! The flame graph of the contexts.

use std::iter::successors;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::analysis::{Cost, FrameQuery, Scope, frames};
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
}

impl Params {
    pub fn new(view: &View) -> Self {
        Self {
            is_inverted: view.invert_flame,
            is_folded: view.fold_recursion,
            weighting: view.weighting,
            zoom: view.flame_zoom.clone(),
        }
    }
}

#[inline(never)]
pub(super) fn flame(run: &Run, params: &Params) -> Flame {
    let zoom = (params.zoom.as_deref()).and_then(|path| run.pattern(path).ok());
    let query = FrameQuery {
        fold_recursion: params.is_folded,
        invert: params.is_inverted,
        zoom: zoom.as_ref(),
        weighting: params.weighting,
    };
    let mut functions = IndexSet::new();
    let frames = frames(run, query).into_iter().map(|frame| FlameFrame {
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
    let (inside, outside): (Cost, Cost) = (inside.sum(), outside.sum());
    let named = |id| [run.key(id), run.short_name(id).to_owned()];
    Flame {
        is_partial: (inside + outside).is_partial,
        left_out: LeftOut::of(run, params.weighting, 0).summary(),
        is_inverted: params.is_inverted,
        is_folded: params.is_folded,
        frames: frames.collect(),
        functions: functions.into_iter().map(named).collect(),
        whole: inside,
        outside: outside.instructions,
        zoom_depth: zoom.as_ref().map_or(0, |pattern| pattern.calls.len()),
    }
}
