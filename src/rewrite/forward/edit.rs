//! Turns plans into edits of a module's text.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::plan::Plan;
use super::role::Role;
use super::spaces::Change;
use super::uses::{Use, Uses};
use crate::ir::syntax::{Transfer, pointer_type};
use crate::ir::{Function, Module, Span, Token};
use crate::rewrite::renaming::Renaming;
use crate::rewrite::splice::Splice;

pub(super) struct Editor<'a> {
    module: &'a Module,
    /// By their starts. The first edit of a place stands.
    edits: BTreeMap<usize, (Span, String)>,
    /// Whole statements.
    deletions: Vec<Span>,
    alignments: BTreeMap<usize, (Span, u64)>,
    /// The parameters of each intrinsic that is now called.
    intrinsics: BTreeMap<String, String>,
    renaming: Renaming<'a>,
}

impl<'a> Editor<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            edits: BTreeMap::new(),
            deletions: Vec::new(),
            alignments: BTreeMap::new(),
            intrinsics: BTreeMap::new(),
            renaming: Renaming {
                module,
                by_function: HashMap::new(),
            },
        }
    }

    pub fn apply(&mut self, function: &'a Function, uses: &Uses, plans: &[&Plan]) {
        let mut deleted = BTreeSet::new();
        for plan in plans {
            let casts = plan.changes.iter().filter(|it| it.becomes != it.pointer);
            deleted.extend(casts.map(|it| it.pointer).chain([plan.alloca]));
            deleted.extend(&plan.needless);
        }
        let spans = deleted.iter().map(|&it| uses.body.instructions[it].span);
        self.deletions.extend(spans);
        // Older readers demand that the gaps among the numbers are closed.
        let gaps = deleted.iter().filter_map(|&it| uses.name(it)?.number());
        let gaps = Vec::from_iter(gaps.sorted());
        let renumbered = |name: Token| {
            let number: u32 = name.text.trim_start_matches('%').parse().ok()?;
            let below = gaps.partition_point(|&it| it < number) as u32;
            (below > 0).then(|| format!("%{}", number - below))
        };
        for plan in plans {
            if let Some((place, align)) = plan.substitute.raise {
                let (_, most) = self.alignments.entry(place.start()).or_insert((place, 0));
                *most = align.max(*most);
            }
            for change in &plan.changes {
                let name = match uses.name(change.becomes) {
                    Some(name) if change.becomes != plan.alloca => {
                        renumbered(name).unwrap_or(name.text.to_owned())
                    }
                    _ => plan.substitute.text.clone(),
                };
                let kept = uses.of(change.pointer).iter();
                for used in kept.filter(|it| !deleted.contains(&it.user)) {
                    self.replace(used.name, name.clone());
                    self.retype(uses, used, change);
                }
            }
        }
        if !gaps.is_empty() {
            self.rename(function, uses, renumbered);
        }
    }

    fn rename(
        &mut self,
        function: &'a Function,
        uses: &Uses,
        new: impl Fn(Token) -> Option<String>,
    ) {
        let (module, types, mut names) = (uses.index.module, uses.index.types.borrow(), Vec::new());
        for (at, instruction) in uses.body.instructions.iter().enumerate() {
            if let Some((label, list)) = module.heading(function, uses.body, at) {
                let predecessors = list.into_iter().flat_map(|it| module.locals_in(it));
                names.extend(predecessors.map(|it| it.1).chain([label]));
            }
            names.extend(module.result(instruction));
            names.extend(
                module
                    .locals(&types, instruction)
                    .into_iter()
                    .map(|it| it.0),
            );
        }
        for (name, new) in names.into_iter().filter_map(|it| Some((it, new(it)?))) {
            let is_label = !name.text.starts_with('%');
            self.replace(name.span(), new[is_label.into()..].to_owned());
            let renamed = self.renaming.by_function.entry(&function.name).or_default();
            renamed.insert(name.name().into_owned(), new);
        }
    }

    fn replace(&mut self, span: Span, text: String) {
        self.edits.entry(span.start()).or_insert((span, text));
    }

    fn retype(&mut self, uses: &Uses, used: &Use, change: &Change) {
        if self.module.tokens(used.pointer_type).address_space() == Some(change.space) {
            return;
        }
        self.replace(used.pointer_type, pointer_type(change.space));
        if let Role::Transfer(transfer) = uses.role(used.user) {
            self.read_from(transfer, change.space);
            // In some spaces an object can have the address 0.
            let between = Span::new(used.pointer_type.end(), used.name.start());
            if let Some(word) = self.module.tokens(between).find(|it| it.text == "nonnull") {
                let rest = &self.module.text[word.end()..];
                let blank = usize::from(rest.starts_with(' '));
                self.replace(Span::new(word.start, word.end() + blank), String::new());
            }
        }
    }

    /// An intrinsic's name spells out its pointers' spaces.
    fn read_from(&mut self, transfer: &Transfer, from: u32) {
        let (to, length) = (transfer.to.space, transfer.length_type);
        let name = format!("{}.p{to}.p{from}.{length}", transfer.family);
        self.replace(transfer.callee, format!("void {name}"));
        let (to, from) = (pointer_type(to), pointer_type(from));
        self.intrinsics
            .insert(name, format!("{to}, {from}, {length}, i1"));
    }

    pub fn finish(self) -> String {
        let (module, mut splice) = (self.module, Splice::new(self.module));
        self.renaming.finish(&mut splice);
        for span in self.deletions {
            splice.delete_line(span);
        }
        for (span, text) in self.edits.into_values() {
            splice.replace(span, text);
        }
        for (place, align) in self.alignments.into_values() {
            splice.replace(place, format!(", align {align}"));
        }
        let declared: HashSet<&str> = module.declarations.iter().map(|it| &*it.name).collect();
        for (name, parameters) in &self.intrinsics {
            if !declared.contains(name.trim_start_matches('@')) {
                splice.append_line(&format!("declare void {name}({parameters})"));
            }
        }
        splice.finish()
    }
}
