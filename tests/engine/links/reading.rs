//! The graph reads like `machine.c`, on the sender's screen and in a link.

use irheat::internals::draw::{Figure, Kind, Node};
use irheat::internals::view::{Search, Sharing, Subject, Viewer};

use crate::links::*;
use crate::support::Project;

fn machine(files: &[&str]) -> Viewer {
    let project = Project::with(&[("machine.c", include_str!("../../data/machine.c"))]);
    project.run(
        "clang -O2 -g -fno-discard-value-names -fprofile-generate -mllvm -print-after=ctx-instr-gen machine.c -o machine 2> machine.ll
         LLVM_PROFILE_FILE=machine.profraw ./machine",
    );
    let all = ["machine.ll", "machine.profraw"].iter().chain(files);
    viewer_of(all.map(|it| project.path(it)))
}

fn graph(viewer: &mut Viewer, view: &str) -> (Figure, Subject) {
    let (figure, subject) = show(viewer, &link(view));
    (figure.unwrap(), subject)
}

fn picked_out(figure: &Figure) -> Vec<&str> {
    let lines = figure.nodes.iter().flat_map(|it| &it.lines);
    lines.map(|it| &*it.parts[1]).collect()
}

fn only(figure: &Figure, is_meant: impl Fn(&Node) -> bool) -> usize {
    let found = Vec::from_iter((0..figure.nodes.len()).filter(|&it| is_meant(&figure.nodes[it])));
    assert_eq!(found.len(), 1, "{:#?}", figure.nodes);
    found[0]
}

#[test]
fn blocks_of_one_line_each_pick_out_their_own_condition() {
    let (figure, _) = graph(&mut machine(&["machine.c"]), "function=guarded");
    for condition in ["round > limit", "cell > 0"] {
        let mut lines = figure.nodes.iter().flat_map(|it| &it.lines);
        let phrase = lines.find(|it| it.parts[1] == condition).unwrap();
        assert!(phrase.text().starts_with("if (round > limit && cell > 0)"));
    }
}

#[test]
fn without_its_source_a_block_has_words_from_the_ir() {
    let (figure, _) = graph(&mut machine(&[]), "function=guarded");
    let entry = figure.nodes[0].phrase();
    assert!(!entry.is_source && entry.place.starts_with("machine.c:31"));
    assert_eq!(entry.text(), "if round > *limit");
}

#[test]
fn an_inlined_call_is_a_box_that_folds_and_its_blocks_have_their_own_lines() {
    let mut viewer = machine(&["machine.c"]);
    let (figure, _) = graph(&mut viewer, "function=guarded");
    assert_eq!(
        Vec::from_iter(figure.boxes.iter().map(|it| &it.name)),
        ["clamp"]
    );
    assert!(picked_out(&figure).contains(&"value > limit"));

    let (figure, subject) = graph(&mut viewer, "function=guarded&refold=c0");
    let call = only(&figure, |it| it.lines[0].text() == "clamp(round);");
    assert!(!picked_out(&figure).contains(&"value > limit"));
    assert_eq!(
        (figure.boxes.len(), block_counts(&subject)[call]),
        (0, Some(100))
    );
}

#[test]
fn a_run_whose_side_exits_never_ran_is_one_node_until_it_is_unfolded() {
    let mut viewer = machine(&["machine.c"]);
    let ran = |view| {
        let counts = block_counts(&graph(&mut viewer, view).1);
        counts.into_iter().filter(|&it| it == Some(100)).count()
    };
    assert_eq!(
        ["function=straight", "function=straight&unfold=r0"].map(ran),
        [1, 3]
    );
}

#[test]
fn a_wide_switch_lists_its_arms_by_cost_with_their_names_and_shares() {
    let mut viewer = machine(&["machine.c"]);
    let (figure, subject) = graph(&mut viewer, "function=step");
    let switch = only(&figure, |it| it.kind == Kind::Switch);
    let mut names = Vec::from_iter(figure.nodes[switch].rows.iter().map(|it| &*it.name));
    names[1..4].sort_unstable();
    // Six other cases, and the default.
    assert_eq!(names, ["SUM", "LOAD", "SKIP", "STORE", "7 more"]);
    let rows = &subject.paint.unwrap().nodes[switch].rows;
    assert_eq!(
        [&rows[0].text, &rows[1].text],
        ["40% of runs", "20% of runs"]
    );

    let (figure, _) = graph(&mut viewer, "function=step&unfold=s0");
    assert!(figure.nodes[switch].rows.iter().any(|it| it.name == "OP9"));
}

#[test]
fn the_outline_and_hottest_lead_to_the_costliest_loop() {
    let (figure, subject) = graph(&mut machine(&["machine.c"]), "function=step");
    let loops = &subject.contents[0].rows;
    assert_eq!((loops.len(), &*loops[0].phrase.parts[1]), (1, "i < limit"));
    assert_eq!(subject.contents[1].rows[0].phrase.text(), "SUM");
    let (header, id) = subject.paint.unwrap().hottest;
    assert_eq!(
        (figure.node_of(loops[0].block), id),
        (Some(header), Some(0))
    );
}

#[test]
fn hottest_follows_the_context_on_screen() {
    let ir = "define void @f(i1 %c) !guid !{i64 3} {
  call void @llvm.instrprof.increment(ptr @f, i64 0, i32 4, i32 0)
  br i1 %c, label %to_left, label %right
to_left:
  call void @llvm.instrprof.increment(ptr @f, i64 0, i32 4, i32 1)
  br label %left
left:
  call void @llvm.instrprof.increment(ptr @f, i64 0, i32 4, i32 2)
  br i1 %c, label %left, label %end
right:
  call void @llvm.instrprof.increment(ptr @f, i64 0, i32 4, i32 3)
  br i1 %c, label %right, label %end
end:
  ret void
}";
    let profile = "[{Guid: 1, Counters: [1], Callsites: [[{Guid: 3, Counters: [1, 1, 900, 0]}]]},
                    {Guid: 2, Counters: [1], Callsites: [[{Guid: 3, Counters: [1, 0, 0, 20]}]]}]";
    let project = Project::with(&[("f.ll", ir), ("f.yaml", profile)]);
    let hottest = |context| {
        let mut viewer = viewer_of(["f.ll", "f.yaml"].map(|it| project.path(it)));
        let (figure, subject) = graph(&mut viewer, &format!("function=f{context}"));
        figure.nodes[subject.paint.unwrap().hottest.0].label.clone()
    };
    assert_eq!(["", "&context=2"].map(hottest), ["%left", "%right"]);
}

#[test]
fn a_link_carries_the_source_on_screen_and_says_so_but_a_shape_has_none() {
    let mut sender = machine(&["machine.c"]);
    let view = link("function=guarded&pane=source");
    let share = |is_shape_only| {
        let base = BASE.to_owned();
        sender
            .share(
                &view,
                &Sharing {
                    base,
                    is_shape_only,
                },
            )
            .unwrap()
    };
    let [whole, shape] = [false, true].map(share);
    assert!(
        whole
            .disclosure
            .iter()
            .any(|it| it.starts_with("Source text"))
    );
    let (figure, subject) = show(&mut Viewer::default(), &parse(&whole.url));
    assert_eq!(
        picked_out(&figure.unwrap()),
        picked_out(&show(&mut sender, &view).0.unwrap())
    );
    assert!(
        subject
            .source
            .unwrap()
            .rows
            .iter()
            .any(|it| it.text == "    c = round;")
    );

    let shape = document(&parse(&shape.url)).to_string();
    assert!(
        ["limit", "clamp", "machine"]
            .iter()
            .all(|it| !shape.contains(it)),
        "{shape}"
    );
}

#[test]
fn a_classic_profile_has_an_estimated_flame_graph_whose_search_finds_thin_frames() {
    let search = Search {
        contexts: "straight".to_owned(),
        ..Search::default()
    };
    let flame = machine(&[])
        .show(&link(""), &search)
        .unwrap()
        .flame
        .unwrap();
    let frame = |name| {
        let found = flame
            .frames
            .iter()
            .find(|it| flame.functions[it.function][1] == name);
        found.map(|it| (it.depth, it.entries))
    };
    assert!(flame.is_apportioned);
    assert_eq!(
        ["main", "step", "straight"].map(frame),
        [Some((0, 1)), Some((1, 500)), Some((1, 100))]
    );
    assert_eq!(flame.found.unwrap().len(), 1);
}

#[test]
fn two_contexts_of_one_name_are_told_apart_in_a_comparison() {
    let mut viewer = example("branch");
    let groups = graph(&mut viewer, "function=put_run&group=1")
        .1
        .breakdown
        .unwrap()
        .groups;
    let mut view = link("function=put_run&group=1&against=x");
    view.view.context = groups[0].context.clone();
    view.view.against.as_mut().unwrap().context = groups[1].context.clone();
    let comparison = show(&mut viewer, &view).1.comparison.unwrap();
    assert!(!comparison.is_same);
    assert_ne!(comparison.names[0], comparison.names[1]);
}
