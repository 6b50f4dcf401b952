//! The sizes and alignments of types, under a module's data layout.

use std::collections::{BTreeMap, HashMap};
use std::mem::replace;

use super::lexer::{Lexer, Name, TokenKind};
use crate::ir::Module;

/// What LLVM assumes where a module's layout is silent.
const DEFAULT_LAYOUT: &str =
    "i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-p:64:64-a:0:64";

/// In bytes, but for `bits`.
#[derive(Debug, Clone, Copy)]
pub struct TypeLayout {
    bits: u64,
    pub align: u64,
    pub preferred_align: u64,
    /// An index of [`DataLayout::parts`].
    parts: Option<usize>,
}

impl TypeLayout {
    /// What a store writes.
    pub fn size(self) -> u64 {
        self.bits.div_ceil(8)
    }

    /// From one element of an array to the next.
    pub fn stride(self) -> u64 {
        self.size().next_multiple_of(self.align)
    }
}

enum Parts {
    Elements(TypeLayout),
    /// With their offsets.
    Fields(Vec<(u64, TypeLayout)>),
}

/// A type whose parts are still being read.
enum Open<'a> {
    Array(u64),
    Vector(u64),
    Struct(bool, Vec<TypeLayout>),
    /// With the text to go back to.
    Named(Name<'a>, Lexer<'a>),
}

pub struct DataLayout<'a> {
    /// The numbers after each letter and width of the layout: `i64:32:64`.
    rules: BTreeMap<(char, u64), Vec<u32>>,
    definitions: HashMap<Name<'a>, Lexer<'a>>,
    /// `None` while it is being read, and so also if it has no size or holds itself.
    named: HashMap<Name<'a>, Option<TypeLayout>>,
    parts: Vec<Parts>,
}

impl<'a> DataLayout<'a> {
    pub fn new(module: &'a Module) -> Self {
        let definition = |&statement| {
            let mut tokens = module.tokens(statement);
            let name = Name::from(tokens.next()?);
            Some((name, tokens.after(&["type"])?))
        };
        let rule = |text: &str| {
            let mut letters = text.chars();
            let kind = letters.next()?;
            let mut parts = letters.as_str().split(':');
            let width = match parts.next()? {
                "" => 0,
                digits => digits.parse().ok()?,
            };
            let numbers = parts.map(|it| it.parse().ok()).collect::<Option<_>>()?;
            Some(((kind, width), numbers))
        };
        let rules = DEFAULT_LAYOUT
            .split('-')
            .chain(module.data_layout.split('-'));
        Self {
            rules: rules.filter_map(rule).collect(),
            definitions: module.named_types.iter().filter_map(definition).collect(),
            named: HashMap::new(),
            parts: Vec::new(),
        }
    }

    pub fn is_defined(&self, name: &Name<'a>) -> bool {
        self.definitions.contains_key(name)
    }

    /// The type that the tokens start with. `None` if it has no fixed size.
    pub fn read(&mut self, mut tokens: Lexer<'a>) -> Option<TypeLayout> {
        let mut open = Vec::new();
        loop {
            let Some(mut done) = self.start(&mut tokens, &mut open)? else {
                continue;
            };
            loop {
                done = match open.pop() {
                    None => return Some(done),
                    Some(Open::Array(count)) => {
                        tokens.next();
                        self.array(done, count)?
                    }
                    Some(Open::Vector(count)) => {
                        tokens.next();
                        let vector = self.scalar('v', done.bits.checked_mul(count)?)?;
                        self.with_parts(vector, Parts::Elements(done))
                    }
                    Some(Open::Struct(is_packed, mut fields)) => {
                        fields.push(done);
                        if tokens.eat(",") {
                            open.push(Open::Struct(is_packed, fields));
                            break;
                        }
                        tokens.nth(usize::from(is_packed));
                        self.structure(is_packed, &fields)?
                    }
                    Some(Open::Named(name, outside)) => {
                        tokens = outside;
                        self.named.insert(name, Some(done));
                        done
                    }
                };
            }
        }
    }

    /// Reads a type that has no parts to read, or else opens one.
    fn start(
        &mut self,
        tokens: &mut Lexer<'a>,
        open: &mut Vec<Open<'a>>,
    ) -> Option<Option<TypeLayout>> {
        let first = tokens.next()?;
        let is_packed = first.text == "<" && tokens.eat("{");
        let opened = match first.text {
            _ if is_packed || first.text == "{" => {
                if tokens.peek()?.text == "}" {
                    tokens.nth(usize::from(is_packed));
                    return self.structure(is_packed, &[]).map(Some);
                }
                Open::Struct(is_packed, Vec::new())
            }
            "[" | "<" => {
                let count = tokens.next()?.text.parse().ok()?;
                tokens.next();
                match first.text {
                    "[" => Open::Array(count),
                    _ => Open::Vector(count),
                }
            }
            _ if first.kind == TokenKind::Local => {
                let name = Name::from(first);
                if let Some(&known) = self.named.get(&name) {
                    return known.map(Some);
                }
                self.named.insert(name.clone(), None);
                let definition = self.definitions.get(&name)?.clone();
                Open::Named(name, replace(tokens, definition))
            }
            word => return self.word(word, tokens).map(Some),
        };
        open.push(opened);
        Some(None)
    }

    fn word(&self, word: &str, rest: &mut Lexer) -> Option<TypeLayout> {
        match word {
            "ptr" => {
                let mut space = 0;
                if rest.eat("addrspace") {
                    space = rest.nth(1)?.text.parse().ok()?;
                    rest.next();
                }
                let rule = |space| self.rules.get(&('p', space));
                let (&bits, aligns) = rule(space).or(rule(0))?.split_first()?;
                aligned(bits.into(), aligns)
            }
            "half" | "bfloat" => self.scalar('f', 16),
            "float" => self.scalar('f', 32),
            "double" => self.scalar('f', 64),
            "x86_fp80" => self.scalar('f', 80),
            "fp128" | "ppc_fp128" => self.scalar('f', 128),
            _ => {
                let bits = word.strip_prefix('i')?.parse::<u32>().ok()?.into();
                // It is aligned as the next wider integer is, or else as the widest.
                let wider = self.rules.range(('i', bits)..('j', 0)).next();
                let widest = || self.rules.range(..('j', 0)).next_back();
                aligned(bits, wider.or_else(widest)?.1)
            }
        }
    }

    fn scalar(&self, kind: char, bits: u64) -> Option<TypeLayout> {
        match self.rules.get(&(kind, bits)) {
            Some(aligns) => aligned(bits, aligns),
            None => aligned(bits, &[bits.checked_next_power_of_two()?.try_into().ok()?]),
        }
    }

    pub fn array(&mut self, element: TypeLayout, count: u64) -> Option<TypeLayout> {
        let bits = element.stride().checked_mul(count)?.checked_mul(8)?;
        Some(self.with_parts(TypeLayout { bits, ..element }, Parts::Elements(element)))
    }

    fn structure(&mut self, is_packed: bool, fields: &[TypeLayout]) -> Option<TypeLayout> {
        let (mut placed, mut size, mut align) = (Vec::new(), 0u64, 1);
        for &field in fields {
            let field_align = if is_packed { 1 } else { field.align };
            let offset = size.checked_next_multiple_of(field_align)?;
            placed.push((offset, field));
            (size, align) = (offset.checked_add(field.stride())?, align.max(field_align));
        }
        let least = aligned(0, self.rules.get(&('a', 0))?)?;
        let layout = TypeLayout {
            bits: size.checked_next_multiple_of(align)?.checked_mul(8)?,
            align: if is_packed { 1 } else { align.max(least.align) },
            preferred_align: align.max(least.preferred_align),
            parts: None,
        };
        Some(self.with_parts(layout, Parts::Fields(placed)))
    }

    fn with_parts(&mut self, layout: TypeLayout, parts: Parts) -> TypeLayout {
        self.parts.push(parts);
        let parts = Some(self.parts.len() - 1);
        TypeLayout { parts, ..layout }
    }

    /// How far a `getelementptr` over this type moves.
    pub fn offset(&self, mut layout: TypeLayout, indices: &[i64]) -> Option<i64> {
        let steps = |of: TypeLayout, count: i64| count.checked_mul(of.stride().try_into().ok()?);
        let (&first, rest) = indices.split_first()?;
        let mut offset = steps(layout, first)?;
        for &index in rest {
            let (step, part) = match &self.parts[layout.parts?] {
                Parts::Elements(element) => (steps(*element, index)?, *element),
                Parts::Fields(fields) => {
                    let &(start, field) = fields.get(usize::try_from(index).ok()?)?;
                    (start.try_into().ok()?, field)
                }
            };
            (offset, layout) = (offset.checked_add(step)?, part);
        }
        Some(offset)
    }
}

/// `aligns` are in bits: the least, and then perhaps the preferred.
fn aligned(bits: u64, aligns: &[u32]) -> Option<TypeLayout> {
    let bytes = |bits: &u32| u64::from(bits / 8).max(1);
    let align = bytes(aligns.first()?);
    Some(TypeLayout {
        bits,
        align,
        preferred_align: aligns.get(1).map_or(align, bytes),
        parts: None,
    })
}
