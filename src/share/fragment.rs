//! The `key=value&…` text after an address's `#`.

/// Their values are addresses, which people paste in with a `+` that is no space.
const ADDRESS_KEYS: [&str; 2] = ["ir", "profile"];

pub(super) fn pairs(fragment: &str) -> impl Iterator<Item = (String, String)> {
    let pair = |text: &str| {
        let is_address =
            matches!(text.split_once('='), Some((key, _)) if ADDRESS_KEYS.contains(&key));
        let text = text.replace('+', if is_address { "%2B" } else { "+" });
        form_urlencoded::parse(text.as_bytes()).into_owned().next()
    };
    fragment.trim_start_matches('#').split('&').filter_map(pair)
}

/// Leaves out the pairs that have no value.
pub(super) fn join<'a>(pairs: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let pair = |(key, value): (&str, Option<String>)| {
        let encoded: String = form_urlencoded::byte_serialize(value?.as_bytes()).collect();
        let is_address = ADDRESS_KEYS.contains(&key);
        let space = if is_address { "%20" } else { "+" };
        // A fragment may hold `/` and `:`, and paths are full of them. Markdown would eat a `*`.
        let encoded = encoded
            .replace("%2F", "/")
            .replace("%3A", ":")
            .replace('*', "%2A");
        Some(format!("{key}={}", encoded.replace('+', space)))
    };
    Vec::from_iter(pairs.into_iter().filter_map(pair)).join("&")
}
