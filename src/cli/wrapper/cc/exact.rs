//! What makes a classic build's counters exact: two flags, and an object that handles `fork`.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::compiler::{Compiler, for_linker, llvm_option};
use super::plan::{ATOMIC_UPDATE, Plan};
use crate::cli::wrapper::failure::Failure;
use crate::ir::guarantees::{
    ATOMIC_OPTION, CounterGuarantees, FIRST_CLANG_WITH_PROFILE_UPDATE, PROMOTION_OPTION, Sampling,
    llvm_switch,
};

const FORK_SOURCE: &str = include_str!("fork.c");
/// The functions for which that file has a `__wrap_`.
const WRAPPED: [&str; 10] = [
    "__llvm_profile_dump",
    "__llvm_profile_write_file",
    "_exit",
    "_Exit",
    "execl",
    "execle",
    "execlp",
    "execv",
    "execve",
    "execvp",
];

/// The flags for a compile, and the comment that says what they and the user's own guarantee.
pub fn compile_flags(plan: &Plan) -> (Vec<OsString>, String) {
    let mut words = plan.compile_words();
    let mut flags = Vec::new();
    // Older releases refuse an option of LLVM's that is given twice.
    let is_users = |option| llvm_switch(&words, option).is_some();
    let (sets_atomic, sets_promotion) = (is_users(ATOMIC_OPTION), is_users(PROMOTION_OPTION));
    if sets_atomic {
        words.retain(|&word| word != ATOMIC_UPDATE);
    }
    let atomic = format!("-{ATOMIC_OPTION}");
    if words.contains(&ATOMIC_UPDATE) {
        if plan.version >= FIRST_CLANG_WITH_PROFILE_UPDATE {
            flags.push(ATOMIC_UPDATE.into());
        } else {
            flags.extend(llvm_option(&atomic));
            words.push(&atomic);
        }
    }
    let unpromoted = format!("-{PROMOTION_OPTION}=false");
    if !sets_promotion {
        flags.extend(llvm_option(&unpromoted));
        words.push(&unpromoted);
    }
    let mut guarantees = CounterGuarantees::of_command(&words, Some(plan.version));
    // A child would inherit the counts that a loop holds in registers.
    guarantees.is_fork_safe = guarantees.is_unpromoted && handles_fork(plan);
    (flags, guarantees.comment(Sampling::of_command(&words)))
}

fn handles_fork(plan: &Plan) -> bool {
    plan.target.contains("-linux")
}

pub fn link_flags(
    compiler: &Compiler,
    plan: &Plan,
    scratch: &Path,
) -> Result<Vec<OsString>, Failure> {
    let has_libc = plan.final_link().is_some_and(|link| link.has("-lc"));
    if !has_libc || !handles_fork(plan) {
        return Ok(Vec::new());
    }
    let source = scratch.join("irheat_fork.c");

    fs::write(&source, FORK_SOURCE).map_err(Failure::at(&source))?;

    let flags = ["-ffreestanding", "-x", "c"].map(OsString::from);
    let mut words = vec![compiler.compile_own(plan, &source, &flags, "handler for fork")?];
    if plan.target.contains("-gnu") {
        // Before glibc 2.28 it holds `pthread_atfork`.
        words.push("-lpthread".into());
    }
    Ok(for_linker(words, &WRAPPED))
}
