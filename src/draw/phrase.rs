//! What a block says: a line of source with its own part picked out, or a few words made from the IR.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phrase {
    /// What comes before the part that is picked out, that part, and what follows it.
    pub parts: [String; 3],
    /// `file.c:12`, with the column if another block has the same line.
    pub place: String,
    /// Whom it calls, or what tells it from a block that reads the same.
    pub note: String,
    /// The parts are the user's source text.
    pub is_source: bool,
}

impl Phrase {
    pub fn plain(text: String) -> Self {
        Self {
            parts: [String::new(), text, String::new()],
            ..Self::default()
        }
    }

    pub fn text(&self) -> String {
        self.parts.concat()
    }

    /// In at most `limit` characters. What surrounds the picked part gives way first.
    pub fn clipped(&self, limit: usize) -> [String; 3] {
        let [before, own, after] = self.parts.each_ref().map(|it| Vec::from_iter(it.chars()));
        let start = |text: &[char], room: usize| match text.len() <= room {
            true => String::from_iter(text),
            false => text[..room.saturating_sub(1)]
                .iter()
                .chain(['…'].iter().take(room))
                .collect(),
        };
        // A short lead such as `if (` tells more than the end of a long expression.
        let before = match before.len() <= 10 || before.len() + own.len() < limit {
            true => String::from_iter(before),
            false => "…".to_owned(),
        };
        let room = limit.saturating_sub(before.chars().count());
        [
            before,
            start(&own, room),
            start(&after, room.saturating_sub(own.len())),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::Phrase;

    #[test]
    fn a_long_line_leads_with_the_blocks_own_part() {
        let phrase = Phrase {
            parts: ["if (first(a) && ", "second(b)", ") return 1;"].map(String::from),
            ..Phrase::default()
        };
        assert_eq!(
            phrase.clipped(40).concat(),
            "if (first(a) && second(b)) return 1;"
        );
        assert_eq!(phrase.clipped(28).concat(), "if (first(a) && second(b)) …");
        assert_eq!(phrase.clipped(14).concat(), "…second(b)) r…");
        assert_eq!(phrase.clipped(6).concat(), "…seco…");
    }
}
