//! The samples in `tests/data/frozen`, which must always open.
//!
//! Version 1's are of the shop, with `[ 10, 0 ]` for the counters of `serve`'s first call and the
//! original profile as the baseline. `serve` has sampled half of its entries.

use irheat::internals::ir::BlockId;
use irheat::internals::share::bundle::Bundle;

use crate::links::*;

fn frozen(path: &str) -> Vec<u8> {
    fs::read(in_repository("tests/data/frozen").join(path)).unwrap()
}

fn frozen_link(path: &str) -> Link {
    parse(String::from_utf8(frozen(path)).unwrap().trim())
}

/// Gives the subject of the view, and then of each step.
fn assert_is_the_talk(viewer: &mut Viewer, mut link: Link) -> [Subject; 3] {
    assert_eq!(link.view.note.as_deref(), Some(r#"<Rare>, or "dear"?"#));
    assert_eq!(
        (link.view.noted_block, link.at),
        (Some(BlockId::from_u32(2)), Some(1))
    );
    let (_, view) = show(viewer, &link);
    assert_eq!(block_counts(&view), [20, 0, 20, 20].map(Some));
    let groups = &view.breakdown.as_ref().unwrap().groups;
    assert_eq!(
        Vec::from_iter(groups.iter().map(|group| group.entries)),
        [20, 20, 5, 2]
    );
    assert_eq!(view.block.as_ref().unwrap().basis, irheat::Basis::Derived);

    link.turn_to_step(0);
    assert_eq!(link.view.note.as_deref(), Some("Before & after"));
    let (_, comparison) = show(viewer, &link);
    assert_eq!(
        comparison.paint.as_ref().unwrap().nodes[1].text,
        "0.67 → 0.33"
    );

    link.turn_to_step(1);
    assert_eq!(link.view.framing.unwrap().size, [582, 294]);
    link.view.folds.all_open = true;
    let (_, call) = show(viewer, &link);
    assert_eq!(block_counts(&call), [5, 5, 0].map(Some));
    let subjects = [view, comparison, call];
    // Opened from its files, a sample says that it is one.
    let notes = subjects.iter().flat_map(|it| &it.heading.notes);
    let faults = Vec::from_iter(notes.filter(|it| !it.contains("threads")));
    assert!(faults.is_empty(), "{faults:?}");
    subjects
}

fn assert_has_its_names([view, _, call]: [Subject; 3]) {
    assert_eq!(view.heading.full_name, "shop::classify(bool)");
    assert_eq!(view.heading.trail.unwrap().calls, [["serve", "call 0"]]);
    assert_eq!(view.block.unwrap().lines[0].0.text, "%price = add i32 1, 2");
    let target = &call.calls[0].targets[0];
    assert_eq!((target.label(), target.calls), ("classify", Some(5.into())));
}

#[test]
fn a_link_of_version_1_opens() {
    assert_has_its_names(assert_is_the_talk(
        &mut Viewer::default(),
        frozen_link("1/talk.link"),
    ));
}

#[test]
fn a_shape_of_version_1_opens() {
    let [view, ..] = assert_is_the_talk(&mut Viewer::default(), frozen_link("1/shape.link"));
    assert_eq!(view.heading.name, "function 1");
}

#[test]
fn a_bundle_of_version_1_opens() {
    let bundle = Bundle::read(&frozen("1/comparison.irheat"))
        .unwrap()
        .unwrap();
    let mut viewer = Viewer::default();
    for file in bundle.files {
        let admission = if file.is_baseline {
            Admission::Before
        } else {
            Admission::Sum
        };
        assert_eq!(
            viewer.open(&file.name, &file.bytes, admission),
            Opened::Added
        );
    }
    assert_has_its_names(assert_is_the_talk(&mut viewer, bundle.link));
}

#[test]
fn a_link_of_version_1_to_a_step_of_an_example_opens() {
    let link = frozen_link("1/example.link");
    assert_eq!(link.source, Source::Example("branch".to_owned()));
    let (_, subject) = show(&mut example("branch"), &link);
    assert_eq!(subject.heading.scope, "save_screenshot");
    // 12 frames of 200 rows of 320 pixels.
    assert_eq!(subject.block.unwrap().count, Some((12 * 200 * 320).into()));
}

/// Of `pass` in `two_calls.cpp`. Its 50 exceptions may all be the second call's, or up to 40 the first's.
#[test]
fn a_link_of_version_2_opens_with_its_ranges() {
    let mut link = frozen_link("2/ranges.link");
    link.view.block = Some(BlockId::from_u32(2));
    let (_, subject) = show(&mut Viewer::default(), &link);
    let block = subject.block.unwrap();
    let range = block.count.unwrap().range;
    assert_eq!([range.low, range.high], [120 - 40, 120]);
    assert_eq!(block.blames[0].callee.as_deref(), Some("check"));
    assert!(subject.heading.cost.margin > 0);
}
