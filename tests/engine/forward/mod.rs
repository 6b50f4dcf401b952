//! Forwarding of constant copies, held to LLVM 22's verifier, its InstCombine, and runs of the code.

mod programs;
mod sources;
mod spaces;
mod spelling;
mod uses;
mod webs;
mod workspace;

use crate::support::Project;
use irheat::internals::workspace::{ConstantCopy, constant_copies, forward_all};
use irheat::{Weighting, Workspace};

const COPY: &str = "call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @g, i64 32, i1 false)";

struct Outcome {
    text: String,
    forwarded: Vec<ConstantCopy>,
    kept: Vec<ConstantCopy>,
}

fn open(text: &str) -> Workspace {
    let mut workspace = Workspace::new();
    workspace.open("in.ll", text.as_bytes()).unwrap();
    workspace
}

fn copies(workspace: &Workspace) -> Vec<ConstantCopy> {
    constant_copies(workspace, Weighting::Observed).unwrap()
}

/// The verifier only warns of bad debug info, so it must also be silent.
#[track_caller]
fn opt(pass: &str, text: &str) -> String {
    let output = Project::with(&[("in.ll", text)]).shell(&format!("opt -S -passes='{pass}' in.ll"));
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && messages.is_empty(),
        "{messages:.2000}\n{text:.4000}"
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Forwards all that can be, and verifies the result.
#[track_caller]
fn forward(text: &str) -> Outcome {
    let mut workspace = open(text);
    let all = forward_all(&mut workspace, Weighting::Observed).unwrap();
    opt("verify", &all.text);
    Outcome {
        text: all.text,
        forwarded: all.copies,
        kept: copies(&workspace),
    }
}

#[track_caller]
fn llvm_keeps(text: &str) -> bool {
    opt("instcombine<no-verify-fixpoint>", text).contains("%a = alloca")
}

/// Both irheat and LLVM forward `%a`. Gives irheat's text.
#[track_caller]
fn assert_forwards(text: &str) -> String {
    let outcome = forward(text);
    assert_eq!(outcome.kept, [], "{text}");
    assert!(!outcome.text.contains("%a = alloca"), "{text}");
    assert!(!llvm_keeps(text), "LLVM keeps it:\n{text}");
    outcome.text
}

/// irheat changes nothing, and blames an instruction that holds `culprit`.
#[track_caller]
fn assert_declines(text: &str, reason: &str, culprit: &str) {
    let outcome = forward(text);
    assert_eq!(outcome.text.trim(), text.trim());
    let obstacle = outcome.kept.first().and_then(|it| it.obstacle.as_ref());
    let is_expected =
        obstacle.is_some_and(|it| it.reason.contains(reason) && it.instruction.contains(culprit));
    assert!(is_expected, "{obstacle:?}\n{text}");
}

/// The same, and LLVM keeps `%a` too.
#[track_caller]
fn assert_keeps(text: &str, reason: &str, culprit: &str) {
    assert_declines(text, reason, culprit);
    assert!(llvm_keeps(text), "LLVM forwards it:\n{text}");
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
