//! Turns plans into edits of a module's text.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::numbering::{Numbering, block_addresses, names};
use super::plan::Plan;
use super::pointer::pointer_type;
use super::role::{Role, Transfer};
use super::spaces::Change;
use super::uses::{Use, Uses};
use crate::ir::{Function, Module, Span};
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
    numberings: HashMap<&'a str, Numbering>,
}

impl<'a> Editor<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            edits: BTreeMap::new(),
            deletions: Vec::new(),
            alignments: BTreeMap::new(),
            intrinsics: BTreeMap::new(),
            numberings: HashMap::new(),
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
        let numbering = Numbering::without(deleted.iter().filter_map(|&it| uses.name(it)));
        for plan in plans {
            if let Some((place, align)) = plan.substitute.raise {
                let (_, most) = self.alignments.entry(place.start()).or_insert((place, 0));
                *most = align.max(*most);
            }
            for change in &plan.changes {
                let name = match uses.name(change.becomes) {
                    Some(name) if change.becomes != plan.alloca => {
                        numbering.rename(name).unwrap_or(name.text.to_owned())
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
        if !numbering.changes_nothing() {
            for name in names(uses, function) {
                if let Some(text) = numbering.rename(name) {
                    self.replace(name.span(), text);
                }
            }
            self.numberings.insert(&function.name, numbering);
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

    pub fn finish(mut self) -> String {
        let module = self.module;
        if !self.numberings.is_empty() {
            for (function, block) in block_addresses(module) {
                let numbering = self.numberings.get(&*function.name());
                if let Some(text) = numbering.and_then(|it| it.rename(block)) {
                    self.replace(block.span(), text);
                }
            }
        }
        let mut splice = Splice::new(module);
        splice.drop_use_list_orders();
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
