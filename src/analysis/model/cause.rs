//! The reasons for which a function has no counts, or doubtful ones, each with its cure.

use serde::{Deserialize, Serialize};

/// `irheat check --json` prints these by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Changed,
    Path,
    OtherKind,
    Lowered,
    NoCounters,
    Placement,
    Late,
    SharedName,
    Malformed,
    Overflow,
    Flow,
    NoIr,
    NeverRan,
    MixedBuilds,
    CrateChanged,
    Linkage,
    Sampled,
    WeakCopies,
    Unrecorded,
    NotInstrumented,
    ExternalCopy,
    CannotReturn,
    Threads,
    Fork,
    Checksum,
    Shifted,
    NoLocations,
    SampledTogether,
    Unplaced,
    NoSamples,
    Namesake,
    OnlyInlined,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The files do not belong together, or cannot be used as they are.
    Mismatch,
    Warning,
    /// Most sound builds have some of it.
    Note,
}

/// Why a function gets no counts, or doubtful ones.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mismatch {
    pub cause: Cause,
    pub evidence: String,
}

const CLASSIC_DUMP: &str = "`-fprofile-generate -mllvm -print-after=pgo-instr-gen,ctx-instr-gen`";
const CONTEXTUAL_DUMP: &str = "`-mllvm -profile-context-root=F -mllvm -print-after=ctx-instr-gen`";

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mismatch => "mismatch",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

impl Cause {
    pub(crate) fn because(self, evidence: impl Into<String>) -> Mismatch {
        Mismatch {
            cause: self,
            evidence: evidence.into(),
        }
    }

    pub fn severity(self) -> Severity {
        match self {
            Self::Flow
            | Self::Threads
            | Self::Fork
            | Self::MixedBuilds
            | Self::Sampled
            | Self::WeakCopies
            | Self::Unrecorded => Severity::Warning,
            Self::NoIr
            | Self::OnlyInlined
            | Self::NeverRan
            | Self::NotInstrumented
            | Self::ExternalCopy
            | Self::Unplaced
            | Self::NoSamples
            | Self::Namesake
            | Self::CannotReturn => Severity::Note,
            _ => Severity::Mismatch,
        }
    }

    pub fn title(self, is_classic: bool) -> &'static str {
        match self {
            Self::Changed => "The source or the flags changed",
            Self::Path => "A local function's file has another path",
            Self::OtherKind if is_classic => "The profile is classic, but the IR is contextual",
            Self::OtherKind => "The profile is contextual, but the IR is classic",
            Self::Lowered => "The IR is from after the counters were lowered",
            Self::NoCounters => "The IR has no counters, and is not what they were placed on",
            Self::Placement => "The counts do not fit the spanning tree that irheat chose",
            Self::Late => "The IR was dumped late, so some blocks are unknown",
            Self::SharedName => "Two functions share one name in the profile",
            Self::Malformed => "The IR is malformed",
            Self::Overflow => "Counts are corrupt, or overflow 64 bits",
            Self::Flow => "Counts break flow conservation",
            Self::NoIr => "In the profile, but in no loaded module",
            Self::NeverRan => "In the IR, but never run or never recorded",
            Self::MixedBuilds => "The profile was merged from different builds",
            Self::CrateChanged => "The profile is from another build of the crate",
            Self::Linkage => "A function is static in only one of the builds",
            Self::Sampled => "The instrumentation was sampled, so the counts are too low",
            Self::WeakCopies => "Merging may have counted a weak function several times",
            Self::Unrecorded => "Called, but the program that ran did not count it",
            Self::NotInstrumented => "Left out of the instrumentation",
            Self::ExternalCopy => "The code that runs is in a library, and the IR has only a copy",
            Self::CannotReturn => "A contextual profile leaves out functions that cannot return",
            Self::Threads => "Threads may have lost counts",
            Self::Fork => "What ran before a fork may be counted in each process",
            Self::Checksum => "The probes' checksum differs, so the control flow has changed",
            Self::Shifted => "The source has changed since it was sampled",
            Self::NoLocations => "The IR has nothing for samples to land on",
            Self::SampledTogether => "Two functions share one name in the sample profile",
            Self::Unplaced => "Some samples land on no instruction",
            Self::NoSamples => "In the IR, but with no samples",
            Self::Namesake => "Its samples are shown on another function",
            Self::OnlyInlined => "Has samples of its own, but is only inlined in this IR",
        }
    }

    pub fn cure(self, is_classic: bool) -> String {
        let flags = if is_classic {
            CLASSIC_DUMP
        } else {
            CONTEXTUAL_DUMP
        };
        let dump = format!("build with `irheat cc`, or keep what clang prints under {flags}");
        match self {
            Self::Changed => "Take the IR and the profile from one build: the source, the \
                compiler, `-O` and `-D` all shape the counters. Delete old profiles before the run."
                .to_owned(),
            Self::Path => {
                "A local function is known by its file's path, as the compiler was given \
                it. Spell the path alike in both builds, or match these anyway, which on the \
                command line is `--ignore-paths`."
                    .to_owned()
            }
            Self::OtherKind => format!(
                "The two kinds place their counters differently. Use the profile of this IR's \
                 build, or get this profile's IR: {dump}."
            ),
            Self::Lowered => format!(
                "`-emit-llvm` and `--emit=llvm-ir` come too late. To get the IR as the counters \
                 are placed, {dump}."
            ),
            Self::NoCounters => format!(
                "Without counters, only the IR from just before they were placed will do, from the \
                 same source and flags. To get it with them, {dump}. IR that has `!prof` weights \
                 shows those when it is opened without a profile."
            ),
            Self::Placement => format!(
                "Another release of LLVM may choose another tree under the same hash; or threads \
                 spoilt the counts. To get the IR with the compiler's own counters, {dump}."
            ),
            Self::Late => format!(
                "The optimiser has reshaped the code around the counters. To get the IR as they are \
                 placed, {dump}."
            ),
            Self::SharedName => "If they are local, compile from a common folder, so that the two \
                files' paths differ. If they are of two programs, open the modules of one."
                .to_owned(),
            Self::Malformed => "Dump the IR again, from one compiler job at a time.".to_owned(),
            Self::Overflow => "Merge fewer runs, or with smaller weights. If one run gave such \
                counts, something overwrote its counters."
                .to_owned(),
            Self::Flow => "No way of leaving functions early explains these counts. Threads that \
                a library starts lose counts, unless the program is built with `irheat cc`. So does \
                a profile that is written while the program runs."
                .to_owned(),
            Self::Threads if is_classic => "Build with `irheat cc`, or with \
                `-fprofile-update=atomic` and `-frecord-command-line`, by which the IR shows it."
                .to_owned(),
            Self::Threads => "All threads share the counters outside the roots, and no flag makes \
                those atomic. Make each thread's function a root, or take a classic profile."
                .to_owned(),
            Self::Fork => "A child inherits its parent's counts, and writes them again. Build and \
                link with `irheat cc`, which prevents that."
                .to_owned(),
            Self::NoIr => {
                "Add the IR of the other source files, if you want to see these. If the IR is all there, they were \
                 renamed or removed since the profile was made.".to_owned()
            }
            Self::NeverRan => "If these should have run, check the workload, and that the program \
                that ran was built from this IR."
                .to_owned(),
            Self::MixedBuilds => "It holds runs from before and after an edit, or of two programs. \
                A function that changed shows one build's runs, and the others show those of both. \
                Merge only the runs of the build that gave this IR."
                .to_owned(),
            Self::CrateChanged => "A Rust symbol holds a hash of its crate's version, features, \
                dependencies and flags, and of the compiler, so a change to any renames every \
                function. Take the IR and the profile from one build."
                .to_owned(),
            Self::Linkage => "A profile knows a `static` function by its file as well as its \
                name. Collect the profile again, or match these anyway, which on the command line \
                is `--ignore-paths`."
                .to_owned(),
            Self::Sampled => "Only the proportions of hot code mean much, and a block that shows \
                zero may have run. For true counts, build without `-sampled-instrumentation`."
                .to_owned(),
            Self::WeakCopies => "`llvm-profdata` adds a weak function's counts once for each \
                object that defines it. Open the `.profraw` files instead, which tell the true counts."
                .to_owned(),
            Self::Unrecorded => "The build that ran gave these no counters, as with \
                `-fprofile-function-groups` or `-fprofile-list`; or it took them from a library; or \
                that library's profile is not among the files. Instrument them, and open every \
                profile of the run."
                .to_owned(),
            Self::NotInstrumented => "The profile cannot tell whether these ran. To count them, \
                build without the flag or the attribute that leaves them out."
                .to_owned(),
            Self::ExternalCopy => "The compiler keeps such a copy, as of an `extern template`, \
                only to inline it. Other calls go to the library. To count those, build the library \
                with counters too."
                .to_owned(),
            Self::Checksum => "Sample a build of this source, with the same compiler and `-O`. Meanwhile LLVM guesses \
                where the samples belong, and `irheat annotate` shows its guess.".to_owned(),
            Self::Shifted => "A profile by line knows code by its distance from the function's first line, so \
                LLVM puts these samples on the wrong code. Sample a build of this source. A profile by \
                pseudo-probe outlasts edits that only move lines.".to_owned(),
            Self::NoLocations => "Get the IR with the flags of the build that was sampled: `-gline-tables-only` \
                or `-g`, and `-fdebug-info-for-profiling` or `-fpseudo-probe-for-profiling`.".to_owned(),
            Self::SampledTogether => "Build with `-funique-internal-linkage-names`, and sample that. If they are of \
                two programs, open the modules of one.".to_owned(),
            Self::Unplaced => "A few are usual, as prologues and code with no line have no IR, and LLVM ignores them too. \
                Many mean that the IR is from other source or flags than the program, or was optimised in another \
                way.".to_owned(),
            Self::NoSamples => "These may have run, but too briefly to be seen. Sample a longer run to see more.".to_owned(),
            Self::OnlyInlined => "The profile does not say which inlined copy these samples belong to. Use the IR from \
                before inlining, which `-mllvm -print-before=sample-profile` prints.".to_owned(),
            Self::Namesake => "A sample profile drops suffixes such as `.cold` and `.llvm.N`, and does not tell \
                files apart. The samples are shown on the function with the shortest name that they fit.".to_owned(),
            Self::CannotReturn => "These always throw, exit or loop, and may have run. What they \
                call is counted without a context. A classic profile counts them."
                .to_owned(),
        }
    }
}
