//! Source locations from debug info.

use super::body::Instruction;
use super::checksum::Checksum;
use super::lexer::{Item, Span, Token};
use super::module::{Function, Module};

/// Bounds a walk along scopes or inlined calls, which only malformed IR makes endless.
const LONGEST_CHAIN: usize = 256;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceLine {
    /// As the compiler was given it, joined to its directory.
    pub path: String,
    /// Of the file as it was compiled.
    pub checksum: Option<Checksum>,
    pub line: u32,
    /// 0 if it is not known.
    pub column: u32,
    /// The function whose source holds the line.
    pub function: String,
}

impl Module {
    /// Where an instruction was written, then each call that it was inlined through. The last is
    /// a line of the function that now holds it. Line 0 means "no line", and is left out.
    pub fn source_lines(&self, instruction: &Instruction) -> Vec<SourceLine> {
        let attachment = self.attachment(instruction.attachments(), "!dbg");
        let first = attachment.and_then(|attachment| self.operands(attachment.value));
        std::iter::successors(first, |location| self.follow(location, "inlinedAt"))
            .take(LONGEST_CHAIN)
            .filter_map(|location| self.source_line(&location))
            .collect()
    }

    /// The name in the function's `DISubprogram`.
    pub fn name_in_source(&self, function: &Function) -> Option<String> {
        let subprogram = self.operands(self.attachment(function.suffix, "!dbg")?.value)?;
        Some(field(&subprogram, "name")?.name().into_owned())
    }

    fn source_line(&self, location: &[Item]) -> Option<SourceLine> {
        let line = field(location, "line")?.text.parse().ok()?;
        let scope = self.follow(location, "scope")?;
        let file = self.follow(&scope, "file")?;
        let function = std::iter::successors(Some(scope), |scope| self.follow(scope, "scope"))
            .take(LONGEST_CHAIN)
            .find_map(|scope| field(&scope, "name"));
        let name = field(&file, "filename")?.name();
        let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
        let path = match field(&file, "directory").map(Token::name) {
            Some(directory) if !is_absolute && !matches!(&*directory, "" | ".") => {
                format!("{directory}/{name}")
            }
            _ => name.into_owned(),
        };
        let function = function.map(|name| name.name().into_owned());
        let column = field(location, "column").and_then(|it| it.text.parse().ok());
        let checksum = field(&file, "checksumkind").zip(field(&file, "checksum"));
        (line != 0).then(|| SourceLine {
            path,
            checksum: checksum.and_then(|(kind, sum)| Checksum::parse(kind.text, &sum.name())),
            line,
            column: column.unwrap_or(0),
            function: function.unwrap_or_default(),
        })
    }

    fn follow(&self, fields: &[Item], name: &str) -> Option<Vec<Item<'_>>> {
        let item = fields.iter().find(|item| item.first.text == name)?;
        match item.last.number() {
            Some(_) => self.operands(item.last.span()),
            None => self.operands(Span::new(item.first.end(), item.last.end())),
        }
    }
}

fn field<'a>(fields: &[Item<'a>], name: &str) -> Option<Token<'a>> {
    let item = fields.iter().find(|item| item.first.text == name)?;
    Some(item.last)
}
