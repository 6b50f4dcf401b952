//! The built site in Chromium.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{array, fs, thread};

use flate2::Compression;
use flate2::read::GzEncoder;
use serde_json::json;

use crate::browser::Page;
use crate::corpus::{self, describe};
use crate::measure::{median, run, timed};
use crate::table::{Line, memory, time};
use crate::{annotate, generate};

const RUNS: usize = 5;
const TURNS: usize = 40;
const FRAME: Duration = Duration::from_millis(16);
const MOST_GROWTH: f64 = 12.0;
const WATCH: &str = "
    window.tasks = [0];
    addEventListener('change', () => window.dropped ??= performance.now(), true);
    new PerformanceObserver(list => tasks.push(...list.getEntries().map(it => it.duration)))
      .observe({type: 'longtask'});";

/// What it takes a fresh browser to get from a drop to the first heat map.
struct Opening {
    time: Duration,
    /// Zero if there was none of 50 ms, as Chromium reports no shorter one.
    longest_task: Duration,
    memory: u64,
}

impl Opening {
    fn measure(files: &[PathBuf]) -> Self {
        let page = Page::open("");
        // A browser that has just started is still busy with itself.
        thread::sleep(Duration::from_secs(1));
        page.script(WATCH);
        choose(&page, files);
        let milliseconds = |expression| {
            let value = || page.script(&format!("return {expression}")).as_f64();
            Duration::from_secs_f64(page.wait_for(expression, value) / 1e3)
        };
        Self {
            time: milliseconds("performance.getEntriesByName('heatmap')[0]?.startTime - dropped"),
            longest_task: milliseconds("Math.max(...tasks)"),
            memory: peak_tab_memory(),
        }
    }
}

fn choose(page: &Page, files: &[PathBuf]) {
    let paths = Vec::from_iter(files.iter().map(|file| file.display().to_string()));
    page.press("input[type=file]", &paths.join("\n"));
}

/// In bytes. One process holds the page and its worker.
fn peak_tab_memory() -> u64 {
    let peak = |process: PathBuf| {
        let command = fs::read_to_string(process.join("cmdline")).ok()?;
        let is_ours = command.contains("--type=renderer") && command.contains("=webdriver");
        let status = fs::read_to_string(process.join("status")).ok();
        let status = status.filter(|_| is_ours)?;
        let (kibibytes, _) = status.split_once("VmHWM:")?.1.split_once("kB")?;
        kibibytes.trim().parse::<u64>().ok()
    };
    let processes = fs::read_dir("/proc").expect("this row needs Linux");
    let peaks = processes.filter_map(|entry| peak(entry.ok()?.path()));
    peaks.max().unwrap() << 10
}

pub fn opening() -> Vec<Line> {
    let case = corpus::largest();
    let files = [case.largest("ctx"), case.profile()];
    let peer = || timed(|| run(&mut annotate::opt(&case))).1;
    let rounds: [_; RUNS] = array::from_fn(|_| (Opening::measure(&files), peer()));
    let ours = median(rounds.iter().map(|round| round.0.time));
    let theirs = median(rounds.iter().map(|round| round.1));
    let work = format!("Page: {} to a heat map", describe(&files[0]));
    let longest = median(rounds.iter().map(|round| round.0.longest_task));
    let limit = Duration::from_millis(100);
    let mut task = Line::within(format!("{work}, longest task"), limit, longest);
    if longest.is_zero() {
        task.measured = "none of 50 ms".to_owned();
    }
    vec![Line::race(work, "opt", 2.0, [ours, theirs]), task]
}

pub fn large() -> Vec<Line> {
    const WORK: &str = "Page: 10 million contexts and 500 MB of IR";
    let folder = tempfile::tempdir().unwrap();
    let inputs = [0.1, 1.0].map(|it| generate::write(&folder.path().join(it.to_string()), it));
    let rounds: [_; 3] = array::from_fn(|_| inputs.each_ref().map(|it| Opening::measure(it)));
    let times = [0, 1].map(|size| median(rounds.iter().map(|round| round[size].time)));
    let [small, large] = [0, 1].map(|size| median(rounds.iter().map(|round| round[size].memory)));
    let growth = large as f64 / small as f64;
    vec![
        Line::growth(format!("{WORK} to a heat map"), MOST_GROWTH, times),
        Line {
            work: format!("{WORK}, the tab's peak memory"),
            target: format!("under 2 GiB, and {MOST_GROWTH}× that of a tenth the size"),
            measured: format!("{growth:.1}×: {} against {}", memory(large), memory(small)),
            holds: large < 2 << 30 && growth <= MOST_GROWTH,
        },
    ]
}

/// On the largest function that ran, with every fold open.
pub fn frames() -> Vec<Line> {
    let case = corpus::largest();
    let function = case
        .functions()
        .into_iter()
        .filter(|it| it.blocks[0].count > Some(0));
    let function = function.max_by_key(|it| it.blocks.len()).unwrap();
    let page = Page::open("");
    choose(&page, &case.files());
    let view = format!("function={}&open=all&group=context", function.guid);
    page.script(&format!("location.hash = '{view}'"));
    page.element("h1", &function.short_name);
    page.dev_tools("Performance.enable", json!({"timeDomain": "threadTicks"}));

    let wheel = |fields: String| {
        let event = format!("{{clientX: 700, clientY: 400, bubbles: true, {fields}}}");
        format!("document.querySelector('.graph').dispatchEvent(new WheelEvent('wheel', {event}))")
    };
    let there_and_back = |turn, step: i32| if turn < TURNS / 2 { step } else { -step };
    let pan = |turn| wheel(format!("deltaY: {}", there_and_back(turn, 120)));
    let zoom = |turn| {
        wheel(format!(
            "ctrlKey: true, deltaY: {}",
            there_and_back(turn, 20)
        ))
    };
    let context = |turn| format!("document.querySelectorAll('.costs .bar')[{turn} % 2].click()");
    let (name, blocks) = (function.short_name, function.blocks.len());
    let line = |what: &str, action: &dyn Fn(usize) -> String| {
        let times = script_times(&page, action);
        let worst = *times.iter().max().unwrap();
        let work = format!("Page: {what} `{name}`, {blocks} blocks");
        let mut line = Line::within(work, FRAME, median(times));
        line.measured += &format!("; at worst {}", time(worst));
        line
    };
    let mut lines = vec![
        line("panning", &pan),
        line("zooming", &zoom),
        line("another context of", &context),
    ];
    page.click(".zoom button", "Fit");
    lines.push(line("another context, in full view, of", &context));
    lines
}

/// The processor time that the main thread spends in script, from each action until all is drawn.
fn script_times(page: &Page, action: &dyn Fn(usize) -> String) -> Vec<Duration> {
    const REST: &str = "const frame = () => new Promise(requestAnimationFrame);
        do await frame(); while (document.querySelector('[aria-busy=true]')); await frame();";
    let so_far = || {
        let report = page.dev_tools("Performance.getMetrics", json!({}));
        let mut metrics = report["metrics"].as_array().unwrap().iter();
        let script = metrics.find(|it| it["name"] == "ScriptDuration").unwrap();
        Duration::from_secs_f64(script["value"].as_f64().unwrap())
    };
    let turn = |turn| {
        let before = so_far();
        // From a timer, as Chromium does not count what the driver itself runs.
        page.script(&format!(
            "setTimeout(() => {}); await new Promise(it => setTimeout(it)); {REST}",
            action(turn)
        ));
        so_far() - before
    };
    (0..TURNS).map(turn).collect()
}

/// All that a visit needs, which leaves out the examples and the collector.
pub fn size() -> Vec<Line> {
    const LIMIT: usize = 1_000_000;
    let bytes = gzipped(&Path::new(env!("CARGO_MANIFEST_DIR")).join("dist"));
    vec![Line {
        work: "Page: first visit".to_owned(),
        target: "under 1 MB gzipped".to_owned(),
        measured: format!("{:.2} MB", bytes as f64 / 1e6),
        holds: bytes < LIMIT,
    }]
}

fn gzipped(path: &Path) -> usize {
    if path.ends_with("examples") || path.ends_with("collector") {
        return 0;
    }
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| gzipped(&entry.unwrap().path())).sum(),
        Err(_) => {
            let encoder = GzEncoder::new(fs::File::open(path).unwrap(), Compression::best());
            std::io::BufReader::new(encoder).bytes().count()
        }
    }
}
