//! The names of groups of contexts, in a list that may hold several of one name.

use serde::{Deserialize, Serialize};

use crate::share::excerpt::Trail;

pub(super) const MOST_PLACES: usize = 3;

/// A group of contexts, as a list shows it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub name: String,
    /// Where its last calls are made.
    pub places: Vec<String>,
    /// The one of those that best tells it from the list's other groups of this name.
    pub telling: Option<String>,
}

impl Label {
    pub(super) fn new(name: String, trail: Option<&Trail>) -> Self {
        let calls = trail.map_or(&[][..], |trail| &trail.calls);
        let last = &calls[calls.len().saturating_sub(MOST_PLACES)..];
        Self {
            name,
            places: last.iter().map(|[_, place]| place.clone()).collect(),
            telling: None,
        }
    }

    pub fn place(&self) -> Option<&String> {
        self.telling.as_ref().or(self.places.last())
    }

    pub(super) fn tell_apart<'a>(list: impl IntoIterator<Item = &'a mut Self>) {
        let mut list = Vec::from_iter(list);
        for at in 0..list.len() {
            let namesakes = Vec::from_iter(list.iter().filter(|it| it.name == list[at].name));
            let sharers = |&(back, place): &(usize, &String)| {
                let shares = |it: &&&&mut Self| it.places.iter().nth_back(back) == Some(place);
                namesakes.iter().filter(shares).count()
            };
            let rarest = list[at].places.iter().rev().enumerate().min_by_key(sharers);
            list[at].telling = rarest
                .filter(|_| namesakes.len() > 1)
                .map(|it| it.1.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namesakes_are_told_apart_by_the_place_that_differs() {
        let label = |name: &str, places: [&str; 2]| Label {
            name: name.to_owned(),
            places: places.map(String::from).into(),
            telling: None,
        };
        let mut list = [
            label("f › g", ["f.c:1", "g.c:9"]),
            label("f › g", ["f.c:2", "g.c:9"]),
            label("f › g", ["f.c:2", "g.c:8"]),
            label("h › g", ["h.c:1", "g.c:9"]),
        ];
        Label::tell_apart(&mut list);
        let telling = list.each_ref().map(|it| it.telling.as_deref());
        assert_eq!(telling, [Some("f.c:1"), Some("g.c:9"), Some("g.c:8"), None]);
    }
}
