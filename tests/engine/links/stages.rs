//! The `mixer` example, as it ran, as optimised and pass by pass.
//!
//! It plays 1,100 frames of speech and 900 of drums, of 256 samples each. Every tenth frame has a level to show, and
//! so `beep` is called 200 times.

use irheat::internals::view::{Finding, Subject};

use crate::links::*;
use crate::support::Project;

fn subject(view: &str) -> Subject {
    show(&mut example("mixer"), &link(view)).1
}

fn findings(viewer: &mut Viewer, list: &str) -> Vec<Finding> {
    let update = viewer.show(&link(&format!("list={list}")), &Search::default());
    update.unwrap().findings.unwrap().rows
}

fn place(subject: &Subject) -> &str {
    &subject.block.as_ref().unwrap().origins[0][0]
}

#[test]
fn a_miss_leads_to_its_block_and_a_call_says_what_became_of_it() {
    let rows = findings(&mut example("mixer"), "missed");
    let row = rows.iter().find(|it| it.title == "not inlined").unwrap();
    assert_eq!(
        (&*row.value, &*row.place),
        ("281,600", "mixer.c:55 in play_speech")
    );
    let subject = subject(&format!(
        "function=play_speech&block={}&list=calls",
        row.block.unwrap()
    ));
    assert!(
        subject
            .block
            .unwrap()
            .remarks
            .iter()
            .any(|it| it.message.starts_with("write_sample will not be inlined"))
    );
    let fate = |callee| {
        let mut targets = subject.calls.iter().flat_map(|it| &it.targets);
        targets
            .find(|it| it.label() == callee)
            .unwrap()
            .fate
            .clone()
            .unwrap()[0]
            .clone()
    };
    assert_eq!(
        [fate("limit"), fate("write_sample")],
        ["inlined", "not inlined"]
    );
}

#[test]
fn a_load_that_was_promoted_after_all_is_no_miss() {
    let rows = findings(&mut example("mixer"), "missed");
    // That of `seed`.
    assert!(
        !rows
            .iter()
            .any(|it| it.title == "not hoisted" && it.place.starts_with("mixer.c:18 "))
    );
}

#[test]
fn a_diverging_branch_says_what_follows() {
    let words = &subject("function=limit").consequences[0].1;
    assert!(words.starts_with(
        "It is inlined into both callers with the flat 45%, where they see 100% and 0%."
    ));
    assert!(
        subject("function=show_level").consequences[0]
            .1
            .contains("into neither")
    );
}

#[test]
fn the_selection_goes_to_the_same_place_in_every_stage_and_back() {
    // The call of `beep`.
    for stage in ["optimised", "1", "9", "999"] {
        let there = subject(&format!(
            "function=show_level&block=4&from=ran&stage={stage}"
        ));
        let lines = &there.block.as_ref().unwrap().lines;
        assert!(
            lines.iter().any(|it| it.0.text.contains("@beep")),
            "{stage}"
        );
        let back = there.fragment.replace("stage=", "from=");
        // It may have been merged into a block that goes by another line.
        assert_eq!(place(&subject(&back)), place(&there), "{stage}");
    }
}

#[test]
fn a_stage_that_the_function_lacks_falls_back_and_says_so() {
    let subject = subject("function=limit&stage=3");
    assert_eq!(
        (&*subject.fragment, &*subject.heading.notes[0]),
        (
            "function=limit",
            "no log follows `limit` through the passes"
        )
    );
}

#[test]
fn a_wrong_belief_is_ranked_and_the_pass_that_made_it_is_named() {
    let mut viewer = example("mixer");
    let wrong = findings(&mut viewer, "beliefs");
    assert_eq!(wrong[0].place, "show_level");
    assert!(
        wrong[0].detail.contains("beep at mixer.c:47") && wrong[0].detail.contains("it was 200.")
    );
    // No pass has touched how often `write_sample` is called.
    assert_eq!(wrong.len(), 1);

    let [damage] = &findings(&mut viewer, "damage")[..] else {
        panic!("expected one pass")
    };
    let mut view = link("function=show_level");
    (view.view.stage, view.view.block) = (damage.stage, damage.block);
    let subject = show(&mut viewer, &view).1;
    let timeline = subject.timeline.as_ref().unwrap();
    assert_eq!(
        (&*timeline.passes[timeline.at].name, place(&subject)),
        ("SCCPPass", "mixer.c:47")
    );
    assert!((1..timeline.passes[timeline.at].blocks).contains(&timeline.changed.len()));
}

/// A function that is too large to be inlined before the counters are placed, and is then inlined and deleted.
const GONE: &str = "void out(int);
static void helper(int i) {
  if (i % 4 == 0) { out(1); out(2); out(3); out(4); out(5); }
  else { out(i); out(7); out(8); out(9); }
}
#define TRAP(i) do { out(i); if (i == 5) trap(); } while (0)
void trap(void);
int main(int c, char **v) {
  for (int i = 0; i < 100 * c; i++) { helper(i); helper(i + 1); }
  for (int i = 0; i < 100 * c; i++) TRAP(i);
}";

#[test]
fn a_function_that_is_gone_is_found_where_it_was_inlined_and_a_macros_calls_have_their_own_counts()
{
    let project = Project::with(&[
        ("a.c", GONE),
        ("b.c", "void out(int i) {} void trap(void) {}"),
    ]);
    let files = project.run("irheat cc -- clang -O2 a.c b.c -o a && ./a && irheat cc --use irheat-out -- clang -O2 a.c b.c -o a; ls irheat-out*/*.*");
    let mut viewer = Viewer::default();
    for name in files.lines() {
        viewer.open(name, fs::read(project.path(name)).unwrap(), Admission::Sum);
    }
    let subject = show(
        &mut viewer,
        &link("function=helper&block=1&from=ran&stage=optimised"),
    )
    .1;
    assert_eq!((&*subject.heading.name, place(&subject)), ("main", "a.c:3"));
    assert!(subject.heading.notes[0].contains("no copy of `helper`"));

    let rows = findings(&mut viewer, "missed");
    let calls = rows
        .iter()
        .filter(|it| it.title == "not inlined" && it.place.starts_with("a.c:10 "));
    assert_eq!(Vec::from_iter(calls.map(|it| &it.value)), ["100", "1"]);
}
