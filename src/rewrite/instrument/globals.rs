//! What instrumenting adds outside function bodies.

use std::collections::HashSet;

use itertools::Itertools;

use super::Flavour;
use super::markers::Intrinsic;
use crate::ir::{Function, Module, Span, counter_label};
use crate::profile::instr::Placement;
use crate::rewrite::spelling::{escape, spell};
use crate::rewrite::splice::Splice;

const VERSION_NAME: &str = "__llvm_profile_raw_version";
/// LLVM 22's raw format, and the flag of an IR-level profile.
const VERSION: u64 = 10 | 1 << 56;
const ENTRY_BIT: u32 = 58;
const LOOP_ENTRIES_BIT: u32 = 55;

/// How the parts of a triple start if its object format is Mach-O, XCOFF or DXContainer.
const WITHOUT_COMDATS: &str =
    "darwin macos ios tvos watchos xros visionos driverkit macho aix xcoff dxil";

pub(super) struct Globals<'a> {
    module: &'a Module,
    flavour: Flavour,
    variables: String,
    labels: HashSet<String>,
    last_suffix: u64,
    intrinsics: Vec<Intrinsic>,
}

impl<'a> Globals<'a> {
    pub fn new(module: &'a Module, flavour: Flavour) -> Self {
        Self {
            module,
            flavour,
            variables: match flavour {
                Flavour::Classic(options) => version(module, options),
                Flavour::Contextual => String::new(),
            },
            labels: HashSet::new(),
            last_suffix: 0,
            intrinsics: Vec::new(),
        }
    }

    /// Adds the variable that holds a function's name in the profile, and gives its own name.
    pub fn label(&mut self, function: &Function) -> String {
        let has = |keyword: &&str| self.module.has_linkage(function, keyword);
        let linkages = ["linkonce", "linkonce_odr", "weak", "weak_odr"];
        let shared = (linkages.into_iter().find(has))
            .or_else(|| has(&"available_externally").then_some("linkonce_odr"));
        let name = self.module.pgo_name(function);
        let readable = String::from_utf8_lossy(&name);
        let (wanted, linkage) = match shared {
            Some(linkage) => (counter_label("") + &readable, format!("{linkage} hidden")),
            None => (counter_label(&readable), "private".to_owned()),
        };
        let mut label = wanted.clone();
        while !self.labels.insert(label.clone()) {
            self.last_suffix += 1;
            label = format!("{wanted}.{}", self.last_suffix);
        }
        let (spelt, length, text) = (spell(&label), name.len(), escape(&name));
        self.variables += &format!("@{spelt} = {linkage} constant [{length} x i8] c\"{text}\"\n");
        label
    }

    pub fn declare(&mut self, intrinsics: impl Iterator<Item = Intrinsic>) {
        self.intrinsics.extend(intrinsics);
    }

    pub fn write(self, splice: &mut Splice) {
        let module = self.module;
        let declared = module.declarations.iter().map(|it| it.span);
        let spans = declared.chain(module.functions.iter().map(|it| it.span));
        let start = spans.clone().map(Span::start).min();
        let end = spans.map(Span::end).max().unwrap_or(module.span.end());
        if !self.variables.is_empty() {
            let start = start.map_or(end, |it| before_comment(module, it));
            let gap = if start == end { "\n" } else { "" };
            splice.insert(start, format!("{gap}{}\n", self.variables));
        }
        for intrinsic in self.intrinsics.into_iter().unique() {
            let (name, parameters) = (intrinsic.name(), intrinsic.parameters());
            if !module.declarations.iter().any(|it| it.name == name) {
                splice.insert(end, format!("\n\ndeclare void @{name}({parameters})"));
            }
        }
        if self.flavour == Flavour::Contextual {
            for function in &module.functions {
                let guid = format!("i64 {}", function.guid.0.cast_signed());
                splice.attach(function.suffix, " ", "!guid", guid);
            }
        }
    }
}

/// The variable that tells the runtime what kind of profile to write.
fn version(module: &Module, options: Placement) -> String {
    let version = VERSION
        | u64::from(options.counts_entry) << ENTRY_BIT
        | u64::from(options.counts_loop_entries) << LOOP_ENTRIES_BIT;
    match has_comdats(module) {
        true => format!(
            "${VERSION_NAME} = comdat any\n\
             @{VERSION_NAME} = hidden constant i64 {version}, comdat\n"
        ),
        false => format!("@{VERSION_NAME} = weak hidden constant i64 {version}\n"),
    }
}

fn has_comdats(module: &Module) -> bool {
    module.triple.ends_with("-elf") || !module.targets_any(WITHOUT_COMDATS)
}

/// Keeps a function together with the comment on its attributes.
fn before_comment(module: &Module, position: usize) -> usize {
    let before = module.slice(Span::new(module.span.start(), position));
    let last_line = before
        .strip_suffix('\n')
        .and_then(|it| it.rsplit('\n').next());
    match last_line {
        Some(line) if line.starts_with("; Function Attrs") => position - line.len() - 1,
        _ => position,
    }
}
