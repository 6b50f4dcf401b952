//! However a function's contexts are grouped, the groups add up to the flat profile.

use irheat::internals::analysis::Grouping;
use irheat::internals::share::View;
use irheat::internals::view::{Admission, Opened, Search, Viewer};
use irheat::{Query, Weighting, Workspace};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const GUIDS: std::ops::RangeInclusive<u64> = 1..=3;

/// Each function has a branch, a loop and two indirect calls, so any tree of them fits.
fn module() -> String {
    let function = |guid| {
        format!(
            "define void @f{guid}(ptr %p, i1 %c) !guid !{guid} {{
entry:
  call void @llvm.instrprof.increment(ptr @f{guid}, i64 0, i32 3, i32 0)
  br i1 %c, label %then, label %else
then:
  call void @llvm.instrprof.increment(ptr @f{guid}, i64 0, i32 3, i32 1)
  br label %head
else:
  br label %head
head:
  br i1 %c, label %body, label %exit
body:
  call void @llvm.instrprof.increment(ptr @f{guid}, i64 0, i32 3, i32 2)
  call void @llvm.instrprof.callsite(ptr @f{guid}, i64 0, i32 2, i32 0, ptr %p)
  call void %p()
  call void @llvm.instrprof.callsite(ptr @f{guid}, i64 0, i32 2, i32 1, ptr %p)
  call void %p()
  br label %head
exit:
  ret void
}}
!{guid} = !{{i64 {guid}}}
"
        )
    };
    GUIDS.map(function).collect()
}

fn record() -> impl Strategy<Value = Value> + Clone {
    let counters = (1..50u64, 0..50u64, 0..500u64);
    counters.prop_map(|(then, other, trips)| json!({"Counters": [then + other, then, trips]}))
}

/// Up to two records, of different functions.
fn named(record: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    let name = |(guid, mut record): (u64, Value)| {
        record["Guid"] = guid.into();
        record
    };
    btree_map(GUIDS, record, 0..=2).prop_map(move |all| all.into_iter().map(name).collect())
}

fn profile() -> impl Strategy<Value = Value> {
    let tree = record().prop_recursive(3, 24, 3, |inner| {
        (record(), vec(named(inner), 2)).prop_map(|(mut context, sites)| {
            context["Callsites"] = sites.into();
            context
        })
    });
    let root = (tree, 100..300u64, named(record())).prop_map(|(mut root, total, unhandled)| {
        root["TotalRootEntryCount"] = total.into();
        root["Unhandled"] = unhandled;
        root
    });
    let sections = (named(root), named(record()));
    sections.prop_map(|(roots, flat)| json!({"Contexts": roots, "FlatProfiles": flat}))
}

fn block_counts(workspace: &Workspace, query: &Query) -> Vec<u64> {
    let blocks = workspace.counts(query).unwrap().remove(0).blocks;
    blocks.iter().map(|block| block.count.unwrap()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn groups_add_up_to_the_flat_counts(
        profile in profile(),
        grouping in prop_oneof![Just(Grouping::Root), (1..4u8).prop_map(Grouping::Sites), Just(Grouping::Context)],
        weighting in prop_oneof![Just(Weighting::Observed), Just(Weighting::Llvm)],
    ) {
        let (mut workspace, mut viewer) = (Workspace::new(), Viewer::default());
        for (name, text) in [("module", module()), ("profile", profile.to_string())] {
            workspace.open(name, text.as_bytes()).unwrap();
            prop_assert_eq!(viewer.open(name, text.as_bytes(), Admission::Sum), Opened::Added);
        }
        for function in workspace.hot(&Query::new()).unwrap() {
            let view = View { function: Some(function.guid.clone()), grouping: Some(grouping), weighting, ..View::default() };
            let breakdown = viewer.show(&view.into(), &Search::default()).unwrap().subject.unwrap().breakdown.unwrap();
            let query = Query::new().function(function.guid).weighting(weighting);
            let mut sums = vec![0; 6];
            for group in breakdown.groups {
                let counts = block_counts(&workspace, &query.clone().context(group.context.unwrap()));
                prop_assert_eq!(counts[0], group.entries);
                sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            }
            prop_assert_eq!(sums, block_counts(&workspace, &query));
        }
    }

    #[test]
    fn the_flame_graph_and_the_ranking_agree_on_the_cost(profile in profile()) {
        let mut workspace = Workspace::new();
        for (name, text) in [("module", module()), ("profile", profile.to_string())] {
            workspace.open(name, text.as_bytes()).unwrap();
        }
        let costs = workspace.hot(&Query::new().weighting(View::default().weighting)).unwrap().into_iter().map(|it| it.cost);
        let update = Viewer::from(workspace).show(&View::default().into(), &Search::default());
        let flame = update.unwrap().flame.unwrap();
        prop_assert_eq!(flame.whole.instructions + flame.outside, costs.sum::<u64>());
    }
}
