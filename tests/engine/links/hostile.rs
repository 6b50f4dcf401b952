//! Links and bundles that are damaged, or made to do harm.

use std::io::Write;

use flate2::write::ZlibEncoder;
use irheat::Workspace;
use irheat::internals::share::{Example, Flaw};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use crate::links::*;

fn runner() -> TestRunner {
    TestRunner::new(Config {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

fn holding(json: &[u8]) -> Source {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(json).unwrap();
    Source::Excerpt(URL_SAFE_NO_PAD.encode(encoder.finish().unwrap()))
}

fn flaw(source: Source) -> Option<Flaw> {
    Viewer::default()
        .show(&Link::to(source), &Search::default())
        .err()
}

#[test]
fn a_small_link_cannot_unpack_to_a_huge_one() {
    assert_eq!(
        flaw(holding(&vec![b' '; 9 << 20])),
        Some(Flaw::TooLarge(8 << 20))
    );
}

#[test]
fn a_small_link_cannot_ask_for_a_huge_view() {
    let mut link = parse(&url(&shop(), &link("block=0"), false));
    let mut document = document(&link);
    document["functions"][0]["blocks"]["labels"][1] = "é".repeat(1 << 20).into();
    link.source = holding(document.to_string().as_bytes());
    let card = show(&mut Viewer::default(), &link).1.block.unwrap();
    assert_eq!(card.arms[0].target_title, format!("%{}…", "é".repeat(512)));

    document["functions"][0]["blocks"]["successors"][0] = json!(vec![1; 50_001]);
    assert_eq!(
        flaw(holding(document.to_string().as_bytes())),
        Some(Flaw::TooMany(50_000, "edges"))
    );
}

#[test]
fn newer_data_says_so() {
    assert_eq!(
        flaw(holding(br#"{"version": 3, "functions": 0}"#)),
        Some(Flaw::Newer(3))
    );
}

#[test]
fn no_lost_or_changed_character_goes_unnoticed() {
    let link = parse(&url(&shop(), &link(""), false));
    let Source::Excerpt(data) = &link.source else {
        panic!("expected an excerpt");
    };
    let picture = show(&mut Viewer::default(), &link);
    for at in 0..data.len() {
        let other = if &data[at..=at] == "A" { "B" } else { "A" };
        assert!(
            flaw(Source::Excerpt(data[..at].to_owned())).is_some(),
            "cut at {at}"
        );
        let changed = Link::to(Source::Excerpt(format!(
            "{}{other}{}",
            &data[..at],
            &data[at + 1..]
        )));
        // Deflate pads its last byte with bits that mean nothing.
        if flaw(changed.source.clone()).is_none() {
            assert_eq!(show(&mut Viewer::default(), &changed), picture);
        }
    }
}

/// The JSON pointer of each value inside this one.
fn pointers(document: &Value) -> Vec<String> {
    let (mut found, mut work) = (Vec::new(), vec![(String::new(), document)]);
    while let Some((pointer, value)) = work.pop() {
        let items = value.as_array().into_iter().flatten().enumerate();
        work.extend(items.map(|(at, item)| (format!("{pointer}/{at}"), item)));
        let fields = value.as_object().into_iter().flatten();
        work.extend(fields.map(|(key, field)| (format!("{pointer}/{key}"), field)));
        found.push(pointer);
    }
    found
}

#[test]
fn whatever_a_link_holds_it_is_shown_or_refused() {
    let mut talk = link("function=merge_runs&pane=ir&block=1&against=build_rosters");
    talk.steps = Example::named("indirect").unwrap().steps();
    let talk = parse(&url(&example("indirect"), &talk, false));
    let (original, shown) = (document(&talk), std::cell::Cell::new(0));
    let pointers = pointers(&original);
    let edits = prop::collection::vec((any::<Index>(), 0..6usize), 1..4);
    let outcome = runner().run(&edits, |edits| {
        let mut document = original.clone();
        for (pointer, choice) in edits {
            match document.pointer_mut(pointer.get::<String>(&pointers)) {
                Some(Value::Array(items)) if choice < 3 => items.truncate(choice),
                Some(Value::Array(items)) => items.extend(items.first().cloned()),
                Some(Value::String(text)) => {
                    *text = ["", "é", "\n", "true", "_Z", "1"][choice].into()
                }
                Some(value) => *value = json!([0, 1, -1, 3, u64::MAX, null])[choice].take(),
                None => {}
            }
        }
        let mut link = talk.clone();
        link.source = holding(document.to_string().as_bytes());
        let (mut viewer, mut search) = (Viewer::default(), Search::default());
        search.blocks = "36".to_owned();
        for step in 0..=link.steps.len() {
            shown.set(shown.get() + usize::from(viewer.show(&link, &search).is_ok()));
            link.turn_to_step(step);
        }
        let _ = viewer.share(&link, &Sharing::default());
        Ok(())
    });
    outcome.unwrap();
    assert!(shown.get() > 1000, "most were refused, so little was tried");
}

#[test]
fn a_damaged_bundle_is_refused_or_gives_the_same_counts() {
    let original = fs::read(in_repository("tests/data/frozen/1/comparison.irheat")).unwrap();
    let counts = |bytes: &[u8]| {
        let mut workspace = Workspace::new();
        workspace
            .open("b", bytes)
            .and_then(|()| workspace.counts(&irheat::Query::new()))
    };
    let expected = counts(&original).unwrap();
    let outcome = runner().run(&(any::<Index>(), any::<u8>()), |(at, byte)| {
        let mut bytes = original.clone();
        *at.get_mut(&mut bytes) = byte;
        prop_assert!(counts(&bytes).ok().is_none_or(|counts| counts == expected));
        Ok(())
    });
    outcome.unwrap();
}
