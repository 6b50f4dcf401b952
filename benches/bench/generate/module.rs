//! A module's text, as clang would dump it with contextual counters and debug info.

use std::collections::BTreeSet;
use std::fmt::{Arguments, Write};

use fastrand::Rng;

use super::program::{Function, Program};

const PARAMETERS: &str = "(ptr noundef %this, i64 noundef %size)";
const INTRINSICS: &str = "declare void @llvm.instrprof.increment(ptr, i64, i32, i32)
declare void @llvm.instrprof.callsite(ptr, i64, i32, i32, ptr)

attributes #0 = { mustprogress nounwind uwtable }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
";
const FIRST_NODES: [&str; 5] = [
    "distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, emissionKind: FullDebug)",
    "!DIFile(filename: \"app.h\", directory: \"/src\")",
    "!{i32 2, !\"Debug Info Version\", i32 3}",
    "!DISubroutineType(types: !{null})",
    "!DIBasicType(name: \"long\", size: 64, encoding: DW_ATE_signed)",
];

/// Declarations in the debug info, which headers bring in plenty, fill it up to `bytes`.
pub fn text(program: &Program, number: usize, bytes: usize, random: &mut Rng) -> String {
    let mut printer = Printer {
        program,
        random,
        code: format!("; ModuleID = 'unit{number}.cpp'\nsource_filename = \"unit{number}.cpp\"\n"),
        metadata: String::new(),
        nodes: 0,
    };
    for node in FIRST_NODES {
        printer.node(format_args!("{node}"));
    }
    let functions = &program.functions;
    let is_own = |&index: &usize| functions[index].module == Some(number);
    let mut pending: BTreeSet<usize> = (0..functions.len()).filter(is_own).collect();
    while let Some(index) = pending.pop_last() {
        let function = &functions[index];
        if function.module.is_none_or(|module| module == number) {
            printer.define(function);
            let direct = function.calls.iter().filter(|call| call.targets.len() == 1);
            pending.extend(direct.map(|call| call.targets[0]));
        } else {
            printer.line(format_args!(
                "\ndeclare void @{}{PARAMETERS}",
                function.symbol
            ));
        }
    }
    printer.line(format_args!("\n{INTRINSICS}"));
    while printer.code.len() + printer.metadata.len() < bytes {
        let Function { name, symbol, .. } = &functions[printer.random.usize(..functions.len())];
        let line = printer.nodes;
        printer.node(format_args!(
            "!DISubprogram(name: \"{name}\", linkageName: \"{symbol}\", scope: !1, file: !1, line: {line}, type: !3, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)"
        ));
    }
    printer.code + &printer.metadata
}

struct Printer<'a> {
    program: &'a Program,
    random: &'a mut Rng,
    code: String,
    metadata: String,
    nodes: usize,
}

impl Printer<'_> {
    fn line(&mut self, text: Arguments) {
        writeln!(self.code, "{text}").unwrap();
    }

    fn node(&mut self, text: Arguments) -> usize {
        writeln!(self.metadata, "!{} = {text}", self.nodes).unwrap();
        self.nodes += 1;
        self.nodes - 1
    }

    fn define(&mut self, function: &Function) {
        let Function {
            name,
            symbol,
            guid,
            body,
            calls,
            ..
        } = function;
        let scope = self.node(format_args!(
            "distinct !DISubprogram(name: \"{name}\", linkageName: \"{symbol}\", scope: !1, file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)"
        ));
        let guid = self.node(format_args!("!{{i64 {}}}", guid.cast_signed()));
        let linkage = function.module.map_or("linkonce_odr ", |_| "");
        self.line(format_args!(
            "\ndefine {linkage}dso_local void @{symbol}{PARAMETERS} #0 !dbg !{scope} !guid !{guid} {{"
        ));
        let marker = format!("ptr @{symbol}, i64 742261418966908927");
        let counters = body.blocks.iter().filter(|it| it.has_counter()).count();
        let (mut counter, mut sites) = (0, calls.iter().enumerate().peekable());
        for (number, block) in body.blocks.iter().enumerate() {
            let place = self.node(format_args!(
                "!DILocation(line: {}, column: 5, scope: !{scope})",
                number + 1
            ));
            self.line(format_args!("b{number}:"));
            if block.has_counter() {
                self.line(format_args!(
                    "  call void @llvm.instrprof.increment({marker}, i32 {counters}, i32 {counter}), !dbg !{place}"
                ));
                counter += 1;
            }
            self.work(number, scope, place);
            if let Some((site, call)) = sites.next_if(|(_, call)| call.block == number) {
                let callee = match call.targets[..] {
                    [target] => format!("@{}", self.program.functions[target].symbol),
                    _ => format!("%p{number}.0"),
                };
                self.line(format_args!(
                    "  call void @llvm.instrprof.callsite({marker}, i32 {}, i32 {site}, ptr {callee}), !dbg !{place}\n  \
                       call void {callee}{PARAMETERS}, !dbg !{place}",
                    calls.len()
                ));
            }
            let terminator = terminator(number, &block.successors);
            self.line(format_args!("  {terminator}, !dbg !{place}"));
        }
        self.line(format_args!("}}"));
    }

    fn work(&mut self, block: usize, scope: usize, place: usize) {
        for step in 0..self.random.usize(1..3) {
            let (id, offset) = (format!("{block}.{step}"), self.random.u32(..64) * 8);
            let variable = self.node(format_args!(
                "!DILocalVariable(name: \"v{id}\", scope: !{scope}, file: !1, line: {}, type: !4)",
                block + 1
            ));
            self.line(format_args!(
                "  %p{id} = getelementptr inbounds nuw i8, ptr %this, i64 {offset}, !dbg !{place}\n  \
                   %v{id} = load i64, ptr %p{id}, align 8, !dbg !{place}\n    \
                     #dbg_value(i64 %v{id}, !{variable}, !DIExpression(), !{place})\n  \
                   %c{id} = icmp ult i64 %v{id}, %size, !dbg !{place}"
            ));
        }
    }
}

fn terminator(block: usize, successors: &[usize]) -> String {
    match successors {
        [] => "ret void".to_owned(),
        [next] => format!("br label %b{next}"),
        [yes, no] => format!("br i1 %c{block}.0, label %b{yes}, label %b{no}"),
        [default, arms @ ..] => {
            let case = |(value, arm)| format!("    i64 {value}, label %b{arm}\n");
            let cases: String = arms.iter().enumerate().map(case).collect();
            format!("switch i64 %v{block}.0, label %b{default} [\n{cases}  ]")
        }
    }
}
