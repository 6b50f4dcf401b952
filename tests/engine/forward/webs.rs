//! Random webs of phis, selects and steps print what they printed before.

use std::fmt::Write;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::forward::forward;
use crate::support::Project;

const WEBS: usize = 300;
const ROUNDS: usize = 3;

/// Each number picks among the pointers that are there to use.
#[derive(Debug, Clone, Copy)]
enum Node {
    Step(usize),
    Select(usize, usize),
    /// One input is made in a side block.
    Phi(usize, usize),
    /// To the source's space and no further.
    Cast(usize),
    CopyOut(usize),
}

#[derive(Debug, Clone)]
struct Web {
    changes_space: bool,
    /// Whether a pointer to other memory is among those to pick from.
    has_stranger: bool,
    /// What a phi at the head of the loop takes from the round before.
    carried: Option<usize>,
    nodes: Vec<Node>,
    /// Sorts the blocks in the text, so that uses come before their definitions.
    order: Vec<u8>,
}

fn web() -> impl Strategy<Value = Web> {
    let pick = || 0..1000usize;
    let node = prop_oneof![
        2 => pick().prop_map(Node::Step),
        3 => (pick(), pick()).prop_map(|(a, b)| Node::Select(a, b)),
        3 => (pick(), pick()).prop_map(|(a, b)| Node::Phi(a, b)),
        1 => pick().prop_map(Node::Cast),
        1 => pick().prop_map(Node::CopyOut),
    ];
    let rarely = || prop::bool::weighted(0.3);
    let carried = prop::option::weighted(0.4, pick());
    (
        any::<bool>(),
        rarely(),
        carried,
        vec(node, 1..16),
        vec(any::<u8>(), 40),
    )
        .prop_map(|(changes_space, has_stranger, carried, nodes, order)| Web {
            changes_space,
            has_stranger,
            carried,
            nodes,
            order,
        })
}

/// A function that hashes the byte at every pointer, in each round of a loop.
fn function(name: usize, web: &Web) -> String {
    let (space, global) = if web.changes_space {
        (1, "@far")
    } else {
        (0, "@near")
    };
    let mut pointers = vec!["%a".to_owned()];
    pointers.extend(web.has_stranger.then(|| "@other".to_owned()));
    pointers.extend(web.carried.map(|_| "%carried".to_owned()));
    let mut blocks = Vec::new();
    for (n, &node) in web.nodes.iter().enumerate() {
        let pick = |it: usize| &pointers[it % pointers.len()];
        let mut code = format!(
            "b{n}:\n  %shifted{n} = lshr i32 %bits, {n}\n  %c{n} = trunc i32 %shifted{n} to i1\n"
        );
        let (pointer, mut read) = (format!("%p{n}"), format!("ptr %p{n}"));
        match node {
            Node::Step(a) => writeln!(
                code,
                "  {pointer} = getelementptr i8, ptr {}, i64 1",
                pick(a)
            ),
            Node::Select(a, b) => writeln!(
                code,
                "  {pointer} = select i1 %c{n}, ptr {}, ptr {}",
                pick(a),
                pick(b)
            ),
            Node::Phi(a, b) => {
                writeln!(code, "  br i1 %c{n}, label %side{n}, label %join{n}").unwrap();
                blocks.push(code);
                blocks.push(format!(
                    "side{n}:\n  %s{n} = getelementptr i8, ptr {}, i64 2\n  br label %join{n}\n",
                    pick(a)
                ));
                code = format!("join{n}:\n");
                writeln!(
                    code,
                    "  {pointer} = phi ptr [ %s{n}, %side{n} ], [ {}, %b{n} ]",
                    pick(b)
                )
            }
            Node::Cast(a) => {
                read = format!("ptr addrspace(1) {pointer}");
                writeln!(
                    code,
                    "  {pointer} = addrspacecast ptr {} to ptr addrspace(1)",
                    pick(a)
                )
            }
            Node::CopyOut(a) => {
                read = "ptr @out".to_owned();
                writeln!(
                    code,
                    "  call void @llvm.memmove.p0.p0.i64(ptr @out, ptr {}, i64 2, i1 false)",
                    pick(a)
                )
            }
        }
        .unwrap();
        writeln!(
            code,
            "  %v{n} = load i8, {read}\n  call void @mix(i8 %v{n})\n  br label %b{}",
            n + 1
        )
        .unwrap();
        blocks.push(code);
        pointers.extend((!matches!(node, Node::Cast(_) | Node::CopyOut(_))).then_some(pointer));
    }
    let last = web.nodes.len();
    let carried = web.carried.map(|it| {
        format!(
            "%carried = phi ptr [ %a, %entry ], [ {}, %b{last} ]",
            pointers[it % pointers.len()]
        )
    });
    let mut blocks: Vec<_> = web.order.iter().zip(blocks).collect();
    blocks.sort();
    format!(
        "define void @web{name}(i32 %seed) {{
entry:
  %a = alloca [128 x i8]
  call void @llvm.memcpy.p0.p{space}.i64(ptr %a, ptr addrspace({space}) {global}, i64 128, i1 false)
  br label %head
head:
  %round = phi i32 [ 1, %entry ], [ %next, %b{last} ]
  {}
  %bits = mul i32 %seed, %round
  br label %b0
{}b{last}:
  %next = add i32 %round, 1
  %again = icmp ult i32 %round, {ROUNDS}
  br i1 %again, label %head, label %done
done:
  ret void
}}\n",
        carried.unwrap_or_default(),
        blocks.into_iter().map(|(_, code)| code).collect::<String>()
    )
}

fn program(webs: &[Web]) -> String {
    let table = |start: u8| {
        let bytes: String = (start..=start + 127)
            .map(|it| format!("\\{it:02X}"))
            .collect();
        format!("constant [128 x i8] c\"{bytes}\"")
    };
    let call = |n| {
        format!(
            "  call void @web{n}(i32 46771)\n  call void @web{n}(i32 -46772)
  %h{n} = load i32, ptr @hash\n  call i32 (ptr, ...) @printf(ptr @format, i32 %h{n})\n"
        )
    };
    format!(
        "@near = {}\n@far = addrspace(1) {}\n@other = {}
@out = global [2 x i8] zeroinitializer
@hash = global i32 0
@format = constant [4 x i8] c\"%u\\0A\\00\"
declare i32 @printf(ptr, ...)
define void @mix(i8 %byte) {{
  %old = load i32, ptr @hash
  %scaled = mul i32 %old, 257
  %wide = zext i8 %byte to i32
  %new = add i32 %scaled, %wide
  store i32 %new, ptr @hash
  ret void
}}
{}define i32 @main() {{\n{}  ret i32 0\n}}",
        table(0),
        table(64),
        table(128),
        webs.iter()
            .enumerate()
            .map(|(n, web)| function(n, web))
            .collect::<String>(),
        (0..webs.len()).map(call).collect::<String>()
    )
}

#[test]
fn random_webs_verify_and_behave_as_before() {
    let tree = vec(web(), WEBS).new_tree(&mut TestRunner::deterministic());
    let webs = tree.unwrap().current();
    let before = program(&webs);
    let outcome = forward(&before);
    assert_eq!(outcome.forwarded.len() + outcome.kept.len(), WEBS);
    assert!(!outcome.kept.is_empty());
    for kept in &outcome.kept {
        let web = &webs[kept.function["web".len()..].parse::<usize>().unwrap()];
        assert!(
            web.changes_space && (web.has_stranger || web.carried.is_some()),
            "{kept:?}"
        );
    }
    let project = Project::with(&[("before.ll", &before), ("after.ll", &outcome.text)]);
    let printed = project.run("lli -O0 before.ll");
    assert_eq!(printed.lines().count(), WEBS);
    assert_eq!(project.run("lli -O0 after.ll"), printed);
}
