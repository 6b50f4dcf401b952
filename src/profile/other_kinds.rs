//! Profiles that cannot be mapped onto IR: how to tell them, and how to get one that can.

use super::lines::Lines;
use super::number;

const CURE: &str = "build with `-fprofile-generate` (clang) or `-Cprofile-generate` (rustc)";
const AS_TEXT: &str = "convert it with its own compiler's `llvm-profdata merge --text`";

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum OtherKind {
    #[error(
        "this profile is from front-end or coverage instrumentation (`-fprofile-instr-generate`, \
         `-Cinstrument-coverage`), which counts regions of the source and not the IR; \
         {CURE} instead"
    )]
    FrontEnd,
    #[error(
        "this is a single-byte coverage profile, which says what ran but not how often; {CURE}, \
         without `-pgo-block-coverage` or `-pgo-function-entry-coverage`"
    )]
    Coverage,
    #[error(
        "this raw profile has only counters, and the rest is in the program's debug info; open \
         what `llvm-profdata merge --debug-info=PROGRAM FILE.profraw -o FILE.profdata` writes"
    )]
    NeedsDebugInfo,
    #[error(
        "this raw profile has only counters, and the rest is in the unstripped program; open \
         what `llvm-profdata merge --binary-file=PROGRAM FILE.profraw -o FILE.profdata` writes"
    )]
    NeedsBinary,
    #[error("this raw profile has version {0}, and 8 to 11 (LLVM 14 to 23) are read; {AS_TEXT}")]
    OtherRaw(u32),
    #[error("this indexed profile has version {0}, and up to 14 (LLVM 23) is read; {AS_TEXT}")]
    NewerIndexed(u32),
    #[error(
        "this is a recording by `perf`, and not yet a profile; open what \
         `llvm-profgen --binary=PROGRAM --perfdata=FILE --output=FILE.prof` writes"
    )]
    Perf,
    #[error("this is a MemProf profile, which describes allocations and not branches; {CURE}")]
    MemProf,
    #[error(
        "this is gcov data (`--coverage`, `-fprofile-arcs` or GCC), which does not describe \
         LLVM's IR; {CURE}"
    )]
    Gcov,
    #[error("this is a coverage report, which counts lines of the source and not the IR; {CURE}")]
    CoverageReport,
}

/// GCC's sample profiles are a version of gcov's data, so ask for those first.
const MAGICS: [(&[u8], OtherKind); 7] = [
    (b"adcg", OtherKind::Gcov),
    (b"gcda", OtherKind::Gcov),
    (b"oncg", OtherKind::Gcov),
    (b"gcno", OtherKind::Gcov),
    (b"PERFILE2", OtherKind::Perf),
    (b"2ELIFREP", OtherKind::Perf),
    (b"\x81rforpm\xFF", OtherKind::MemProf),
];

impl OtherKind {
    /// Tells a file by its magic number.
    pub fn of_binary(bytes: &[u8]) -> Option<Self> {
        let known = MAGICS.iter().find(|(magic, _)| bytes.starts_with(magic));
        known.map(|&(_, kind)| kind)
    }

    /// Tells a text by its first lines. These forms have no firm mark, so ask this last.
    pub fn of_text(text: &str) -> Option<Self> {
        let mut lines = Lines::new(text);
        while lines.eat(|line| (line == "---").then_some(())).is_some() {}
        let [first, second, third] = [(); 3].map(|()| lines.eat(Some).unwrap_or_default());
        let is_number = |word| number::parse(word).is_some();
        let key = first.split_once(':').map(|(key, _)| key);
        if matches!(key, Some("HeapProfileRecords" | "MemprofProfile")) {
            Some(Self::MemProf)
        } else if matches!(key, Some("TN" | "SF")) || key == Some("-") && first.contains(" 0:") {
            Some(Self::CoverageReport)
        } else if is_number(second) && is_number(third) && !is_number(first) {
            // A name, a hash and a number of counters, with no flag before them.
            Some(Self::FrontEnd)
        } else {
            None
        }
    }
}
