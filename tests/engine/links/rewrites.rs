//! Rewrites in addresses, links and bundles.
//!
//! The loop in `run` calls `one` 8 times and `two` twice from `serve`'s first site, and once and 5
//! times from its second.

use irheat::internals::ir::BlockId;
use irheat::internals::share::Rewrite;
use irheat::internals::share::bundle::{Bundle, Member};
use irheat::internals::view::Download;
use irheat::{Query, Workspace};

use crate::links::*;

const FILES: [&str; 2] = ["tests/data/loop.ll", "tests/data/loop.yaml"];
const ONE: &str = "rewrite=promote:run:0:one";
const BEFORE: [u64; 4] = [2, 18, 16, 2];
/// The guard, the direct call, the indirect one and the merge take the body's place.
const AFTER: [u64; 7] = [2, 18, 16, 9, 7, 16, 2];

fn the_loop() -> Viewer {
    viewer_of(FILES.map(in_repository))
}

fn address(fragment: &str) -> Link {
    Link::parse(fragment).unwrap()
}

fn counts(viewer: &mut Viewer, link: &Link) -> Vec<u64> {
    let mut link = link.clone();
    link.view.folds.all_open = true;
    let counts = block_counts(&show(viewer, &link).1).into_iter();
    counts.map(Option::unwrap).collect()
}

/// What the switch above the graph leads to.
fn side(viewer: &mut Viewer, link: &Link, is_after: bool) -> Link {
    let sides = show(viewer, link).1.sides.unwrap();
    let fragment = sides.fragments[usize::from(is_after)].as_ref().unwrap();
    Link {
        view: View::from_fragment(fragment),
        ..link.clone()
    }
}

#[test]
fn both_sides_keep_the_context_and_the_block() {
    let mut viewer = the_loop();
    let after = address(&format!("{ONE}&context=serve/1:run&block=6"));
    assert_eq!(counts(&mut viewer, &after), [1, 7, 6, 1, 5, 6, 1]);
    let before = side(&mut viewer, &after, false);
    assert_eq!(counts(&mut viewer, &before), [1, 7, 6, 1]);
    assert_eq!(before.view.block, Some(BlockId::from_u32(3)));
    assert_eq!(
        side(&mut viewer, &before, true).view.block,
        Some(BlockId::from_u32(6))
    );
}

#[test]
fn the_targets_context_follows_it_to_the_new_site() {
    let mut viewer = the_loop();
    let before = address(&format!("{ONE}&after=0&context=serve/0:run/0:one"));
    let after = side(&mut viewer, &before, true);
    assert_eq!(after.view.context.as_deref(), Some("serve/0:run/1:one"));
    assert_eq!(counts(&mut viewer, &after), [8]);
}

#[test]
fn no_part_of_the_screen_outlasts_a_rewrite_or_its_undoing() {
    let mut viewer = the_loop();
    let mut parts = |link: &Link| {
        let update = viewer.show(link, &Search::default()).unwrap();
        assert!(update.ranking.is_some() && update.flame.is_some());
        assert!(update.listing.is_some() && update.inventory.is_some());
        let calls = update.rewrite_candidates.unwrap().lists[0].rows[0]
            .amount
            .clone();
        let sides = update.subject.unwrap().sides;
        (update.figure.unwrap().block_count(), calls, sides)
    };
    let mut link = address("function=run&list=whatif&pane=ir");
    assert_eq!(parts(&link), (4, "16 calls".to_owned(), None));
    link.add_rewrite(Rewrite::parse("promote:run:0:one"));
    let (blocks, calls, sides) = parts(&link);
    assert_eq!((blocks, &*calls), (7, "7 calls"));
    link.undo_rewrite(&sides.unwrap().remaps);
    assert_eq!(parts(&link), (4, "16 calls".to_owned(), None));
}

#[test]
fn a_step_keeps_the_rewrites_that_it_was_made_with() {
    let (mut viewer, mut link) = (the_loop(), address("function=run"));
    for rewrite in ["promote:run:0:one", "promote:run:0:two"] {
        link.steps.push(link.view.clone());
        link.view.turn_to_rewrite("run", BlockId::from_u32(2), true);
        link.add_rewrite(Rewrite::parse(rewrite));
    }
    let sent = parse(&url(&viewer, &link, false));
    for (viewer, mut link) in [
        (&mut viewer, address(&link.to_fragment())),
        (&mut Viewer::default(), sent),
    ] {
        assert_eq!(counts(viewer, &link), [2, 18, 16, 9, 7, 7, 0, 7, 16, 2]);
        link.turn_to_step(0);
        assert_eq!(counts(viewer, &link), BEFORE);
        link.turn_to_step(1);
        assert_eq!(counts(viewer, &link), AFTER);
    }
}

#[test]
fn a_link_holds_both_sides_and_a_shape_none_of_their_names() {
    for is_shape_only in [false, true] {
        let link = address(&format!("{ONE}&function=run"));
        let link = parse(&url(&the_loop(), &link, is_shape_only));
        let mut stranger = Viewer::default();
        assert_eq!(counts(&mut stranger, &link), AFTER);
        let before = side(&mut stranger, &link, false);
        assert_eq!(counts(&mut stranger, &before), BEFORE);
        let text = document(&link).to_string() + &link.to_fragment();
        assert_eq!(text.contains("`one`"), !is_shape_only);
        assert!(link.rewrites.is_empty());
    }
}

#[test]
fn a_rewrite_that_cannot_be_made_says_so_and_stops_the_later_ones() {
    for (rewrite, cause) in [
        ("promote:run:0:nobody", "nobody"),
        ("promote:run:7:one", "7"),
        ("forward:run:nothing", "%nothing"),
        ("inline:run", "expected `promote:"),
    ] {
        let mut viewer = the_loop();
        let link = address(&format!("rewrite={rewrite}&{ONE}&function=run"));
        assert_eq!(counts(&mut viewer, &link), BEFORE);
        let failure = show(&mut viewer, &link).1.sides.unwrap().failure.unwrap();
        assert!(failure.starts_with("rewrites 1 to 2 are not applied"));
        assert!(failure.contains(cause), "{failure}");
    }
}

#[test]
fn a_bundle_and_the_downloads_open_as_the_rewritten_program() {
    let link = address(ONE);
    let member = |name: &str| Member {
        name: name.to_owned(),
        bytes: fs::read(in_repository(name)).unwrap(),
        is_baseline: false,
    };
    let bundle = Bundle {
        link: link.clone(),
        files: FILES.map(member).into(),
    };
    let downloads = [Download::Rewritten(0), Download::Profile];
    for files in [
        vec![("loop.irheat".to_owned(), bundle.write().unwrap())],
        downloads
            .map(|it| the_loop().download(it, &link).unwrap())
            .into(),
    ] {
        let mut workspace = Workspace::new();
        for (name, bytes) in files {
            workspace.open(&name, &bytes).unwrap();
        }
        let run = &workspace.counts(&Query::new().function("run")).unwrap()[0];
        let counts = run.blocks.iter().map(|block| block.count.unwrap());
        assert_eq!(Vec::from_iter(counts), AFTER);
    }
}
