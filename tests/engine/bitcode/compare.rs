//! Compares a module that is read from bitcode with one that is read from text.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use irheat::internals::ir::syntax::{Attributes, Symbols};
use irheat::internals::ir::{self, Body, Function, Instruction, Kind, Module, Span, TokenKind};

use crate::support::LLVM;

/// Those of parameters and results, which bitcode is printed without.
const ATTRIBUTES: &str = "align alignstack allocalign allocptr byref byval captures dead_on_return \
    dead_on_unwind dereferenceable dereferenceable_or_null elementtype immarg inalloca initializes \
    inreg nest noalias nocapture noext nofpclass nofree nonnull noundef preallocated range \
    readnone readonly returned signext sret swiftasync swifterror swiftself writable writeonly \
    zeroext";

/// What was compared, so that a test can tell that its input had what it is meant to test.
#[derive(Debug, Default)]
pub struct Seen {
    pub opcodes: BTreeSet<String>,
    pub instructions: usize,
    pub inlined_lines: usize,
}

impl Seen {
    #[track_caller]
    pub fn assert_has(&self, opcodes: &str) {
        for opcode in opcodes.split_whitespace() {
            assert!(self.opcodes.contains(opcode), "no {opcode} in {self:?}");
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Text {
    AsWritten,
    /// `llvm-dis` has turned an old LLVM's debug intrinsics into records.
    Upgraded,
}

pub fn with_llvm_dis(path: &Path, kind: Text) -> Seen {
    let mut command = Command::new(LLVM.join("llvm-dis"));
    let output = command.arg(path).args(["-o", "-"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    with_text(&std::fs::read(path).unwrap(), &text, kind)
}

pub fn with_text(bitcode: &[u8], text: &str, kind: Text) -> Seen {
    let [ours] = &ir::read_bitcode("a", bitcode, 0).unwrap()[..] else {
        panic!("expected one module");
    };
    let theirs = &ir::read_modules("a", text).unwrap()[0];
    assert_eq!(outline(ours), outline(theirs));
    let symbols = [ours, theirs].map(Symbols::new);
    let mut seen = Seen::default();
    for (our, their) in ours.functions.iter().zip(&theirs.functions) {
        let name = &our.name;
        assert_eq!(header(ours, our), header(theirs, their));
        let (our, their) = (ours.body(our).unwrap(), theirs.body(their).unwrap());
        assert_eq!(blocks(our), blocks(their), "{name}");
        for (our, their) in our.instructions.iter().zip(&their.instructions) {
            if kind == Text::Upgraded && their.kind == Kind::DebugRecord {
                assert_eq!(our.kind, Kind::DebugRecord, "{name}");
                continue;
            }
            assert_eq!(
                meaning(&symbols[0], our),
                meaning(&symbols[1], their),
                "{name}"
            );
            seen.opcodes.insert(theirs.opcode(their).to_owned());
            seen.instructions += 1;
            seen.inlined_lines += usize::from(theirs.source_lines(their).len() > 1);
        }
    }
    seen
}

fn outline(module: &Module) -> String {
    let declarations = module.declarations.iter().map(|it| (&it.name, it.guid));
    // LLVM renames intrinsics as it reads them, and drops some.
    let declarations = declarations.filter(|(name, _)| !name.starts_with("llvm."));
    let aliases = module.alias_names().map(|it| (it, module.resolve(it)));
    let functions = module.functions.iter().map(|it| &it.name);
    format!(
        "{:?}",
        (
            String::from_utf8_lossy(&module.source_filename),
            module.raw_profile_version(),
            BTreeSet::from_iter(declarations),
            BTreeSet::from_iter(aliases),
            Vec::from_iter(functions),
        )
    )
}

fn header(module: &Module, function: &Function) -> String {
    let first_line = module.tokens(function.span).take_while(|it| it.text != "{");
    let after_name = first_line.skip_while(|it| it.kind != TokenKind::Global);
    let tokens = Vec::from_iter(after_name);
    let is_parameter = |it: &&[ir::Token]| it[0].kind == TokenKind::Local && it[1].text == ",";
    let parameters = tokens.windows(2).filter(is_parameter).map(|it| it[0].text);
    let attributes = ["cold", "noreturn", "presplitcoroutine"];
    format!(
        "{:?}",
        (
            (&function.name, function.guid, function.linkage),
            Vec::from_iter(parameters),
            attributes.map(|it| module.has_attribute(function, it)),
            (module.instrumentation(function), function.profile_name()),
            module.entry_count(function),
        )
    )
}

fn blocks(body: &Body) -> Vec<String> {
    body.blocks.values().map(|it| format!("{it:?}")).collect()
}

fn meaning(symbols: &Symbols, instruction: &Instruction) -> String {
    let module = symbols.module();
    let callee = symbols.callee(instruction);
    let kind = match instruction.kind {
        Kind::Call(_) if callee.is_some() => None,
        kind => Some(kind),
    };
    let is_call = matches!(instruction.kind, Kind::Call(_));
    let has_attributes = is_call || !instruction.is_work();
    // Only rewrites ask whether a call writes, and they take no bitcode.
    let mut attributes =
        is_call.then(|| symbols.call_attributes(instruction) - Attributes::READONLY);
    // LLVM gives an intrinsic today's attributes as it reads it, and irheat asks none for these two.
    if let Some(attributes) = &mut attributes
        && callee.is_some_and(|it| it.text.starts_with("@llvm."))
    {
        *attributes |= Attributes::WILLRETURN | Attributes::LEAF;
    }
    format!(
        "{} {:?}",
        spelling(module, instruction.span, has_attributes),
        (
            (kind, callee.map(|it| it.text)),
            attributes,
            module.source_lines(instruction),
            module.branch_weights(instruction),
            module.call_targets(instruction),
            module.header_weight(instruction),
        )
    )
}

/// The text with its spacing, less attributes and the numbers of metadata.
fn spelling(module: &Module, span: Span, has_attributes: bool) -> String {
    let (mut tokens, mut text, mut end) = (module.tokens(span), String::new(), span.start());
    let mut gap = None;
    while let Some(token) = tokens.next() {
        let own_gap = module.slice(Span::new(end, token.start));
        let is_group = token.text.strip_prefix('#').is_some_and(is_number);
        if is_group {
            // Nothing stands for it.
        } else if has_attributes && ATTRIBUTES.split(' ').any(|it| it == token.text) {
            gap.get_or_insert(own_gap);
            if tokens.eat("(") {
                tokens.items();
            } else if token.text == "align" {
                tokens.next();
            }
        } else {
            text += gap.take().unwrap_or(own_gap);
            let rest = module.slice(Span::new(token.start, span.end()));
            match float(rest) {
                Some((bits, length)) => {
                    text += &format!("0x{bits:X}");
                    while tokens.position() < token.start + length {
                        tokens.next();
                    }
                }
                None if token.text.strip_prefix('!').is_some_and(is_number) => text += "!N",
                None => text += token.text,
            }
        }
        end = tokens.position();
    }
    text
}

fn is_number(text: &str) -> bool {
    text.parse::<u64>().is_ok()
}

/// The bits and the length of a number such as `1.000000e-06`. LLVM gives a few of those in hex.
fn float(text: &str) -> Option<(u64, usize)> {
    let length = text
        .find(|it| !"0123456789.e+-".contains(it))
        .unwrap_or(text.len());
    let number = Some(&text[..length]).filter(|it| it.contains('e'))?;
    Some((number.parse::<f64>().ok()?.to_bits(), length))
}
