//! Reads what LLVM's `YAMLRemarkSerializer` writes, a line at a time and with no tree in between.

use std::borrow::Cow;

use super::record::{Place, Remark, RemarkKind, Remarks, append, names_callee};
use crate::lean::require_whole;
use crate::syntax::SyntaxError;

const START: &str = "--- !";

pub fn is_yaml(text: &str) -> bool {
    let tag = text.trim_start().strip_prefix(START);
    tag.and_then(|it| kind(it.lines().next()?)).is_some()
}

fn kind(tag: &str) -> Option<RemarkKind> {
    match tag.trim_end() {
        "Passed" => Some(RemarkKind::Passed),
        "Missed" | "Failure" => Some(RemarkKind::Missed),
        "Analysis" | "AnalysisFPCommute" | "AnalysisAliasing" => Some(RemarkKind::Analysis),
        _ => None,
    }
}

pub fn read_yaml(text: &str) -> Result<Remarks, SyntaxError> {
    require_whole();
    let mut reader = Reader {
        length: text.len(),
        rest: text.trim_start(),
        remarks: Remarks::default(),
    };
    let mut message = String::new();
    while !reader.rest.is_empty() {
        let remark = reader.remark(&mut message)?;
        reader.remarks.records.push(remark);
        reader.rest = reader.rest.trim_start();
    }
    Ok(reader.remarks)
}

struct Reader<'a> {
    length: usize,
    rest: &'a str,
    remarks: Remarks,
}

impl<'a> Reader<'a> {
    fn remark(&mut self, message: &mut String) -> Result<Remark, SyntaxError> {
        let no_start = self.expected("the start of a remark, such as `--- !Missed`");
        let kind = self
            .line()
            .strip_prefix(START)
            .and_then(kind)
            .ok_or_else(no_start)?;
        let [mut pass, mut name, mut function, mut callee] = [None; 4];
        let (mut place, mut hotness) = (None, None);
        message.clear();
        while !self.eat("...") {
            let is_own = !self.rest.starts_with([' ', '-']);
            self.skip(&[' ']);
            let is_argument = self.eat("- ");
            let key = self.key()?;
            if self.eat("{") {
                let found = self.place()?;
                place = Some(found).filter(|_| is_own).or(place);
            } else {
                let no_number = self.expected("a count");
                let value = self.scalar(&['\n'])?;
                let field = match key {
                    _ if is_argument => {
                        append(message, &value);
                        names_callee(key).then_some(&mut callee)
                    }
                    "Pass" => Some(&mut pass),
                    "Name" => Some(&mut name),
                    "Function" => Some(&mut function),
                    "Hotness" => {
                        hotness = Some(value.parse().ok().ok_or_else(no_number)?);
                        None
                    }
                    _ => None,
                };
                field
                    .into_iter()
                    .for_each(|it| *it = Some(self.remarks.intern(&value)));
            }
            self.skip(&[' ']);
            self.skip(&['\n']);
        }
        let lacking = self.expected("a remark with `Pass`, `Name` and `Function`");
        let ((pass, name), function) = pass.zip(name).zip(function).ok_or_else(lacking)?;
        Ok(Remark {
            kind,
            pass,
            name,
            function,
            place,
            hotness,
            message: self.remarks.intern(message),
            callee,
        })
    }

    /// After the opening brace. A long one goes on over several lines.
    fn place(&mut self) -> Result<Place, SyntaxError> {
        let (mut file, mut line, mut column) = (None, None, None);
        let lacking = self.expected("a `File`, a `Line` and a `Column`");
        loop {
            self.skip(&[' ', ',', '\n']);
            if self.eat("}") {
                let ((file, line), column) = file.zip(line).zip(column).ok_or_else(lacking)?;
                return Ok(Place { file, line, column });
            }
            match (self.key()?, self.scalar(&[',', '}', '\n'])?) {
                ("File", path) => file = Some(self.remarks.intern(&path)),
                ("Line", number) => line = number.parse().ok(),
                ("Column", number) => column = number.parse().ok(),
                _ => {}
            }
        }
    }

    fn key(&mut self) -> Result<&'a str, SyntaxError> {
        let end = memchr::memchr2(b':', b'\n', self.rest.as_bytes());
        let end = end.filter(|&it| self.rest[it..].starts_with(':'));
        let key = self.take(end.ok_or_else(self.expected("a field, or `...` to end the remark"))?);
        self.take(1);
        self.skip(&[' ']);
        Ok(key)
    }

    /// One without quotes goes on to any of `ends`.
    fn scalar(&mut self, ends: &[char]) -> Result<Cow<'a, str>, SyntaxError> {
        let unclosed = self.expected("a closing quote");
        if self.eat("'") {
            self.single_quoted().ok_or_else(unclosed)
        } else if self.eat("\"") {
            self.double_quoted().map(Cow::Owned).ok_or_else(unclosed)
        } else if self.eat("|") {
            self.line();
            Ok(self.block().into())
        } else {
            Ok(self
                .take(self.rest.find(ends).unwrap_or(self.rest.len()))
                .trim_end()
                .into())
        }
    }

    fn single_quoted(&mut self) -> Option<Cow<'a, str>> {
        let mut text = Cow::Borrowed("");
        loop {
            text += self.take(self.rest.find('\'')?);
            self.take(1);
            if !self.eat("'") {
                return Some(text);
            }
            text += "'";
        }
    }

    fn double_quoted(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            text += self.take(self.rest.find(['"', '\\'])?);
            if self.take(1) == "\"" {
                return Some(text);
            }
            let escape = self.rest.chars().next()?;
            self.take(escape.len_utf8());
            let digits = [('x', 2), ('u', 4), ('U', 8)]
                .into_iter()
                .find(|it| it.0 == escape);
            text.push(match (escape, digits) {
                (_, Some((_, count))) => {
                    let code = u32::from_str_radix(self.rest.get(..count)?, 16).ok()?;
                    self.take(count);
                    char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
                }
                ('n', _) => '\n',
                ('t', _) => '\t',
                ('r', _) => '\r',
                (other, _) => other,
            });
        }
    }

    /// LLVM writes a value of several lines in this way, and only for an argument.
    fn block(&mut self) -> String {
        let mut text = String::new();
        while self.eat("      ") || self.rest.starts_with('\n') {
            text.extend([self.line(), "\n"]);
        }
        text
    }

    fn line(&mut self) -> &'a str {
        let line = self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
        self.eat("\n");
        line
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest
            .strip_prefix(start)
            .map(|it| self.rest = it)
            .is_some()
    }

    fn skip(&mut self, blanks: &[char]) {
        self.rest = self.rest.trim_start_matches(blanks);
    }

    fn expected(&self, what: &'static str) -> impl FnOnce() -> SyntaxError + use<> {
        let offset = self.length - self.rest.len();
        let ending = if self.rest.is_empty() {
            ", but the file is cut off"
        } else {
            ""
        };
        move || SyntaxError::new(offset, format!("expected {what}{ending}"))
    }
}

#[cfg(test)]
mod tests {
    use super::read_yaml;

    const REMARK: &str = r#"--- !Failure
Pass:            inline
Name:            TooCostly
DebugLoc:        { File: 'a, b.c', 
                   Line: 5, Column: 7 }
Function:        "caf\xE9"
Hotness:         18446744073709551615
Args:
  - String:          ''''
  - Callee:          g
    DebugLoc:        { File: g.c, Line: 1, Column: 0 }
  - String:          ''': no
'
  - String:          |
      one
      two: 2
  - String:          "\"\n"
...
"#;

    #[test]
    fn every_form_of_a_value_is_read() {
        let remarks = read_yaml(REMARK).unwrap();
        let (remark, place) = (remarks.records[0], remarks.records[0].place.unwrap());
        assert_eq!(
            (&remarks[place.file], place.line, place.column),
            ("a, b.c", 5, 7)
        );
        assert_eq!(
            (&remarks[remark.function], remark.hotness),
            ("café", Some(u64::MAX))
        );
        assert_eq!(&remarks[remark.message], "'g': no\none\ntwo: 2\n\"\n");
        assert_eq!(&remarks[remark.callee.unwrap()], "g");
    }

    #[test]
    fn a_remark_that_is_cut_off_anywhere_is_refused() {
        for length in 1..REMARK.len() - 1 {
            assert!(read_yaml(&REMARK[..length]).is_err(), "{length}");
        }
    }
}
