//! Reads a JSON document of any version so far.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Flaw;
use crate::ir::Text;

/// Turns a document into one of the next version.
pub(super) type Upgrade = fn(&mut Value);

/// `upgrades` lead from version 1 to the current one.
pub(super) fn current(upgrades: &[Upgrade]) -> u64 {
    upgrades.len() as u64 + 1
}

pub(super) fn read<T: DeserializeOwned>(json: &[u8], upgrades: &[Upgrade]) -> Result<T, Flaw> {
    let text = Text::decode(json.to_vec());
    let mut document: Value = serde_json::from_str(&text).map_err(Flaw::damaged)?;
    let version = document.get("version").and_then(Value::as_u64);
    let version =
        (version.filter(|&version| version > 0)).ok_or(Flaw::damaged("it has no version"))?;
    if version > current(upgrades) {
        return Err(Flaw::Newer(version));
    }
    for upgrade in &upgrades[version as usize - 1..] {
        upgrade(&mut document);
    }
    serde_json::from_value(document).map_err(Flaw::damaged)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_document_takes_each_upgrade_after_its_own_version() {
        let upgrades: [Upgrade; 2] = [
            |document| document["second"] = document["first"].take(),
            |document| document["third"] = document["second"].take(),
        ];
        let third =
            |json: &str| read::<Value>(json.as_bytes(), &upgrades).map(|d| d["third"].clone());
        assert_eq!(third(r#"{"version": 1, "first": 7}"#), Ok(7.into()));
        assert_eq!(third(r#"{"version": 2, "second": 7}"#), Ok(7.into()));
        assert_eq!(third(r#"{"version": 3, "third": 7}"#), Ok(7.into()));
        assert_eq!(third(r#"{"version": 4}"#), Err(Flaw::Newer(4)));
    }
}
