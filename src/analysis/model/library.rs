//! The functions of the C, C++ and Rust libraries that do more than return.

/// How control leaves a function other than by returning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Departure {
    Throw,
    Jump,
    Exit,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    /// It never returns.
    Leaves(Departure),
    /// It may be the last call that the profile sees.
    MayExit,
    /// glibc's `error`, which exits unless its first argument is 0.
    ExitsOnStatus,
    SetsJump,
    Forks,
    StartsThread,
    EndsThread,
    HandlesSignal,
    RaisesSignal,
    /// It calls back, though LLVM gives it the attributes of a leaf.
    Sorts,
}

/// `name` is a symbol's.
pub(crate) fn effect(name: &str) -> Option<Effect> {
    Some(match name {
        "__cxa_throw" | "__cxa_rethrow" | "_CxxThrowException" | "objc_exception_throw" => {
            Effect::Leaves(Departure::Throw)
        }
        "longjmp" | "_longjmp" | "siglongjmp" | "__longjmp_chk" | "llvm.eh.sjlj.longjmp" => {
            Effect::Leaves(Departure::Jump)
        }
        "exit" | "err" | "errx" | "verr" | "verrx" => Effect::Leaves(Departure::Exit),
        "execl"
        | "execle"
        | "execlp"
        | "execv"
        | "execve"
        | "execvp"
        | "execvpe"
        | "fexecve"
        | "__llvm_profile_dump" => Effect::MayExit,
        "error" | "error_at_line" => Effect::ExitsOnStatus,
        "setjmp"
        | "_setjmp"
        | "sigsetjmp"
        | "__sigsetjmp"
        | "_setjmp3"
        | "_setjmpex"
        | "vfork"
        | "llvm.eh.sjlj.setjmp" => Effect::SetsJump,
        "fork" | "forkpty" => Effect::Forks,
        "pthread_create" | "thrd_create" | "CreateThread" | "_beginthread" | "_beginthreadex"
        | "__kmpc_fork_call" | "GOMP_parallel" => Effect::StartsThread,
        "pthread_exit" | "thrd_exit" | "ExitThread" => Effect::EndsThread,
        "signal" | "sigaction" | "__sysv_signal" | "bsd_signal" => Effect::HandlesSignal,
        "raise" | "kill" | "pthread_kill" => Effect::RaisesSignal,
        "qsort" | "qsort_r" | "bsearch" => Effect::Sorts,
        _ => return mangled_effect(name),
    })
}

fn mangled_effect(name: &str) -> Option<Effect> {
    let is_cxx = name.starts_with("_ZSt") || name.starts_with("_ZNSt");
    // Both of Rust's manglings spell a path's parts as lengths and names.
    let rust = || {
        let is_rust = name.starts_with("_ZN3std") || name.starts_with("_R");
        name.split_once("3std").filter(|_| is_rust).map(|it| it.1)
    };
    match () {
        () if is_cxx && name.contains("__throw_") => Some(Effect::Leaves(Departure::Throw)),
        () if is_cxx && name.contains("6thread15_M_start_thread") => Some(Effect::StartsThread),
        () if rust()?.starts_with("7process4exit") => Some(Effect::Leaves(Departure::Exit)),
        () if rust()?.starts_with("3sys") && name.contains("6Thread3new") => {
            Some(Effect::StartsThread)
        }
        () => None,
    }
}
