//! What the page's worker does, run natively.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use irheat::analysis::Grouping;
use irheat::share::{Link, View};
use irheat::workspace::page::{Admission, Opened, Search, Subject, Update, Viewer};
use irheat::{Query, Workspace};

use crate::corpus::{self, describe};
use crate::measure::{RUNS, command, in_turns, median, run, timed};
use crate::table::Line;

/// Of a frame's 16 ms, the rest is left for wasm's slowness and for drawing.
const CONTEXT_CHANGE: Duration = Duration::from_millis(4);

/// The times of a user's first steps.
pub struct Visit {
    /// Reading and opening the files.
    pub open: Duration,
    pub first_view: Duration,
    /// The function in the ranking's second row.
    pub other_function: Duration,
    /// That function's first group of contexts.
    pub context: Duration,
}

impl Visit {
    /// A visit gets a process of its own, as the page gets a worker.
    pub fn command(files: &[PathBuf]) -> Command {
        let mut command = command(env::current_exe().unwrap(), &[&"view"]);
        command.args(files);
        command
    }

    pub fn measure(files: &[PathBuf]) -> Self {
        let report = run(&mut Self::command(files));
        let mut times = report.lines().map(|line| {
            let (seconds, _step) = line.split_once(' ').unwrap();
            Duration::from_secs_f64(seconds.parse().unwrap())
        });
        let mut next = || times.next().unwrap();
        Self {
            open: next(),
            first_view: next(),
            other_function: next(),
            context: next(),
        }
    }

    pub fn to_heat_map(&self) -> Duration {
        self.open + self.first_view
    }
}

pub fn print_visit(files: &[PathBuf]) {
    fn step<T>(name: &str, work: impl FnOnce() -> T) -> T {
        let (result, time) = timed(work);
        println!("{:.6} s to {name}", time.as_secs_f64());
        result
    }
    let mut viewer = step("open the files", || open(files));
    let mut view = View::default();
    let first = step("show the first view", || show(&mut viewer, &view));
    let diagnosis = first.inventory.unwrap().diagnosis.unwrap();
    assert!(diagnosis.is_match, "{:#?}", diagnosis.problems);
    view.function = Some(first.ranking.unwrap().rows.swap_remove(1).key);
    let other = step("show another function", || show(&mut viewer, &view));
    view.context = contexts(other.subject.unwrap()).next();
    step("show a context", || show(&mut viewer, &view));
}

pub fn lines() -> Vec<Line> {
    let case = corpus::largest();
    let files = [case.largest("ctx"), case.profile()];
    let times = in_turns([
        &(|| Visit::measure(&files).to_heat_map()) as &dyn Fn() -> Duration,
        &|| timed(|| run(&mut crate::annotate::opt(&case))).1,
    ]);
    let work = format!("Engine: {} to a heat map", describe(&files[0]));
    let changes = corpus::cases()
        .into_iter()
        .map(|case| context_change(&[case.modules("ctx"), vec![case.profile()]].concat()));
    let opening = Line::race(work, "opt", 5.0, times);
    [opening].into_iter().chain(changes).collect()
}

/// Goes to and fro between the whole run and a context, on the largest function that ran.
fn context_change(files: &[PathBuf]) -> Line {
    let mut workspace = Workspace::new();
    for file in files {
        (workspace.open(&name(file), &fs::read(file).unwrap())).unwrap();
    }
    let functions = workspace.counts(&Query::new()).unwrap().into_iter();
    let ran = functions.filter(|function| function.blocks[0].count > Some(0));
    let function = ran.max_by_key(|function| function.blocks.len()).unwrap();

    let mut viewer = open(files);
    let mut view = View {
        function: Some(function.guid),
        grouping: Grouping::Context,
        ..View::default()
    };
    view.folds.all_open = true;
    let context = contexts(show(&mut viewer, &view).subject.unwrap()).next();
    assert!(context.is_some());
    let times = (0..2 * RUNS).map(|turn| {
        view.context = context.clone().filter(|_| turn % 2 == 0);
        timed(|| show(&mut viewer, &view)).1
    });
    let (name, blocks) = (function.short_name, function.blocks.len());
    let work = format!("Engine: another context of `{name}`, {blocks} blocks");
    Line::within(work, CONTEXT_CHANGE, median(times))
}

fn name(file: &Path) -> String {
    file.file_name().unwrap().display().to_string()
}

fn open(files: &[PathBuf]) -> Viewer {
    let mut viewer = Viewer::default();
    for file in files {
        let opened = viewer.open(&name(file), &fs::read(file).unwrap(), Admission::Ask);
        assert_eq!(opened, Opened::Added);
    }
    viewer
}

fn show(viewer: &mut Viewer, view: &View) -> Update {
    let link = Link::from(view.clone());
    viewer.show(&link, &Search::default()).unwrap()
}

fn contexts(subject: Subject) -> impl Iterator<Item = String> {
    let groups = subject.breakdown.unwrap().groups.into_iter();
    groups.filter_map(|group| group.context)
}
