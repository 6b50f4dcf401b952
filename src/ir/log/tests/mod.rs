mod damage;
mod future;
mod messages;
mod repeats;

use crate::ir::{Module, read_modules};

/// Laid out as LLVM prints a module.
const MODULE: &str = r#"; ModuleID = 'a.c'
source_filename = "a.c"
target triple = "x86_64-pc-linux-gnu"

%pair = type { i32, ptr }

$shared = comdat any

@text = private constant [22 x i8] c"} *** IR Dump After x\00", align 1
@sink = global double -1.500000e+00, align 8

; Function Attrs: nounwind memory(argmem: read)
define i32 @pick(i32 %n) #0 personality ptr @handler !dbg !1 {
entry:
  call void @llvm.instrprof.increment(ptr @pick, i64 77, i32 2, i32 0)
    #dbg_value(i32 %n, !1, !DIExpression(DW_OP_deref), !2)
  switch i32 %n, label %done [
    i32 1, label %for.body
    i32 -2, label %0
  ], !dbg !2

for.body:                                         ; preds = %entry
  call void @llvm.instrprof.increment(ptr @pick, i64 77, i32 2, i32 1)
  %sum = tail call i32 @handler(i32 %n), !dbg !2
  invoke void @handler()
          to label %done unwind label %pad

0:                                                ; preds = %entry
  unreachable

pad:                                              ; preds = %for.body
  %caught = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %caught

done:                                             ; preds = %for.body, %entry
  ret i32 0
}

declare i32 @handler(...)

attributes #0 = { nounwind "frame-pointer"="all" }

!llvm.ident = !{!0}

!0 = !{!"a compiler"}
!1 = distinct !DISubprogram(name: "pick", spFlags: DISPFlagDefinition | DISPFlagOptimized)
!2 = !DILocation(line: 12, column: 3, scope: !1)
"#;

fn after(pass: &str, code: &str) -> String {
    format!("; *** IR Dump After {pass} on [module] ***\n{code}")
}

/// A module's text, less its blank lines.
fn code(module: &Module) -> String {
    without_blanks(module.slice(module.span))
}

fn without_blanks(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.is_empty());
    lines.flat_map(|line| [line, "\n"]).collect()
}

#[track_caller]
fn read(log: &str) -> Vec<Module> {
    read_modules("log", log).unwrap_or_else(|fault| panic!("{fault}: {}", &log[fault.offset..]))
}

#[track_caller]
fn only(log: &str) -> Module {
    let [module] = read(log).try_into().unwrap();
    module
}

fn refusal(log: &str) -> String {
    read_modules("log", log).unwrap_err().message
}
