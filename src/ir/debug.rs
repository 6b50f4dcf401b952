//! Source locations from debug info.

use itertools::Itertools;

use super::body::Instruction;
use super::checksum::Checksum;
use super::function::Function;
use super::module::Module;
use super::syntax::{Item, Span, Token};

/// Bounds a walk along scopes or inlined calls, which only malformed IR makes endless.
pub(super) const LONGEST_CHAIN: usize = 256;

/// A `DIFile`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct SourceFile {
    /// As the compiler was given it, joined to its directory.
    pub path: String,
    /// Of the file as it was compiled.
    pub checksum: Option<Checksum>,
}

impl SourceFile {
    fn new(fields: &[Item]) -> Option<Self> {
        let name = field(fields, "filename")?.name();
        let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
        let checksum = field(fields, "checksumkind").zip(field(fields, "checksum"));
        Some(Self {
            path: match field(fields, "directory").map(Token::name) {
                Some(directory) if !is_absolute && !matches!(&*directory, "" | ".") => {
                    format!("{directory}/{name}")
                }
                _ => name.into_owned(),
            },
            checksum: checksum.and_then(|(kind, sum)| Checksum::parse(kind.text, &sum.name())),
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceLine {
    pub file: SourceFile,
    pub line: u32,
    /// 0 if it is not known.
    pub column: u32,
    /// Tells apart the blocks that come from one place. 0 if there is none.
    pub discriminator: u32,
    /// The function whose source holds the line.
    pub function: String,
    /// The line on which that function is declared. 0 if it is not known.
    pub function_line: u32,
}

impl Module {
    /// Where an instruction was written, then each call that it was inlined through. The last is
    /// a line of the function that now holds it. Line 0 means "no line", and is left out.
    pub fn source_lines(&self, instruction: &Instruction) -> Vec<SourceLine> {
        self.lines_outward(instruction).collect()
    }

    /// The same, read one at a time.
    pub fn lines_outward(&self, instruction: &Instruction) -> impl Iterator<Item = SourceLine> {
        let attachment = self.attachment(instruction.attachments(), "!dbg");
        let first = attachment.and_then(|attachment| self.operands(attachment.value));
        std::iter::successors(first, |location| self.follow(location, "inlinedAt"))
            .take(LONGEST_CHAIN)
            .filter_map(|location| self.source_line(&location))
    }

    /// Of where an instruction was written. It is far quicker than [`Self::source_lines`].
    pub fn line_and_column(&self, instruction: &Instruction) -> Option<[u32; 2]> {
        let location = self.operands(self.attachment(instruction.attachments(), "!dbg")?.value)?;
        Some(["line", "column"].map(|it| number(&location, it)))
    }

    /// The files that its debug info names. Of bitcode, only those that have code.
    pub fn source_files(&self) -> Vec<SourceFile> {
        if self.is_bitcode() {
            let bodies = self.functions.iter().filter_map(|it| self.body(it).ok());
            let lines = bodies
                .flat_map(|it| &it.instructions)
                .flat_map(|it| self.source_lines(it));
            return lines.map(|line| line.file).unique().collect();
        }
        self.file_nodes()
            .filter_map(|it| SourceFile::new(&it))
            .unique()
            .collect()
    }

    /// Whether its text holds that of a source, as `-gembed-source` makes it.
    pub fn embeds_source(&self) -> bool {
        self.file_nodes().any(|it| field(&it, "source").is_some())
    }

    fn file_nodes(&self) -> impl Iterator<Item = Vec<Item<'_>>> {
        let files = self
            .nodes
            .iter()
            .filter(|it| self.slice(it.1).trim_start().starts_with("!DIFile("));
        files.filter_map(|it| self.operands(it.1))
    }

    /// The name in the function's `DISubprogram`.
    pub fn name_in_source(&self, function: &Function) -> Option<String> {
        let subprogram = self.operands(self.attachment(function.suffix, "!dbg")?.value)?;
        Some(field(&subprogram, "name")?.name().into_owned())
    }

    fn source_line(&self, location: &[Item]) -> Option<SourceLine> {
        let line = field(location, "line")?.text.parse().ok()?;
        let scope = self.follow(location, "scope")?;
        let file = SourceFile::new(&self.follow(&scope, "file")?)?;
        let discriminator = number(&scope, "discriminator");
        let subprogram = std::iter::successors(Some(scope), |scope| self.follow(scope, "scope"))
            .take(LONGEST_CHAIN)
            .find(|scope| field(scope, "name").is_some())
            .unwrap_or_default();
        let function = field(&subprogram, "name").map(|name| name.name().into_owned());

        (line != 0).then(|| SourceLine {
            file,
            line,
            column: number(location, "column"),
            discriminator,
            function: function.unwrap_or_default(),
            function_line: number(&subprogram, "line"),
        })
    }

    pub(super) fn follow(&self, fields: &[Item], name: &str) -> Option<Vec<Item<'_>>> {
        let item = fields.iter().find(|item| item.first.text == name)?;
        match item.last.number() {
            Some(_) => self.operands(item.last.span()),
            None => self.operands(Span::new(item.first.end(), item.last.end())),
        }
    }
}

pub(super) fn field<'a>(fields: &[Item<'a>], name: &str) -> Option<Token<'a>> {
    let item = fields.iter().find(|item| item.first.text == name)?;
    Some(item.last)
}

/// LLVM leaves out a field that is 0.
pub(super) fn number(fields: &[Item], name: &str) -> u32 {
    (field(fields, name).and_then(|it| it.text.parse().ok())).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use crate::ir::read_modules;

    #[test]
    fn a_location_has_its_discriminator_and_its_functions_line() {
        let text = r#"
define void @f() {
  ret void, !dbg !4
}
!1 = !DIFile(filename: "a.c", directory: "")
!2 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 10)
!3 = !DILexicalBlockFile(scope: !2, file: !1, discriminator: 6)
!4 = !DILocation(line: 12, column: 5, scope: !3)
"#;
        let module = &read_modules("a.ll", text).unwrap()[0];
        let body = module.body(&module.functions[0]).unwrap();
        let it = &module.source_lines(&body.instructions[0])[0];
        assert_eq!(
            [it.line, it.column, it.discriminator, it.function_line],
            [12, 5, 6, 10]
        );
    }
}
