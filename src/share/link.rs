//! All that an address holds: where the data is, its rewrites, the view, and the steps of a talk.

use std::slice::from_ref;

use super::{Example, Flaw, Rewrite, View, fragment};
use crate::analysis::Paths;

/// Of the parameters. An address without `v` is of version 1.
const VERSION: u64 = 1;
/// Ends a link that was made to be sent, so that one without it is known to be cut short.
const END: &str = "end";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Link {
    pub source: Source,
    /// In the order in which they are made.
    pub rewrites: Vec<Rewrite>,
    pub view: View,
    pub steps: Vec<View>,
    /// The position of the step that was last turned to.
    pub at: Option<usize>,
    pub mode: Mode,
    pub paths: Paths,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Source {
    /// The user's own, of which the address holds nothing.
    #[default]
    Files,
    Example(String),
    Hosted(Hosted),
    /// An encoded [`Excerpt`](super::excerpt::Excerpt).
    Excerpt(String),
}

/// The addresses of files. Their kinds are told by content all the same.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Hosted {
    pub ir: Vec<String>,
    pub profiles: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Work,
    Present,
    Embed,
}

impl Source {
    /// The steps that it comes with.
    fn tour(&self) -> Vec<View> {
        match self {
            Self::Example(name) => Example::named(name).map_or_else(Vec::new, Example::steps),
            _ => Vec::new(),
        }
    }
}

impl From<View> for Link {
    fn from(view: View) -> Self {
        Self {
            view,
            ..Self::default()
        }
    }
}

impl Link {
    pub fn to(source: Source) -> Self {
        Self {
            steps: source.tour(),
            source,
            ..Self::default()
        }
    }

    pub fn in_mode(&self, mode: Mode) -> Self {
        let link = self.clone();
        Self { mode, ..link }
    }

    /// For the address bar, where people also read it and edit it.
    pub fn to_fragment(&self) -> String {
        match self.source {
            Source::Excerpt(_) => self.sealed(),
            _ => self.parameters(),
        }
    }

    /// A whole address to send to others. `base` is the page's.
    pub fn to_url(&self, base: &str) -> String {
        let page = base.split('#').next().unwrap_or(base);
        format!("{page}#{}", self.sealed())
    }

    fn sealed(&self) -> String {
        join([format!("v={VERSION}"), self.parameters(), END.to_owned()])
    }

    fn parameters(&self) -> String {
        let each =
            |key, values: &[String]| fragment::join(values.iter().map(|v| (key, Some(v.clone()))));
        let (source, data) = match &self.source {
            Source::Files => Default::default(),
            Source::Example(name) => (each("example", from_ref(name)), String::new()),
            Source::Hosted(Hosted { ir, profiles }) => (
                join([each("ir", ir), each("profile", profiles)]),
                String::new(),
            ),
            Source::Excerpt(data) => (String::new(), each("data", from_ref(data))),
        };
        let view = match self.at.and_then(|at| self.steps.get(at)) {
            Some(step) if *step == self.view => String::new(),
            // Unlike a step, the link's own view has all the rewrites unless it says otherwise.
            _ if self.view.after == 0 && !self.rewrites.is_empty() => {
                join(["after=0".to_owned(), self.view.to_fragment()])
            }
            _ => self.view.to_fragment(),
        };
        let steps = match &self.steps[..] {
            steps if steps == self.source.tour() => Vec::new(),
            [] => vec![String::new()],
            steps => steps.iter().map(View::to_fragment).collect(),
        };
        let flag = |mode| (self.mode == mode).then(|| "1".to_owned());
        let paths = (self.paths == Paths::Ignore).then(|| "ignore".to_owned());
        let place = fragment::join([
            ("paths", paths),
            ("at", self.at.map(|at| (at + 1).to_string())),
            ("present", flag(Mode::Present)),
            ("embed", flag(Mode::Embed)),
        ]);
        let rewrites = Vec::from_iter(self.rewrites.iter().map(Rewrite::to_string));
        let (rewrites, steps) = (each("rewrite", &rewrites), each("step", &steps));
        join([source, rewrites, view, place, steps, data])
    }

    /// Passes over parameters that it does not know.
    pub fn parse(text: &str) -> Result<Self, Flaw> {
        let pairs: Vec<(String, String)> = fragment::pairs(text).collect();
        let all = |wanted: &str| -> Vec<String> {
            let pairs = pairs.iter().filter(|(key, _)| key == wanted);
            pairs.map(|(_, value)| value.clone()).collect()
        };
        let last = |key: &str| all(key).pop().filter(|value| !value.is_empty());
        if let Some(version) = all("v").pop() {
            match version.parse() {
                Ok(version) if version > VERSION => return Err(Flaw::Newer(version)),
                // A sentence's last dot or bracket may have been copied along.
                _ if pairs.iter().any(|(key, _)| key.starts_with(END)) => {}
                _ => return Err(Flaw::CutShort),
            }
        }
        let hosted = Hosted {
            ir: all("ir"),
            profiles: all("profile"),
        };
        let source = (last("data").map(Source::Excerpt))
            .or(last("example").map(Source::Example))
            .or((hosted != Hosted::default()).then_some(Source::Hosted(hosted)));
        let mut link = Self::to(source.unwrap_or_default());
        if let steps @ [_, ..] = &all("step")[..] {
            let steps = steps.iter().filter(|step| !step.is_empty());
            link.steps = steps.map(|step| View::from_fragment(step)).collect();
        }
        link.mode = match ["embed", "present"].map(|key| last(key).is_some_and(|it| it == "1")) {
            [true, _] => Mode::Embed,
            [_, true] => Mode::Present,
            _ => Mode::Work,
        };
        if last("paths").is_some_and(|it| it == "ignore") {
            link.paths = Paths::Ignore;
        }
        let at = last("at").and_then(|at| at.parse::<usize>().ok()?.checked_sub(1));
        // The steps may yet come with the files.
        let awaits_steps =
            link.steps.is_empty() && matches!(link.source, Source::Files | Source::Hosted(_));
        link.at = at.filter(|&at| at < link.steps.len() || awaits_steps);
        link.view = View::from_fragment(text);
        let rewrites = all("rewrite").into_iter().filter(|it| !it.is_empty());
        link.rewrites = rewrites.map(|it| Rewrite::parse(&it)).collect();
        let has_side = last("after").is_some();
        let has_view = has_side || link.view != View::default();
        if !has_side {
            link.view.after = link.rewrites.len();
        }
        if !has_view && (link.at.is_some() || link.mode != Mode::Work) {
            link.turn_to_step(link.at.unwrap_or(0));
        }
        Ok(link)
    }
}

fn join<const N: usize>(parts: [String; N]) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("&")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn talk(source: Source) -> Link {
        let steps = ["function=a%26b&note=One+%2B+one", "function=c&block=2"];
        Link {
            paths: Paths::Ignore,
            source,
            rewrites: vec![Rewrite::parse("promote:f:0:g")],
            view: View::from_fragment("function=d"),
            steps: steps.map(View::from_fragment).into(),
            at: Some(1),
            mode: Mode::Present,
        }
    }

    #[test]
    fn a_link_survives_its_address() {
        let hosted = Hosted {
            ir: vec!["https://ci.test/c++ a.ll?run=1&n=2".into(), "b.ll".into()],
            profiles: vec!["p.gz".into()],
        };
        let sources = [
            Source::Files,
            Source::Example("branch".into()),
            Source::Hosted(hosted),
            Source::Excerpt("ab-_".into()),
        ];
        for link in sources.map(talk) {
            assert_eq!(Link::parse(&link.to_fragment()).as_ref(), Ok(&link));
            assert_eq!(Link::parse(&link.to_url("")), Ok(link));
        }
    }

    #[test]
    fn an_examples_own_tour_takes_no_room() {
        let mut link = Link::to(Source::Example("branch".into()));
        link.turn_to_step(1);
        assert_eq!(
            link.to_url("site/#old"),
            "site/#v=1&example=branch&at=2&end"
        );
        assert_eq!(Link::parse(&link.to_fragment()).as_ref(), Ok(&link));

        (link.steps, link.at) = Default::default();
        assert_eq!(Link::parse(&link.to_fragment()), Ok(link));
    }

    #[test]
    fn a_link_that_is_cut_anywhere_says_so() {
        let url = talk(Source::Excerpt("abc".into())).to_url("");
        for length in "#v".len()..url.len() {
            assert_eq!(Link::parse(&url[..length]), Err(Flaw::CutShort), "{length}");
        }
        assert_eq!(Link::parse(&format!("{url}).")), Link::parse(&url));
    }

    #[test]
    fn a_newer_link_says_so_whatever_else_it_holds() {
        assert_eq!(Link::parse("#v=2&anything"), Err(Flaw::Newer(2)));
    }

    #[test]
    fn a_plus_in_a_files_address_is_no_space() {
        let Source::Hosted(hosted) = Link::parse("ir=c++.ll").unwrap().source else {
            panic!("expected hosted files");
        };
        assert_eq!(hosted.ir, ["c++.ll"]);
    }
}
