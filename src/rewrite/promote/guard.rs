//! Writes the guards into the module's text.

use std::collections::{HashMap, HashSet};

use super::labels::{Labels, Names};
use super::{Guard, IndirectCall, Promotion};
use crate::ir::{Block, Instruction, Kind, Module};
use crate::rewrite::splice::{Splice, edited};

/// What is said only of an indirect call.
const INDIRECT_ATTACHMENTS: [&str; 3] = ["!prof", "!callees", "!callee_type"];

/// The last guard of a block, which the block's successors are now reached from.
struct Tail<'a> {
    labels: Labels,
    /// If the guarded call is an `invoke`.
    unwinds_to: Option<&'a Block>,
}

impl Promotion<'_> {
    /// The whole module.
    pub fn rewrite(&self) -> String {
        let (module, body) = (self.caller.module, self.caller.body);
        let mut splice = Splice::new(module);
        let mut names = Names::new(self.caller);
        let mut tails = HashMap::new();
        for guard in &self.guards {
            let (call, labels) = (guard.call, names.fresh());
            // A numbered result keeps its place in the order, even if the number is not written.
            let has_phi = match call.result {
                Some(result) => result.number().is_some() || names.is_used(result),
                None => call.signature.result != "void",
            };
            splice.delete_line(call.marker.span);
            splice.replace(call.instruction.span, self.diamond(guard, &labels, has_phi));
            let block = &body.blocks[call.site.block];
            let unwinds_to = call.is_invoke().then(|| &body.blocks[block.successors[1]]);
            tails.insert(&*block.label, Tail { labels, unwinds_to });
        }
        self.redirect_phis(&mut splice, &tails);
        self.update_totals(&mut splice);
        splice.drop_use_list_orders();
        if let Some((declare, guard)) = self.target.declare.zip(self.guards.first()) {
            // The call spells its types as this module knows them.
            let header = guard.call.signature.declaration(self.target.name);
            let end = self.caller.function.span.end();
            splice.insert(end, format!("\n\n{declare} {header}"));
        }
        splice.finish()
    }

    /// What takes the call's place. The phi gets the call's name, so no use has to change.
    fn diamond(&self, guard: &Guard, labels: &Labels, has_phi: bool) -> String {
        let Labels {
            direct,
            indirect,
            returned,
            merge,
            condition,
            direct_result,
            indirect_result,
        } = labels;
        let (module, call, target) = (self.caller.module, guard.call, self.target.name);
        let (pointer, location) = (module.slice(call.signature.callee), self.location(call));
        let arguments = module.arguments(call.marker);
        let argument = |at: usize| arguments.get(at).map_or("", |it| module.slice(it.span()));
        let intrinsic = |name: &str, total: u32, rest: String| {
            let (function, hash) = (argument(0), argument(1));
            format!(
                "  call void @llvm.instrprof.{name}({function}, {hash}, i32 {total}, i32 {rest}){location}"
            )
        };
        let increment = |nth: u32| {
            let index = guard.first_counter + nth;
            intrinsic("increment", self.counter_total, index.to_string())
        };
        let marker = |site: u32, callee: &str| {
            intrinsic("callsite", self.site_total, format!("{site}, ptr {callee}"))
        };
        let copy = |result: &str, callee: &str, normal: &str, attachments: String| {
            let label = format!("%{normal}");
            let normal = call.normal.map(|it| (it.span(), &*label));
            let edits = normal.into_iter().chain([(call.signature.callee, callee)]);
            let operation = edited(module, call.operation, edits.collect());
            match &*call.signature.result {
                "void" => format!("  {operation}{attachments}"),
                _ => format!("  %{result} = {operation}{attachments}"),
            }
        };
        let jump = |label: &str| format!("  br label {label}{location}");
        let to_merge = jump(&format!("%{merge}"));
        // An `invoke` ends its block by itself.
        let after_call = (!call.is_invoke()).then(|| to_merge.clone());

        let (own, kept) = (
            self.direct_attachments(call),
            self.indirect_attachments(call),
        );
        let mut lines = vec![
            format!("%{condition} = icmp eq ptr {pointer}, {target}{location}"),
            format!("  br i1 %{condition}, label %{direct}, label %{indirect}{location}"),
            format!("\n{direct}:"),
            increment(0),
            marker(guard.direct_site, target),
            copy(direct_result, target, returned, own),
        ];
        lines.extend(after_call.clone());
        lines.extend([
            format!("\n{indirect}:"),
            increment(1),
            marker(call.site.index, pointer),
            copy(indirect_result, pointer, merge, kept),
        ]);
        lines.extend(after_call);
        if call.is_invoke() {
            lines.extend([format!("\n{returned}:"), increment(2), to_merge]);
        }
        lines.push(format!("\n{merge}:"));
        if has_phi {
            let name = call
                .result
                .map_or(String::new(), |it| format!("{} = ", it.text));
            let from = if call.is_invoke() { returned } else { direct };
            let incoming =
                format!("[ %{indirect_result}, %{indirect} ], [ %{direct_result}, %{from} ]");
            lines.push(format!(
                "  {name}phi {} {incoming}{location}",
                call.signature.result
            ));
        }
        lines.extend(call.normal.map(|label| jump(label.text)));
        lines.join("\n")
    }

    /// The call's `!dbg`, with its comma. Under debug info a direct call must have one.
    fn location(&self, call: &IndirectCall) -> String {
        let module = self.caller.module;
        let node = |span| Some(module.slice(module.attachment(span, "!dbg")?.value));
        match (
            node(call.instruction.attachments()),
            node(self.caller.function.suffix),
        ) {
            (Some(location), _) => format!(", !dbg {location}"),
            (None, Some(scope)) => format!(", !dbg !DILocation(line: 0, scope: {scope})"),
            (None, None) => String::new(),
        }
    }

    fn direct_attachments(&self, call: &IndirectCall) -> String {
        let dropped = [&["!dbg"][..], &INDIRECT_ATTACHMENTS].concat();
        self.location(call) + &without(self.caller.module, call.instruction, &dropped)
    }

    /// A list of targets would still count the one that the call no longer reaches.
    fn indirect_attachments(&self, call: &IndirectCall) -> String {
        let module = self.caller.module;
        let stale = module.call_targets(call.instruction).map(|_| "!prof");
        without(module, call.instruction, stale.as_slice())
    }

    fn redirect_phis(&self, splice: &mut Splice, tails: &HashMap<&str, Tail>) {
        let (module, body) = (self.caller.module, self.caller.body);
        for block in body.blocks.values() {
            let phis = body
                .instructions_of(block)
                .iter()
                .map_while(|it| module.phi(it));
            for (value, label) in phis.flat_map(|it| it.entries) {
                let Some(Tail { labels, unwinds_to }) = tails.get(&*label.label()) else {
                    continue;
                };
                let (direct, indirect, merge) = (&labels.direct, &labels.indirect, &labels.merge);
                let text = match unwinds_to.is_some_and(|it| std::ptr::eq(it, block)) {
                    true => format!("%{direct} ], [ {}, %{indirect}", module.slice(value)),
                    false => format!("%{merge}"),
                };
                splice.replace(label.span(), text);
            }
        }
    }

    /// LLVM leaves them stale, and would then lower the function with too few counters.
    fn update_totals(&self, splice: &mut Splice) {
        let moved: HashSet<u32> = self.guards.iter().map(|it| it.call.site.index).collect();
        for instruction in &self.caller.body.instructions {
            let total = match instruction.kind {
                Kind::CallSite(it) if it.index.is_some_and(|it| moved.contains(&it)) => continue,
                Kind::CallSite(marker) if marker.is_own => self.site_total,
                Kind::Increment(marker) | Kind::Step(marker) if marker.is_own => self.counter_total,
                _ => continue,
            };
            if let Some(old) = self.caller.module.arguments(instruction).get(2) {
                splice.replace(old.span(), format!("i32 {total}"));
            }
        }
    }
}

/// An instruction's attachments, less those of some kinds.
fn without(module: &Module, instruction: &Instruction, kinds: &[&str]) -> String {
    let span = instruction.attachments();
    let found = kinds
        .iter()
        .filter_map(|kind| module.attachment(span, kind));
    edited(module, span, found.map(|it| (it.whole, "")).collect())
}
