//! Everything that the user has chosen to look at, as one value.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::fragment;
use crate::analysis::Grouping;
use crate::draw::{Action, Fold, Metric};
use crate::ir::BlockId;
use crate::profile::Weighting;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct View {
    /// How many of the link's rewrites are in force. Blocks and call sites are numbered as then.
    pub after: usize,
    /// `None` stands for the costliest.
    pub function: Option<String>,
    pub stage: Stage,
    /// The stage that the function and the block were chosen in, until the worker has found them in this one.
    pub chosen_in: Option<Stage>,
    /// As `--context` takes it. `None` stands for the whole run.
    pub context: Option<String>,
    pub against: Option<Against>,
    pub weighting: Weighting,
    pub metric: Metric,
    /// In the optimised stage, colours show what LLVM believes over what ran.
    pub shows_beliefs: bool,
    /// `None` leaves it to the page, which takes the coarsest that shows the loss.
    pub grouping: Option<Grouping>,
    pub folds: Folds,
    /// The selected block, by its position in the function.
    pub block: Option<BlockId>,
    /// The selected edge, by its ends. It counts only while its source is the selected block.
    pub edge: Option<[BlockId; 2]>,
    pub shows_counters: bool,
    pub list: List,
    pub ranked: Ranked,
    pub pane: Pane,
    pub invert_flame: bool,
    pub fold_recursion: bool,
    /// The context that fills the flame graph's width.
    pub flame_zoom: Option<String>,
    /// `None` leaves it to the page which part of the graph to show.
    pub framing: Option<Framing>,
    /// In a step, its caption.
    pub note: Option<String>,
    /// The block that the note is about, if it is not about the whole view.
    pub noted_block: Option<BlockId>,
}

/// How far the optimiser has got with the function.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// The IR that the profile is counted on.
    #[default]
    Ran,
    Optimised,
    /// After the pass at this position among those that change it.
    Pass(usize),
}

impl Stage {
    fn parse(text: &str) -> Option<Self> {
        match text {
            "ran" => Some(Self::Ran),
            "optimised" => Some(Self::Optimised),
            _ => text.parse::<usize>().ok()?.checked_sub(1).map(Self::Pass),
        }
    }

    fn text(self) -> String {
        match self {
            Self::Ran => "ran".to_owned(),
            Self::Optimised => "optimised".to_owned(),
            Self::Pass(at) => (at + 1).to_string(),
        }
    }
}

/// A window on the graph. It is tied to a block, so that it outlives a change to the layout.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Framing {
    pub block: BlockId,
    /// From the block's centre to the window's.
    pub offset: [i32; 2],
    pub size: [i32; 2],
}

impl Framing {
    fn parse(text: &str) -> Option<Self> {
        let numbers: Result<Vec<i32>, _> = text.split('.').map(str::parse).collect();
        let [block, x, y, width, height] = numbers.ok()?.try_into().ok()?;
        Some(Self {
            block: BlockId::from_bits(block.try_into().ok()?),
            offset: [x, y],
            size: [width, height],
        })
    }

    fn text(self) -> String {
        let ([x, y], [width, height]) = (self.offset, self.size);
        format!("{}.{x}.{y}.{width}.{height}", self.block)
    }
}

fn blocks(list: &str) -> impl Iterator<Item = BlockId> {
    list.split('.').filter_map(BlockId::parse)
}

/// What the counts on screen are compared with.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Against {
    pub context: Option<String>,
    pub is_baseline: bool,
}

impl Against {
    pub fn new(context: Option<String>, is_baseline: bool) -> Self {
        Self {
            context,
            is_baseline,
        }
    }
}

/// Which parts of the graph are open.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Folds {
    pub all_open: bool,
    /// A cold region is open if any of its blocks is here.
    pub open: BTreeSet<BlockId>,
    /// The other folds that the user has opened or closed.
    pub chosen: BTreeMap<Fold, bool>,
}

impl Folds {
    pub fn is_open(&self, fold: Fold, by_default: bool) -> bool {
        self.chosen.get(&fold).copied().unwrap_or(by_default)
    }

    fn list(&self, is_open: bool) -> Option<String> {
        let word = |fold: &Fold| match fold {
            Fold::Call(call) => format!("c{call}"),
            Fold::Run(block) => format!("r{block}"),
            Fold::Arm(block) => format!("a{block}"),
            Fold::Arms(block) | Fold::Cold(block) => format!("s{block}"),
        };
        let mut words = self
            .chosen
            .iter()
            .filter(|it| *it.1 == is_open)
            .map(|it| word(it.0));
        Some(words.join(".")).filter(|it| !it.is_empty())
    }

    fn read_list(&mut self, list: &str, is_open: bool) {
        let fold = |word: &str| match word.split_at_checked(1)? {
            ("c", call) => call.parse().ok().map(Fold::Call),
            ("r", block) => BlockId::parse(block).map(Fold::Run),
            ("a", block) => BlockId::parse(block).map(Fold::Arm),
            ("s", block) => BlockId::parse(block).map(Fold::Arms),
            _ => None,
        };
        self.chosen
            .extend(list.split('.').filter_map(fold).map(|it| (it, is_open)));
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum List {
    #[default]
    Hot,
    Diverging,
    Calls,
    WhatIf,
    Missed,
    Beliefs,
    Damage,
}

impl List {
    pub fn is_of_optimiser(self) -> bool {
        matches!(self, Self::Missed | Self::Beliefs | Self::Damage)
    }
}

/// What the list of hot things ranks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ranked {
    /// By their own cost.
    #[default]
    Functions,
    /// Functions, by their cost with their callees'.
    Totals,
    /// Functions of the source, wherever they are inlined.
    Inlined,
    Files,
    Crates,
}

impl Ranked {
    /// As an address and `--by` spell each.
    pub const NAMES: [(Self, &str); 5] = [
        (Self::Functions, "function"),
        (Self::Totals, "total"),
        (Self::Inlined, "inlined"),
        (Self::Files, "file"),
        (Self::Crates, "crate"),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|it| it.1 == name).map(|it| it.0)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Pane {
    #[default]
    Contexts,
    Outline,
    Source,
    Ir,
}

impl View {
    pub fn turn_to(&mut self, function: String, context: Option<String>) {
        if self.function.as_ref() != Some(&function) {
            self.leave_function();
        }
        self.function = Some(function);
        self.context = context;
    }

    /// The selection follows. Contexts and comparisons belong to the run.
    pub fn turn_to_stage(&mut self, stage: Stage) {
        if stage != self.stage {
            self.chosen_in = self.chosen_in.or(Some(self.stage));
            (self.stage, self.shows_counters) = (stage, false);
            (
                self.context,
                self.against,
                self.folds,
                self.edge,
                self.framing,
            ) = Default::default();
            self.note.take_if(|_| self.noted_block.take().is_some());
        }
    }

    /// For a list that numbers blocks as in that stage.
    pub fn turn_to_place(&mut self, function: String, block: Option<BlockId>, stage: Stage) {
        self.turn_to(function, None);
        if block.is_some() {
            (self.block, self.chosen_in) = (block, Some(stage).filter(|&it| it != self.stage));
        }
    }

    pub fn set_fold(&mut self, (fold, is_open): Action) {
        match fold {
            Fold::Cold(block) => _ = self.folds.open.insert(block),
            _ => _ = self.folds.chosen.insert(fold, is_open),
        }
        // A selection inside it would hold it open.
        self.block = self.block.filter(|_| is_open);
    }

    pub fn selected_edge(&self) -> Option<[BlockId; 2]> {
        self.edge.filter(|&[from, _]| self.block == Some(from))
    }

    /// Forgets the function, and all that belongs to it.
    pub fn leave_function(&mut self) {
        (self.function, self.context, self.folds, self.block) = Default::default();
        (self.edge, self.framing, self.note, self.noted_block) = Default::default();
        (self.grouping, self.chosen_in) = (None, None);
        if let Stage::Pass(at) = &mut self.stage {
            *at = 0;
        }
        // A comparison with the baseline's whole run means the same for every function.
        self.against = (self.against.take()).filter(|a| a.is_baseline && a.context.is_none());
    }

    /// The text after `#`. Whatever has its default value is left out.
    pub fn to_fragment(&self) -> String {
        let flag = |is_set: bool| is_set.then(|| "1".to_owned());
        let against = self.against.as_ref();
        let other_context = against.map(|it| it.context.clone().unwrap_or_default());
        let weighting = Some(self.weighting).filter(|&it| it != Weighting::default());
        let colour = match self.metric {
            _ if self.shows_beliefs => Some("belief"),
            Metric::Cost => None,
            Metric::Count => Some("count"),
        };

        let open = match self.folds.all_open {
            true => "all".to_owned(),
            false => self.folds.open.iter().join("."),
        };
        let list = match self.list {
            List::Hot => None,
            List::Diverging => Some("diverging"),
            List::Calls => Some("calls"),
            List::WhatIf => Some("whatif"),
            List::Missed => Some("missed"),
            List::Beliefs => Some("beliefs"),
            List::Damage => Some("damage"),
        };
        let pane = match self.pane {
            Pane::Contexts => None,
            Pane::Outline => Some("outline"),
            Pane::Source => Some("source"),
            Pane::Ir => Some("ir"),
        };
        fragment::join([
            ("after", (self.after > 0).then(|| self.after.to_string())),
            ("function", self.function.clone()),
            (
                "stage",
                (self.stage != Stage::Ran).then(|| self.stage.text()),
            ),
            ("from", self.chosen_in.map(Stage::text)),
            ("context", self.context.clone()),
            ("against", other_context),
            ("baseline", flag(against.is_some_and(|a| a.is_baseline))),
            ("weighting", weighting.map(|it| it.to_string())),
            ("colour", colour.map(str::to_owned)),
            ("group", self.grouping.map(|it| it.to_string())),
            ("open", Some(open).filter(|it| !it.is_empty())),
            ("unfold", self.folds.list(true)),
            ("refold", self.folds.list(false)),
            ("block", self.block.map(|block| block.to_string())),
            ("edge", self.selected_edge().map(|it| it.iter().join("."))),
            ("counters", flag(self.shows_counters)),
            ("list", list.map(str::to_owned)),
            (
                "by",
                (self.ranked != Ranked::default()).then(|| self.ranked.name().to_owned()),
            ),
            ("pane", pane.map(str::to_owned)),
            ("invert", flag(self.invert_flame)),
            ("fold", flag(self.fold_recursion)),
            ("zoom", self.flame_zoom.clone()),
            ("frame", self.framing.map(Framing::text)),
            ("note", self.note.clone()),
            ("noted", self.noted_block.map(|block| block.to_string())),
        ])
    }

    /// Passes over whatever it does not understand.
    pub fn from_fragment(text: &str) -> Self {
        let mut view = Self::default();
        for (key, value) in fragment::pairs(text) {
            let text = (!value.is_empty()).then(|| value.clone());
            match (&*key, &*value) {
                ("after", count) => view.after = count.parse().unwrap_or(0),
                ("function", _) => view.function = text,
                ("stage", name) => view.stage = Stage::parse(name).unwrap_or_default(),
                ("from", name) => view.chosen_in = Stage::parse(name),
                ("context", _) => view.context = text,
                ("colour", "belief") => view.shows_beliefs = true,
                ("list", "missed") => view.list = List::Missed,
                ("list", "beliefs") => view.list = List::Beliefs,
                ("list", "damage") => view.list = List::Damage,
                ("against", _) => view.against.get_or_insert_default().context = text,
                ("baseline", "1") => view.against.get_or_insert_default().is_baseline = true,
                ("weighting", name) => view.weighting = name.parse().unwrap_or_default(),
                ("colour", "count") => view.metric = Metric::Count,
                ("group", name) => view.grouping = name.parse().ok(),
                ("open", "all") => view.folds.all_open = true,
                ("open", list) => view.folds.open = blocks(list).collect(),
                ("block", block) => view.block = BlockId::parse(block),
                ("edge", ends) => view.edge = blocks(ends).collect_array(),
                ("counters", "1") => view.shows_counters = true,
                ("list", "diverging") => view.list = List::Diverging,
                ("by", name) => view.ranked = Ranked::named(name).unwrap_or_default(),
                ("list", "calls") => view.list = List::Calls,
                ("list", "whatif") => view.list = List::WhatIf,
                ("pane", "outline") => view.pane = Pane::Outline,
                ("unfold", list) => view.folds.read_list(list, true),
                ("refold", list) => view.folds.read_list(list, false),
                ("pane", "source") => view.pane = Pane::Source,
                ("pane", "ir") => view.pane = Pane::Ir,
                ("invert", "1") => view.invert_flame = true,
                ("fold", "1") => view.fold_recursion = true,
                ("zoom", _) => view.flame_zoom = text,
                ("frame", numbers) => view.framing = Framing::parse(numbers),
                ("note", _) => view.note = text,
                ("noted", block) => view.noted_block = BlockId::parse(block),
                _ => {}
            }
        }
        view
    }
}

#[cfg(test)]
mod tests {
    use cranelift_entity::EntityRef;

    use super::*;

    #[test]
    fn a_view_survives_its_address() {
        let view = View {
            ranked: Ranked::Crates,
            stage: Stage::Pass(4),
            chosen_in: Some(Stage::Optimised),
            shows_beliefs: false,
            after: 2,
            function: Some("operator&= #2 %2F".into()),
            context: Some("~.../1/2:3".into()),
            against: Some(Against::default()),
            weighting: Weighting::Llvm,
            metric: Metric::Count,
            grouping: Some(Grouping::Sites(2)),
            folds: Folds {
                chosen: [(Fold::Call(3), false), (Fold::Run(BlockId::ENTRY), true)].into(),
                all_open: false,
                open: [4, 17].map(BlockId::new).into(),
            },
            block: Some(BlockId::new(9)),
            edge: Some([9, 4].map(BlockId::new)),
            shows_counters: true,
            list: List::Calls,
            pane: Pane::Ir,
            invert_flame: true,
            fold_recursion: true,
            flame_zoom: Some("1/2:3".into()),
            framing: Some(Framing {
                block: BlockId::new(3),
                offset: [-20, 7],
                size: [800, 600],
            }),
            note: Some("50% & <rising>\n+ more".into()),
            noted_block: Some(BlockId::new(2)),
        };
        assert_eq!(View::from_fragment(&view.to_fragment()), view);
        assert_eq!(View::default().to_fragment(), "");
    }

    #[test]
    fn nonsense_in_an_address_is_passed_over() {
        let view = View::from_fragment("#block=x&group=999&later=1&weighting=&frame=1.2&%");
        assert_eq!(view, View::default());
    }
}
