//! Runs the command on what clang 22 makes of small programs, whose counts can be worked out.

// The contextual runtime, which some of these need, is built for this platform only.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod calls;
mod causes;
mod classic;
mod exits;
mod folders;
mod hazards;
mod linkage;
mod many_runs;
mod names;
mod placed;
mod problems;
mod two_stages;
mod versions;
mod weights;

use crate::support::{Project, column};
use serde_json::Value;

const APP: &str = include_str!("../../data/classic.c");
const COLLECTOR: &str = include_str!("../../../www/collector/irheat_collector.cpp");

const CLANG: &str = "clang -O2 -gline-tables-only -fno-discard-value-names";
const CLASSIC: &str = "-fprofile-generate -mllvm -print-after=ctx-instr-gen";
const BEFORE_COUNTERS: &str = "-fprofile-generate -mllvm -print-before=ctx-instr-gen";
const CONTEXTUAL: &str = "-mllvm -profile-context-root=run -mllvm -print-after=assign-guid";

impl Project {
    /// With `app.ll` and `app.profraw` from a classic build of the source.
    fn classic(source: &str) -> Self {
        let project = Self::with(&[("app.c", source)]);
        project.build("app", "app.c");
        project
    }

    /// Leaves `NAME.ll` and `NAME.profraw`.
    fn build(&self, name: &str, arguments: &str) {
        self.run(&format!(
            "{CLANG} {CLASSIC} {arguments} -o {name} 2> {name}.ll
             LLVM_PROFILE_FILE={name}.profraw ./{name}"
        ));
    }

    /// Leaves `NAME.ll` and `NAME.json`.
    fn build_contextual(&self, name: &str, arguments: &str) {
        self.write("collector.cpp", COLLECTOR);
        self.run(&format!(
            "{CLANG} {CONTEXTUAL} -c {arguments} -o {name}.o 2> {name}.ll
             clang++ -pthread {name}.o collector.cpp -o {name} \
               \"$(clang -print-runtime-dir)\"/libclang_rt.ctx_profile*.a
             IRHEAT_PROFILE={name}.json ./{name}"
        ));
    }

    /// Of the first function that `counts` prints.
    #[track_caller]
    pub(crate) fn blocks(&self, arguments: &str, field: &str) -> Value {
        let report = self.json(&format!("irheat counts {arguments} --json"));
        column(&report["functions"][0]["blocks"], field)
    }
}
