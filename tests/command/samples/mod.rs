//! Sample profiles that are written by hand, on what clang makes of one small program.

mod formats;
mod loader;
mod reports;
mod staleness;

use serde_json::{Value, json};

use crate::support::{Project, column};

const APP: &str = "volatile int sink;
void odd(void) { sink++; }
void even(void) { sink--; }
void pick(int n) {
  if (n & 1)
    odd();
  else
    even();
}
void up(void) {
  pick(1);
}
void down(void) {
  pick(2);
}
int main(void) {
  up();
  down();
}
";

/// `pick` goes one way under `up`, and the other way under `down`, whose copy of it was inlined.
const LINES: &str = "pick:20000:10000
 1: 10000
 2: 9000 odd:9000
 4: 1000 even:1000
down:8000:4000
 1: pick:8000
  1: 4000
  2: 400 odd:400
  4: 3600 even:3600
up:10000:10000
 1: 10000 pick:10000
";

const BY_LINE: &str = "-fdebug-info-for-profiling";
const BY_PROBE: &str = "-fpseudo-probe-for-profiling";

impl Project {
    /// With `app.ll` as the sample loader meets it.
    fn sampled(source: &str, flag: &str) -> Self {
        let project = Self::with(&[("app.c", source), ("app.prof", LINES)]);
        project.run(&format!(
            "clang -O2 -gline-tables-only -fno-discard-value-names {flag} -fprofile-sample-use=app.prof \
             -mllvm -print-before=sample-profile -c app.c 2> app.ll"
        ));
        project
    }

    /// `pick` has probes 1, 2, 4 and 6 in its blocks, and 3 and 5 on its calls.
    fn write_contexts(&self, name: &str, [up, down]: [[u64; 2]; 2]) {
        let checksum = |function: &str| {
            let descriptor = self.run(&format!("grep '!{{i64 .*\"{function}\"}}' app.ll"));
            descriptor
                .split("i64 ")
                .nth(2)
                .unwrap()
                .split(',')
                .next()
                .unwrap()
                .to_owned()
        };
        let context = |(caller, [odd, even]): (&str, [u64; 2])| {
            let (all, checksum) = (odd + even, checksum("pick"));
            format!(
                "[{caller}:2 @ pick]:{}:{all}\n 1: {all}\n 2: {odd}\n 3: {odd} odd:{odd}\n 4: {even}\n \
                 5: {even} even:{even}\n 6: {all}\n !CFGChecksum: {checksum}\n",
                4 * all
            )
        };
        self.write(
            name,
            [("main:2 @ up", up), ("main:3 @ down", down)]
                .map(context)
                .concat(),
        );
    }
}
