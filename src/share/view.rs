//! Everything that the user has chosen to look at, as one value.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::analysis::Grouping;
use crate::draw::Metric;
use crate::profile::Weighting;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct View {
    /// The built-in example that is open, if the files are not the user's.
    pub example: Option<String>,
    /// `None` stands for the costliest.
    pub function: Option<String>,
    /// As `--context` takes it. `None` stands for the whole run.
    pub context: Option<String>,
    pub against: Option<Against>,
    pub weighting: Weighting,
    pub metric: Metric,
    pub grouping: Grouping,
    pub folds: Folds,
    /// The selected block, by its position in the function.
    pub block: Option<usize>,
    pub list: List,
    pub pane: Pane,
    pub invert_flame: bool,
    pub fold_recursion: bool,
    /// The context that fills the flame graph's width.
    pub flame_zoom: Option<String>,
}

/// What the counts on screen are compared with.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Against {
    pub context: Option<String>,
    pub is_baseline: bool,
}

/// Which cold regions are open.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Folds {
    pub all_open: bool,
    /// A region is open if any of its blocks is here.
    pub open: BTreeSet<usize>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum List {
    #[default]
    Hot,
    Diverging,
    Calls,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Pane {
    #[default]
    Contexts,
    Source,
    Ir,
}

impl View {
    /// Turns to a function, and forgets what belonged to the last one.
    pub fn turn_to(&mut self, function: String, context: Option<String>) {
        if self.function.as_ref() != Some(&function) {
            self.folds = Folds::default();
            self.block = None;
            // A comparison with the baseline's whole run means the same for every function.
            self.against = (self.against.take()).filter(|a| a.is_baseline && a.context.is_none());
        }
        self.function = Some(function);
        self.context = context;
    }

    /// The text after `#`. Whatever has its default value is left out.
    pub fn to_fragment(&self) -> String {
        let flag = |is_set: bool| is_set.then(|| "1".to_owned());
        let name = |is_set: bool, name: &str| is_set.then(|| name.to_owned());
        let against = self.against.as_ref();
        let open: Vec<String> = self.folds.open.iter().map(usize::to_string).collect();
        let pairs = [
            ("example", self.example.clone()),
            ("function", self.function.clone()),
            ("context", self.context.clone()),
            (
                "against",
                against.map(|a| a.context.clone().unwrap_or_default()),
            ),
            ("baseline", flag(against.is_some_and(|a| a.is_baseline))),
            (
                "weighting",
                name(
                    self.weighting != Weighting::default(),
                    &self.weighting.to_string(),
                ),
            ),
            ("colour", name(self.metric == Metric::Count, "count")),
            (
                "group",
                match self.grouping {
                    Grouping::Root => None,
                    Grouping::Sites(sites) => Some(sites.to_string()),
                    Grouping::Context => Some("context".to_owned()),
                },
            ),
            (
                "open",
                name(self.folds.all_open, "all").or(name(!open.is_empty(), &open.join("."))),
            ),
            ("block", self.block.map(|block| block.to_string())),
            (
                "list",
                name(self.list == List::Diverging, "diverging")
                    .or(name(self.list == List::Calls, "calls")),
            ),
            (
                "pane",
                name(self.pane == Pane::Source, "source").or(name(self.pane == Pane::Ir, "ir")),
            ),
            ("invert", flag(self.invert_flame)),
            ("fold", flag(self.fold_recursion)),
            ("zoom", self.flame_zoom.clone()),
        ];
        let present = pairs
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)));
        let mut fragment = form_urlencoded::Serializer::new(String::new());
        // A fragment may hold these two as they are, and paths are full of them.
        let encoded = fragment.extend_pairs(present).finish();
        encoded.replace("%2F", "/").replace("%3A", ":")
    }

    /// Passes over whatever it does not understand.
    pub fn from_fragment(fragment: &str) -> Self {
        let mut view = Self::default();
        for (key, value) in form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes()) {
            let text = (!value.is_empty()).then(|| value.to_string());
            match (&*key, &*value) {
                ("example", _) => view.example = text,
                ("function", _) => view.function = text,
                ("context", _) => view.context = text,
                ("against", _) => view.against.get_or_insert_default().context = text,
                ("baseline", "1") => view.against.get_or_insert_default().is_baseline = true,
                ("weighting", name) => view.weighting = name.parse().unwrap_or_default(),
                ("colour", "count") => view.metric = Metric::Count,
                ("group", "context") => view.grouping = Grouping::Context,
                ("group", sites) => {
                    view.grouping = sites.parse().map_or(Grouping::Root, Grouping::Sites)
                }
                ("open", "all") => view.folds.all_open = true,
                ("open", list) => view.folds.open = list.split('.').flat_map(str::parse).collect(),
                ("block", block) => view.block = block.parse().ok(),
                ("list", "diverging") => view.list = List::Diverging,
                ("list", "calls") => view.list = List::Calls,
                ("pane", "source") => view.pane = Pane::Source,
                ("pane", "ir") => view.pane = Pane::Ir,
                ("invert", "1") => view.invert_flame = true,
                ("fold", "1") => view.fold_recursion = true,
                ("zoom", _) => view.flame_zoom = text,
                _ => {}
            }
        }
        view
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_view_survives_its_address() {
        let view = View {
            example: Some("branch".into()),
            function: Some("operator&= #2 %2F".into()),
            context: Some("~.../1/2:3".into()),
            against: Some(Against::default()),
            weighting: Weighting::Llvm,
            metric: Metric::Count,
            grouping: Grouping::Sites(2),
            folds: Folds {
                all_open: false,
                open: [4, 17].into(),
            },
            block: Some(9),
            list: List::Calls,
            pane: Pane::Ir,
            invert_flame: true,
            fold_recursion: true,
            flame_zoom: Some("1/2:3".into()),
        };
        assert_eq!(View::from_fragment(&view.to_fragment()), view);
        assert_eq!(View::default().to_fragment(), "");
    }

    #[test]
    fn nonsense_in_an_address_is_passed_over() {
        let view = View::from_fragment("#block=x&group=999&later=1&weighting=&%");
        assert_eq!(view, View::default());
    }
}
