//! Picks out the part of a source line that a column points into. It knows no grammar, only brackets and
//! the signs that end an expression in C, C++ and Rust.

/// Each is followed by an expression, and is no part of it.
const LEADS: [&str; 7] = [
    "else ", "if ", "while ", "match ", "switch ", "return ", "do ",
];

/// The line, without its indent and its comment, around the statement at the column; or with `is_tested`,
/// around the one condition that is there. A column counts bytes from 1, and 0 picks the whole line.
pub(super) fn split(line: &str, column: u32, is_tested: bool) -> [String; 3] {
    let line = line.replace('\t', " ");
    let bytes = masked(&line);
    let end = bytes.trim_ascii_end().len();
    let start = (bytes.len() - bytes.trim_ascii_start().len()).min(end);
    let (mut from, mut to) = (start, end);
    if let Some(at) = (column as usize)
        .checked_sub(1)
        .filter(|it| (start..end).contains(it))
    {
        let at = inside_keyword(&bytes, at);
        let ends_here = |at: usize| match &bytes[at..] {
            [b';' | b'{' | b'}', ..] => true,
            [b'&', b'&', ..] | [b'|', b'|', ..] | [b'?', b' ', ..] => is_tested,
            _ => false,
        };
        // A branch on `a && b` points at the sign, and tests `a`.
        let before = |at: usize| {
            at.checked_sub(1)
                .filter(|&it| bytes[it] == bytes[at] && ends_here(it))
                .is_some()
        };
        from = boundary(&bytes, (start..at).rev(), [b")]", b"(["], |it| {
            ends_here(it) || before(it)
        })
        .map_or(start, |it| it + 1);
        while let Some(length) = heading(&bytes[from..]).filter(|it| from + it <= at) {
            from += length;
        }
        to = boundary(&bytes, at..end, [b"([", b")]"], ends_here).unwrap_or(end);
    }
    loop {
        from = to - bytes[from..to].trim_ascii_start().len();
        match LEADS
            .iter()
            .find(|it| is_tested && bytes[from..to].starts_with(it.as_bytes()))
        {
            Some(lead) => from += lead.len(),
            None => break,
        }
    }
    let to = from + bytes[from..to].trim_ascii_end().len();
    let [from, to] = if from == to { [start, end] } else { [from, to] };
    [start..from, from..to, to..end]
        .map(|range| squeezed(&String::from_utf8_lossy(&line.as_bytes()[range])))
}

/// The length of a whole `case …:` or `for (…)` at the start, which is no part of the statement after it.
fn heading(bytes: &[u8]) -> Option<usize> {
    let code = bytes.trim_ascii_start();
    let length = if code.starts_with(b"case ") || code.starts_with(b"default") {
        let is_alone = |&at: &usize| code[at - 1] != b':' && code.get(at + 1) != Some(&b':');
        memchr::memchr_iter(b':', code).find(is_alone)? + 1
    } else {
        let rest = code.strip_prefix(b"else ").unwrap_or(code);
        let mut words = ["for", "if", "while"].iter();
        let inside = words.find_map(|it| {
            rest.strip_prefix(it.as_bytes())?
                .trim_ascii_start()
                .strip_prefix(b"(")
        })?;
        let end = boundary(inside, 0..inside.len(), [b"([", b")]"], |_| false)?;
        // In Rust the brackets may hold only a part of the condition.
        let goes_on = inside[end + 1..]
            .trim_ascii_start()
            .first()
            .is_some_and(|it| b".<>=!&|^/%".contains(it));
        Some(code.len() - inside.len() + end + 1).filter(|_| !goes_on)?
    };
    Some(bytes.len() - code.len() + length)
}

/// A branch may point at its statement's `if` or `while`, and means the condition after it.
fn inside_keyword(bytes: &[u8], at: usize) -> usize {
    let opening = ["if", "while", "switch"].iter().find_map(|word| {
        let rest = bytes[at..]
            .strip_prefix(word.as_bytes())?
            .trim_ascii_start();
        rest.starts_with(b"(").then(|| bytes.len() - rest.len() + 1)
    });
    opening
        .filter(|&it| it < bytes.trim_ascii_end().len())
        .unwrap_or(at)
}

/// The first position at which a bracket closes that has not opened, or that ends the expression.
fn boundary(
    bytes: &[u8],
    mut positions: impl Iterator<Item = usize>,
    [opening, closing]: [&[u8; 2]; 2],
    ends: impl Fn(usize) -> bool,
) -> Option<usize> {
    let mut depth = 0;
    positions.find(|&at| {
        depth += i32::from(opening.contains(&bytes[at])) - i32::from(closing.contains(&bytes[at]));
        depth < 0 || depth == 0 && ends(at)
    })
}

/// The line with blanks for its comments, and letters for what is in its strings and characters.
pub(super) fn masked(line: &str) -> Vec<u8> {
    let (mut bytes, mut at) = (line.as_bytes().to_vec(), 0);
    while at < bytes.len() {
        let rest = &bytes[at..];
        let (length, filler) = match rest {
            [b'/', b'/', ..] => (rest.len(), b' '),
            [b'/', b'*', ..] => (
                memchr::memmem::find(rest, b"*/").map_or(rest.len(), |it| it + 2),
                b' ',
            ),
            [b'\'', _, b'\'', ..] => (3, b'x'),
            [b'"', ..] => (
                (1..rest.len())
                    .find(|&it| rest[it] == b'"' && rest[it - 1] != b'\\')
                    .map_or(rest.len(), |it| it + 1),
                b'x',
            ),
            _ => (1, rest[0]),
        };
        bytes[at..at + length].fill(filler);
        at += length;
    }
    bytes
}

fn squeezed(text: &str) -> String {
    let mut characters = Vec::from_iter(text.chars());
    characters.dedup_by(|a, b| *a == ' ' && *b == ' ');
    String::from_iter(characters)
}

#[cfg(test)]
mod tests {
    /// The column is that of the `^`.
    fn picked(marked: &str, is_tested: bool) -> String {
        let column = marked.find('^').map_or(0, |it| it as u32 + 1);
        super::split(&marked.replace('^', ""), column, is_tested).join("|")
    }

    #[test]
    fn a_statement_does_not_take_in_the_label_or_the_loop_before_it() {
        let line = "case Op::A: for (i = 0; i < n; ++i) out[i] = ^f(i); break;";
        assert_eq!(
            picked(line, false),
            "case Op::A: for (i = 0; i < n; ++i) |out[i] = f(i)|; break;"
        );
        assert_eq!(picked("if (a + b) ^< c {", true), "if |(a + b) < c| {");
    }

    #[test]
    fn a_condition_is_picked_out_by_its_column() {
        for (line, expected) in [
            (
                "  if (a[i] ^== b && f(x, y)) // é",
                "if (|a[i] == b| && f(x, y))",
            ),
            ("if (a == b ^&& c) {", "if (|a == b| && c) {"),
            (
                "if (a || ^g(\")\") > 0) x++;",
                "if (a || |g(\")\") > 0|) x++;",
            ),
            ("for (i = 0; i ^< n; i++)", "for (i = 0; |i < n|; i++)"),
            ("\t^switch( pOp->opcode ){", "switch( |pOp->opcode| ){"),
            (
                "} else if ^self.len >= cap {",
                "} else if |self.len >= cap| {",
            ),
            ("  /* all */", "||"),
        ] {
            assert_eq!(picked(line, true), expected);
        }
    }

    #[test]
    fn blocks_on_one_line_each_have_their_own_part() {
        assert_eq!(
            picked("for (i = 0; i < n; i^++) f(i);", false),
            "for (i = 0; i < n; |i++|) f(i);"
        );
        assert_eq!(picked("a = 1; b ^= c && d;", false), "a = 1; |b = c && d|;");
        assert_eq!(picked("a = 1;   b = 2;", false), "|a = 1; b = 2;|");
    }
}
