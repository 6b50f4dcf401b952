//! Files' names, with no more of their folders than it takes to tell them apart.

use itertools::Itertools;

/// The rest of a path would only tell others how this machine is laid out.
pub fn distinct_endings<'a>(paths: &[&'a str]) -> Vec<&'a str> {
    let endings = |path: &'a str| {
        let folders = path.rmatch_indices(['/', '\\']);
        folders.map(move |(at, _)| &path[at + 1..]).chain([path])
    };
    let uses = paths.iter().copied().unique().flat_map(endings).counts();
    let shortest = |&path: &&'a str| endings(path).find(|it| uses[it] == 1).unwrap_or(path);
    paths.iter().map(shortest).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_folder_stays_only_where_it_is_needed() {
        let paths = [
            "/home/me/a/x.ll",
            r"C:\work\b\x.ll",
            "x.ll",
            "/home/me/y.ll",
            "/home/me/y.ll",
        ];
        assert_eq!(
            super::distinct_endings(&paths),
            ["a/x.ll", r"b\x.ll", "x.ll", "y.ll", "y.ll"]
        );
    }
}
