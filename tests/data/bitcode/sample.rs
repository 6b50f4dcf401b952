use std::collections::BTreeMap;

pub trait Score {
    fn score(&self, word: &str) -> Option<u128>;
}

pub fn tally(text: &str, judge: &dyn Score) -> Result<String, std::num::TryFromIntError> {
    let mut scores = BTreeMap::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        *scores.entry(word.len()).or_insert(0u128) += judge.score(word).unwrap_or(1 << 100);
    }
    let best = scores.values().copied().max().expect("there is a word");
    Ok(format!("{:.2}", f64::from(u32::try_from(best)?) / 3.0))
}
