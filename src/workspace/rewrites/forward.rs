//! Allocas that are copies of constant memory: a ranking of them, and their removal.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::interface::{
    Edit, LONGEST_NAME, Offer, Opportunities, Opportunity, Rewriter, read_rewritten, replace_module,
};
use crate::analysis::{Bounded, FunctionId, Scope};
use crate::draw::number::counted;
use crate::draw::{clip, ranged};
use crate::ir::{BlockId, Body, Function, Module};
use crate::profile::Weighting;
use crate::rewrite::forward::{Candidate, Forwarder, Miss};
use crate::share::{Rewrite, RewriteKind, RewriteSummary};
use crate::workspace::code::{head, place_of};
use crate::workspace::containers::require_text;
use crate::workspace::error::{Error, bail, fault};
use crate::workspace::export::only_module;
use crate::workspace::focus::Focus;
use crate::workspace::host::Workspace;
use crate::workspace::lookup::Run;
use crate::workspace::snapshot::Snapshot;

const LONGEST_INSTRUCTION: usize = 200;
/// A round reads the whole module, and takes one link off each chain of copies.
const MOST_ROUNDS: usize = 64;

/// An alloca that constant memory is copied into.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ConstantCopy {
    /// The function's key.
    pub function: String,
    pub name: String,
    /// As the module now writes it: `%table`, or `%3`. Forwarding another can lower the number.
    pub alloca: String,
    /// `@table`, `@table+16` or `%argument`.
    pub source: String,
    /// `None` if the length is not a constant.
    pub bytes: Option<u64>,
    pub executions: Option<Bounded>,
    pub copy: Spot,
    /// `None` if it can be forwarded.
    pub obstacle: Option<Hindrance>,
}

/// Where an instruction is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spot {
    /// The block's index, which forwarding never changes.
    pub block: BlockId,
    pub label: String,
    /// `file.c:12`.
    pub place: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hindrance {
    /// A clause about the alloca: `its address escapes`.
    pub reason: String,
    pub at: Spot,
    pub instruction: String,
}

#[derive(Debug)]
pub struct AllForwarded {
    pub text: String,
    /// Ranked, and with the allocas' names in the module as it was given.
    pub copies: Vec<ConstantCopy>,
}

pub(super) struct Forward;

impl Rewriter for Forward {
    fn form(&self) -> &'static str {
        "forward:FUNCTION:ALLOCA"
    }

    fn edit(&self, snapshot: &Snapshot, fields: &[&str]) -> Option<Result<Edit, Error>> {
        let ["forward", function, alloca] = fields else {
            return None;
        };
        Some(forward(snapshot, function, &format!("%{alloca}")))
    }

    fn opportunities(
        &self,
        snapshot: &Snapshot,
        weighting: Weighting,
        most: usize,
    ) -> Opportunities {
        let modules = &snapshot.modules;
        let if_empty = match modules.iter().filter(|it| it.is_bitcode()).count() {
            0 => "no function copies constant memory into an alloca",
            all if all == modules.len() => "bitcode is not searched for copies",
            _ => "no function in the text modules copies constant memory into an alloca",
        };
        let list = Opportunities {
            class: "copies".to_owned(),
            title: "Forward a constant copy".to_owned(),
            caption: "Allocas that copy constant memory, by bytes × executions".to_owned(),
            ..Opportunities::default()
        };
        list.filled(
            constant_copies(snapshot, weighting),
            most,
            if_empty,
            opportunity,
        )
    }
}

fn opportunity(copy: &ConstantCopy) -> Opportunity {
    let title = |it: &Spot| (it.place.clone()).unwrap_or_else(|| format!("%{}", it.label));
    let bytes = (copy.bytes).map_or("? bytes".to_owned(), |it| counted(it, "byte"));
    let times = (copy.executions).map(|it| format!(" × {}", ranged::count(Some(it))));
    let (alloca, obstacle) = (copy.alloca.strip_prefix('%'), copy.obstacle.as_ref());
    Opportunity {
        function: copy.function.clone(),
        name: copy.name.clone(),
        block: copy.copy.block,
        place: title(&copy.copy),
        amount: bytes + &times.unwrap_or_default(),
        offers: vec![Offer {
            rewrite: Rewrite::new(&["forward", &copy.function, alloca.unwrap_or_default()]),
            name: copy.alloca.clone(),
            code: Some(format!("{} ← {}", copy.alloca, copy.source)),
            count: None,
            obstacle: obstacle.map(|it| format!("Cannot be forwarded: {}.", it.reason)),
            blocker: obstacle.map(|it| (it.at.block, title(&it.at), it.instruction.clone())),
        }],
        ..Opportunity::default()
    }
}

/// Those that can be forwarded and the near misses, by the bytes that they copied in the run.
/// A copy with no count ranks as if it had run once. Bitcode is not searched.
pub fn constant_copies(
    snapshot: &Snapshot,
    weighting: Weighting,
) -> Result<Vec<ConstantCopy>, Error> {
    snapshot.require_ir()?;
    let run = snapshot.run();
    let (mut copies, mut forwarders) = (Vec::new(), HashMap::new());
    for (id, function) in &run.functions {
        let Some(definition) = function
            .definition
            .as_ref()
            .filter(|it| !it.module.is_bitcode())
        else {
            continue;
        };
        let (module, function) = (&*definition.module, definition.function());
        let forwarder = forwarders.entry(Arc::as_ptr(&definition.module));
        let found = forwarder
            .or_insert_with(|| Forwarder::new(module))
            .candidates(function);
        let found = found.map_err(|cause| Error::in_module(module, &cause))?;
        copies.extend(rows(run, id, weighting, module, function, &found)?);
    }
    rank(&mut copies);
    Ok(copies)
}

/// Forwards all that can be in the only module, and then those that this enables.
pub fn forward_all(workspace: &mut Workspace, weighting: Weighting) -> Result<AllForwarded, Error> {
    let first = only_module(workspace, "rewrite")?;
    let (first, run) = (Arc::clone(first), workspace.run());
    let (mut module, mut copies) = (Arc::clone(&first), Vec::new());
    let mut open: Vec<Open> = Open::all(run, &first);
    for _ in 0..MOST_ROUNDS {
        let mut forwarder = Forwarder::new(&module);
        let mut changed = Vec::new();
        for mut it in open {
            let function = &module.functions[it.index];
            let found = forwarder.forward(function, |_| true);
            let mut found = found.map_err(|cause| Error::in_module(&module, &cause))?;
            found.retain(|it| it.miss.is_none());
            if !found.is_empty() {
                it.restore_names(&module, &mut found)?;
                copies.extend(rows(run, it.id, weighting, &module, function, &found)?);
                changed.push(it);
            }
        }
        if changed.is_empty() {
            break;
        }
        let text = forwarder.finish();
        (module, open) = (read_rewritten(&module, &text)?, changed);
    }
    rank(&mut copies);
    let text = format!("{}\n", module.slice(module.span).trim_end());
    replace_module(workspace, &[first, module]);
    Ok(AllForwarded { text, copies })
}

fn forward(snapshot: &Snapshot, function: &str, alloca: &str) -> Result<Edit, Error> {
    snapshot.require_ir()?;
    let run = snapshot.run();
    let id = run.find(function)?;
    let name = run.short_name(id);
    let definition = (run.functions[id].definition.as_ref())
        .ok_or_else(|| fault!("none of the modules defines `{name}`"))?;
    let old = Arc::clone(&definition.module);
    require_text(&old)?;
    let mut forwarder = Forwarder::new(&old);
    let found = forwarder.forward(definition.function(), |it| it.alloca == alloca);
    let found = found.map_err(|cause| Error::in_module(&old, &cause))?;
    let chosen = found
        .into_iter()
        .find(|it| it.alloca == alloca)
        .ok_or_else(|| fault!("`{name}` copies no constant memory into an alloca `{alloca}`"))?;
    if let Some(Miss { obstacle, .. }) = chosen.miss {
        bail!("`{alloca}` in `{name}` cannot be forwarded: {obstacle}");
    }
    let [source, alloca, name] = [&chosen.source, alloca, name].map(|it| clip(it, LONGEST_NAME));
    let new = read_rewritten(&old, &forwarder.finish())?;
    Ok(Edit {
        modules: [old, new],
        profiles: None,
        function: run.key(id),
        summary: RewriteSummary {
            kind: RewriteKind::Forward,
            object: format!("`{source}` to the readers of `{alloca}` in `{name}`"),
            warnings: Vec::new(),
        },
        remap: None,
    })
}

/// A function that the next round may change.
struct Open {
    id: FunctionId,
    index: usize,
    /// The first names of the allocas that are left. Empty before the first change.
    allocas: Vec<String>,
}

impl Open {
    fn all(run: &Run, module: &Module) -> Vec<Self> {
        let open = |(index, function): (usize, &Function)| {
            let id = run.seen_from(module, &function.name)?;
            let allocas = Vec::new();
            Some(Self { id, index, allocas })
        };
        module
            .functions
            .iter()
            .enumerate()
            .filter_map(open)
            .collect()
    }

    /// Undoes the renumbering of earlier rounds.
    fn restore_names(&mut self, module: &Module, forwarded: &mut [Candidate]) -> Result<(), Error> {
        if self.allocas.is_empty() {
            let instructions = body(module, &module.functions[self.index])?
                .instructions
                .iter();
            let allocas = instructions.filter(|it| module.opcode(it) == "alloca");
            let name = |it| module.result(it).map_or("", |it| it.text).to_owned();
            self.allocas = allocas.map(name).collect();
        }
        for candidate in forwarded.iter_mut() {
            candidate
                .alloca
                .clone_from(&self.allocas[candidate.position]);
        }
        let gone: HashSet<usize> = forwarded.iter().map(|it| it.position).collect();
        let mut positions = 0..;
        (self.allocas).retain(|_| positions.next().is_some_and(|it| !gone.contains(&it)));
        Ok(())
    }
}

fn body<'a>(module: &Module, function: &'a Function) -> Result<&'a Body, Error> {
    (module.body(function)).map_err(|cause| Error::in_module(module, cause))
}

/// `module` may be a rewritten form of the run's: the blocks are the same.
fn rows(
    run: &Run,
    id: FunctionId,
    weighting: Weighting,
    module: &Module,
    function: &Function,
    candidates: &[Candidate],
) -> Result<Vec<ConstantCopy>, Error> {
    if candidates.is_empty() {
        return Ok(Vec::new());
    }
    let body = body(module, function)?;
    let focus = Focus::new(run, id, Scope::Whole, weighting);
    let spot = |instruction: usize| {
        let block = body.block_of(instruction);

        Spot {
            block,
            label: body.blocks[block].label.clone(),
            place: place_of(module, &body.instructions[instruction]),
        }
    };
    let hindrance = |miss: Miss| Hindrance {
        reason: miss.obstacle.to_string(),
        at: spot(miss.instruction),
        instruction: head(
            module.slice(body.instructions[miss.instruction].code()),
            LONGEST_INSTRUCTION,
        ),
    };
    let row = |candidate: &Candidate| {
        let copy = spot(candidate.copy);
        ConstantCopy {
            function: run.key(id),
            name: run.short_name(id).to_owned(),
            alloca: candidate.alloca.clone(),
            source: candidate.source.clone(),
            bytes: candidate.bytes,
            executions: focus.counts.as_ref().and_then(|it| it.block(copy.block)),
            copy,
            obstacle: candidate.miss.map(hindrance),
        }
    };
    Ok(candidates.iter().map(row).collect())
}

fn rank(copies: &mut [ConstantCopy]) {
    copies.sort_by_key(|it| {
        let [bytes, times] =
            [it.bytes, it.executions.map(|it| it.count)].map(|it| u128::from(it.unwrap_or(1)));
        Reverse((bytes * times, bytes))
    });
}
