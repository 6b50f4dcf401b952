//! Makes a module of a dump of functions. That has no metadata, but `-print-prof-data` and
//! `-print-inst-debug-locs` put the weights and the places in comments.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use indexmap::IndexSet;

use crate::ir::Module;
use crate::lean::require_whole;

const NODE: &str = " = !{";
/// For code that no subprogram is known to hold.
const UNNAMED: &str = "\"inlined code\"";

/// The functions of some modules' debug info. A comment gives only a file's name and a line.
#[derive(Debug, Default)]
pub struct Subprograms(HashMap<String, FileFunctions>);

#[derive(Debug, Default)]
struct FileFunctions {
    /// Its `!DIFile(…)`, with the directory and the checksum.
    node: String,
    /// Quoted, by their first lines.
    names: BTreeMap<u32, String>,
}

impl Subprograms {
    pub fn add(&mut self, module: &Module) {
        let field = |node, name: &str| {
            let fields = module.operands(node)?;
            Some(fields.into_iter().find(|it| it.first.text == name)?.last)
        };
        let mut add = |node| {
            let (name, line) = (
                field(node, "name")?.text,
                field(node, "line")?.text.parse().ok()?,
            );
            let number = field(node, "file")?.number()?;
            let file = module.nodes[module.nodes.binary_search_by_key(&number, |it| it.0).ok()?].1;
            let known = self
                .0
                .entry(field(file, "filename")?.name().into_owned())
                .or_default();
            if known.node.is_empty() {
                known.node = module.slice(file).trim().to_owned();
            }
            let named = known.names.entry(line).or_insert_with(|| name.to_owned());
            *named = shared_name(named, name);
            Some(())
        };
        for &(_, node) in &module.nodes {
            if module
                .slice(node)
                .trim_start()
                .starts_with("distinct !DISubprogram(")
            {
                add(node);
            }
        }
    }
}

/// For two functions that start on one line, as a template's instances and a macro's functions do.
fn shared_name(one: &str, other: &str) -> String {
    let stems = [one, other].map(|it| it.split('<').next().unwrap_or(it).trim_matches('"'));
    match stems {
        _ if one == other => one.to_owned(),
        [a, b] if a == b => format!("\"{a}\""),
        _ => UNNAMED.to_owned(),
    }
}

/// The functions of one dump may each number their nodes afresh, so all get new numbers.
struct Nodes<'a> {
    first: usize,
    texts: IndexSet<String>,
    places: HashMap<&'a str, usize>,
    subprograms: &'a Subprograms,
}

impl<'a> Nodes<'a> {
    fn number(&mut self, text: String) -> usize {
        self.first + self.texts.insert_full(text).0
    }

    /// Takes `a.c:4:3 @[ a.c:9:5 ]`.
    fn location(&mut self, place: &'a str) -> Option<usize> {
        if let Some(&known) = self.places.get(place) {
            return Some(known);
        }
        let mut outer = None;
        for frame in place.trim_end_matches([' ', ']']).rsplit(" @[ ") {
            let numbered = |text: &'a str| {
                text.rsplit_once(':')
                    .and_then(|(rest, it)| Some((rest, it.parse::<u32>().ok()?)))
            };
            let (rest, last) = numbered(frame)?;
            let (file, line, column) =
                numbered(rest).map_or((rest, last, 0), |(file, line)| (file, line, last));
            let scope = self.subprogram(file, line);
            let call = outer
                .map(|it| format!(", inlinedAt: !{it}"))
                .unwrap_or_default();
            outer = Some(self.number(format!(
                "!DILocation(line: {line}, column: {column}, scope: !{scope}{call})"
            )));
        }
        self.places.extend(outer.map(|it| (place, it)));
        outer
    }

    fn subprogram(&mut self, file: &str, line: u32) -> usize {
        let known = self.subprograms.0.get(file);
        let bare = || {
            format!(
                "!DIFile(filename: \"{}\")",
                file.replace('\\', "\\5C").replace('"', "\\22")
            )
        };
        let file = self.number(known.map_or_else(bare, |it| it.node.clone()));
        let function = known.and_then(|it| it.names.range(..=line).next_back());
        let (line, name) = function.map_or((0, UNNAMED), |(&line, name)| (line, name));
        self.number(format!(
            "!DISubprogram(name: {name}, file: !{file}, line: {line})"
        ))
    }

    /// Takes the `!7 = !{…}` out of a text, and gives the node's new number.
    fn profile(&mut self, text: &str) -> Option<(usize, String)> {
        let at = text.find(NODE)?;
        let (start, end) = (text[..at].rfind('!')?, at + text[at..].find('}')? + 1);
        let number = self.number(text[at + " = ".len()..end].to_owned());
        Some((number, [&text[..start], &text[end..]].concat()))
    }

    fn line(&mut self, line: &'a str) -> Option<String> {
        if line.starts_with("define ") {
            let (number, rest) = self.profile(line)?;
            return Some(renumbered(&rest, "!prof", Some(number)));
        }
        // A string may hold what looks like a comment, and attachments follow all strings.
        let attachments = [", !dbg !", ", !prof !"]
            .iter()
            .filter_map(|it| line.rfind(it))
            .min()?;
        let (code, comment) = line.split_at(attachments + line[attachments..].find(" ; ")?);
        let place = comment
            .split(" ; ")
            .nth(1)
            .filter(|it| !it.starts_with('!'));
        let code = renumbered(code, "!dbg", place.and_then(|it| self.location(it)));
        Some(renumbered(
            &code,
            "!prof",
            self.profile(comment).map(|it| it.0),
        ))
    }
}

fn renumbered(code: &str, kind: &str, number: Option<usize>) -> String {
    match code.rsplit_once(&format!("{kind} !")).zip(number) {
        Some(((before, after), number)) => {
            let after = after.trim_start_matches(|it: char| it.is_ascii_digit());
            format!("{before}{kind} !{number}{after}")
        }
        None => code.to_owned(),
    }
}

pub(super) fn as_module(dump: &str, subprograms: &Subprograms) -> String {
    require_whole();
    // What follows the last function may be another tool's output.
    let dump = &dump[..dump.rfind("\n}").map_or(dump.len(), |it| it + 2)];
    let references = dump.split('!').filter_map(|it| {
        it.split(|it: char| !it.is_ascii_digit())
            .next()?
            .parse::<u32>()
            .ok()
    });
    let mut nodes = Nodes {
        first: references
            .filter(|&it| it < u32::MAX / 2)
            .max()
            .unwrap_or(0) as usize
            + 1,
        // No reference may lie past the last node.
        texts: IndexSet::from(["!{}".to_owned()]),
        places: HashMap::new(),
        subprograms,
    };
    let mut ir = "; ModuleID = 'functions'\n".to_owned();
    for line in dump.lines() {
        ir.extend([nodes.line(line).as_deref().unwrap_or(line), "\n"]);
    }
    for (text, number) in nodes.texts.iter().zip(nodes.first..) {
        _ = writeln!(ir, "!{number} = {text}");
    }
    ir
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::read_modules;

    #[test]
    fn a_line_that_starts_two_functions_is_named_after_neither() {
        let names = [
            ("get", 1),
            ("set", 1),
            ("max<int>", 2),
            ("max<long>", 2),
            ("min<int>", 3),
        ];
        let node = |((name, line), number)| {
            format!(
                "!{number} = distinct !DISubprogram(name: \"{name}\", file: !0, line: {line})\n"
            )
        };
        let nodes = String::from_iter(names.into_iter().zip(1..).map(node));
        let text = format!("declare void @f()\n!0 = !DIFile(filename: \"a.h\")\n{nodes}");
        let mut known = Subprograms::default();
        known.add(&read_modules("a.ll", &format!("source_filename = \"a.c\"\n{text}")).unwrap()[0]);
        let found = Vec::from_iter(known.0["a.h"].names.values());
        assert_eq!(found, [UNNAMED, "\"max\"", "\"min<int>\""]);
    }
}
