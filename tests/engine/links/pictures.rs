//! A link shows what its sender saw, and no more than they chose.

use irheat::internals::ir::BlockId;
use irheat::internals::share::{EXAMPLES, Link, Pane};
use irheat::internals::view::{Admission, Sharing, Viewer};

use crate::links::*;

fn assert_same_picture(mut sender: Viewer, view: &Link) {
    let received = parse(&url(&sender, view, false));
    let received = show(&mut Viewer::default(), &received);
    assert!(received.1.is_excerpt && received.0.is_some());
    assert_eq!(picture(received), picture(show(&mut sender, view)));
}

#[test]
fn each_step_of_each_tour_looks_the_same_from_a_link() {
    for tour in &EXAMPLES {
        for mut step in tour.steps() {
            // A link holds only a part of the source.
            step.pane = Pane::Contexts;
            let (_, subject) = show(&mut example(tour.name), &step.clone().into());
            assert_eq!(subject.heading.notes, [""; 0], "{step:?}");
            assert_same_picture(example(tour.name), &step.into());
        }
    }
}

#[test]
fn so_do_other_weightings_groupings_and_functions_without_counts() {
    let views = [
        "weighting=estimated&group=context&block=0",
        "weighting=llvm&function=3&context=serve&against=outside&colour=count",
        "function=batch&list=calls&open=all",
        "function=unused",
    ];
    for view in views {
        assert_same_picture(shop(), &link(view));
    }
}

#[test]
fn so_does_a_comparison_with_a_baseline() {
    let mut sender = shop();
    let earlier = include_str!("../../data/shop.yaml").replace("[ 10, 9 ]", "[ 10, 0 ]");
    sender.open("earlier.yaml", earlier.as_bytes(), Admission::Before);
    assert_same_picture(sender, &link("against=&baseline=1"));
}

#[test]
fn the_receiver_can_turn_to_each_group_and_each_step() {
    let mut talk = link("function=3");
    talk.steps = vec![
        link("function=batch&note=Then").view,
        link("function=3&group=1").view,
    ];
    let (mut received, mut viewer) = (parse(&url(&shop(), &talk, false)), Viewer::default());
    let groups = show(&mut viewer, &received).1.breakdown.unwrap().groups;
    let counts = groups.iter().map(|group| {
        received.view.context = group.context.clone();
        (
            &*group.label.name,
            block_counts(&show(&mut viewer, &received).1)[1],
        )
    });
    let expected = [
        ("serve", Some(17)),
        ("batch", Some(0)),
        ("outside any context", Some(1)),
    ];
    assert_eq!(Vec::from_iter(counts), expected);

    received.turn_to_step(0);
    assert_eq!(received.view.note.as_deref(), Some("Then"));
    assert_eq!(show(&mut viewer, &received).1.heading.name, "batch");
    received.turn_to_step(1);
    assert_eq!(
        show(&mut viewer, &received)
            .1
            .breakdown
            .unwrap()
            .groups
            .len(),
        4
    );
}

#[test]
fn a_view_that_the_link_lacks_is_not_made_up() {
    let mut received = parse(&url(&shop(), &link("function=3"), false));
    received.view = link("function=0&weighting=llvm&context=9").view;
    let (_, subject) = show(&mut Viewer::default(), &received);
    assert_eq!(subject.fragment, "function=0");
    assert_eq!(block_counts(&subject), [27, 18, 9, 27].map(Some));
    assert!(subject.heading.notes[0].contains("does not hold that view"));
}

#[test]
fn a_step_that_the_files_lack_is_not_sent_as_another() {
    for step in ["function=gone", "function=3&against=&baseline=1"] {
        let mut talk = link("");
        talk.steps = vec![link(step).view];
        let refusal = shop().share(&talk, &Sharing::default()).unwrap_err();
        assert!(
            refusal.to_string().starts_with("step 1 cannot be shown"),
            "{refusal}"
        );
    }
}

#[test]
fn a_shape_holds_the_counts_and_none_of_the_programs_words() {
    let mut sender = example("interpreter");
    let view = link(
        "function=execute&context=count_primes&against=sum_random_bytes&list=calls&zoom=count_primes",
    );
    let url = url(&sender, &view, true);
    let received = parse(&url);
    let everything = format!(
        "{}{}",
        url.split("&data=").next().unwrap(),
        document(&received)
    );
    for word in [
        "execute",
        "prime",
        "random",
        "interpreter",
        "compare",
        "sw.bb",
        "case",
        "i32",
        "%",
    ] {
        assert!(!everything.contains(word), "{word} in {everything}");
    }
    let [sent, received] = [
        show(&mut sender, &view),
        show(&mut Viewer::default(), &received),
    ];
    assert_eq!(sent.1.paint, received.1.paint);
}

#[test]
fn a_large_function_keeps_the_instructions_that_matter() {
    // Numbers that do not compress, in a chain of blocks of which the last is the costliest.
    let noise = |seed: u64| {
        (seed + 1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(seed as u32)
    };
    let block = |at: u64| {
        let adds = (0..4 + at / 199)
            .map(|n| format!("  %v{at}.{n} = add i64 1, {}\n", noise(at * 5 + n) >> 1));
        format!(
            "b{at}:\n{}  br label %b{}\n",
            String::from_iter(adds),
            at + 1
        )
    };
    let ir = format!(
        "define void @f() !guid !0 {{\n  call void @llvm.instrprof.increment(ptr @f, i64 0, i32 1, i32 0)\n  \
         br label %b0\n{}b200:\n  ret void\n}}\n!0 = !{{i64 1}}\n",
        String::from_iter((0..200).map(block))
    );
    let mut sender = Viewer::default();
    sender.open("f.ll", ir.as_bytes(), Admission::Sum);
    sender.open(
        "f.json",
        br#"{"Contexts": [{"Guid": 1, "TotalRootEntryCount": 1, "Counters": [1]}]}"#,
        Admission::Sum,
    );
    let shared = sender
        .share(&link("block=201"), &Sharing::default())
        .unwrap();
    assert!(
        (7800..=8000).contains(&shared.url.len()),
        "{}",
        shared.url.len()
    );
    assert!(shared.disclosure[2].contains("of 202 blocks"));

    let mut received = parse(&shared.url);
    let lines = [201, 200, 199].map(|block| {
        received.view.block = Some(BlockId::from_u32(block));
        show(&mut Viewer::default(), &received)
            .1
            .block
            .unwrap()
            .lines
            .len()
    });
    assert_eq!(lines, [1, 6, 0]);
}

#[test]
fn a_link_that_is_passed_on_holds_only_what_its_views_show() {
    let mut sender = shop();
    let earlier = include_str!("../../data/shop.yaml").replace("[ 10, 9 ]", "[ 10, 0 ]");
    sender.open("earlier.yaml", earlier.as_bytes(), Admission::Before);
    let mut talk = link("function=serve");
    let steps = [
        "function=serve",
        "function=batch",
        "function=3&group=context&against=&baseline=1",
        "function=3&context=serve",
    ];
    talk.steps = steps.map(|it| link(it).view).into();
    let mut received = parse(&url(&sender, &talk, false));
    received.turn_to_step(3);
    received.steps.drain(..3);
    received.at = Some(0);

    let passed_on = parse(&url(&Viewer::default(), &received, false));
    let functions = &document(&passed_on)["functions"];
    assert_eq!(functions.as_array().unwrap().len(), 1);
    assert_eq!(functions[0]["splits"].as_array().unwrap().len(), 1);
    assert!(!functions.to_string().contains("is_baseline"));
    let [theirs, ours] = [passed_on, received].map(|it| picture(show(&mut Viewer::default(), &it)));
    assert_eq!(theirs, ours);
}
