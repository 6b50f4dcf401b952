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
use crate::measure::{floor, median, run, timed};
use crate::programs::Program;
use crate::table::{Line, memory, time};
use crate::{annotate, generate};

const RUNS: usize = 5;
const TURNS: usize = 40;
const FRAME: Duration = Duration::from_millis(16);
const SECOND: Duration = Duration::from_secs(1);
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
    /// The page has stood open for `wait` by then.
    fn measure(files: &[PathBuf], wait: Duration) -> Self {
        let page = Page::open("");
        thread::sleep(wait);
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
    let peer = || timed(|| run(&mut annotate::opt(&case, &files[0]))).1;
    let rounds: [_; RUNS] = array::from_fn(|_| {
        (
            [Duration::ZERO, SECOND].map(|it| Opening::measure(&files, it)),
            peer(),
        )
    });
    let theirs = median(rounds.iter().map(|round| round.1));
    let work = format!("Page: {} to a heat map", describe(&files[0]));
    let race = |at: usize, when: &str, factor| {
        Line::race(
            format!("{work}, {when}"),
            "opt",
            factor,
            [median(rounds.iter().map(|round| round.0[at].time)), theirs],
        )
    };
    let longest = median(rounds.iter().map(|round| round.0[0].longest_task));
    let mut task = Line::within(
        format!("{work}, longest task"),
        Duration::from_millis(50),
        longest,
    );
    if longest.is_zero() {
        task.measured = "none of 50 ms".to_owned();
    }
    vec![
        race(0, "as it opens", 4.0).with_floor(floor(&files, false)),
        race(1, "a second later", 2.0),
        task,
    ]
}

pub fn large() -> Vec<Line> {
    const WORK: &str = "Page: 10 million contexts and 500 MB of IR";
    let folder = tempfile::tempdir().unwrap();
    let inputs = [0.1, 1.0].map(|it| generate::write(&folder.path().join(it.to_string()), it));
    let rounds: [_; 3] =
        array::from_fn(|_| inputs.each_ref().map(|it| Opening::measure(it, SECOND)));
    let times = [0, 1].map(|size| median(rounds.iter().map(|round| round[size].time)));
    let [small, large] = [0, 1].map(|size| median(rounds.iter().map(|round| round[size].memory)));
    let growth = large as f64 / small as f64;
    vec![
        Line::within(format!("{WORK} to a heat map"), 10 * SECOND, times[1]),
        Line::growth(format!("{WORK}, its growth"), MOST_GROWTH, times),
        Line {
            work: format!("{WORK}, the tab's peak memory"),
            target: format!("under 1,200 MiB, and {MOST_GROWTH}× that of a tenth the size"),
            measured: format!("{growth:.1}×: {} against {}", memory(large), memory(small)),
            holds: large < 1200 << 20 && growth <= MOST_GROWTH,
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
        frame_line(
            &page,
            format!("Page: {what} `{name}`, {blocks} blocks"),
            action,
        )
    };
    let mut lines = vec![
        line("panning", &pan),
        line("zooming", &zoom),
        line("another context of", &context),
    ];
    page.click(".zoom button", "Fit");
    lines.push(line("another context, in full view, of", &context));
    drop(page);
    lines.extend(steps_in_a_large_function());
    lines
}

fn steps_in_a_large_function() -> [Line; 2] {
    let program = Program::of_one_large_function();
    program.run(
        "$IRHEAT cc --root even --root odd -- clang -O2 *.c && ./a.out
         clang -O2 -fprofile-generate=raw *.c && ./a.out && llvm-profdata merge raw -o merged
         clang -O2 -gline-tables-only -fprofile-use=merged -c main.c -mllvm -print-changed=quiet \\
           -mllvm -print-module-scope -mllvm -filter-print-funcs=large 2> irheat-out/passes.log",
    );
    let page = Page::open("");
    choose(&page, &program.files("irheat-out"));
    page.dev_tools("Performance.enable", json!({"timeDomain": "threadTicks"}));
    let steps = [
        ("another context", "group=context", ".costs .bar"),
        ("the next pass", "stage=1", "[aria-label$=pass]:is(button)"),
    ];
    steps.map(|(what, view, buttons)| {
        page.script(&format!("location.hash = 'function=large&open=all&{view}'"));
        page.element(buttons, "");
        let click =
            |turn| format!("document.querySelectorAll('{buttons}')[({turn} + 1) % 2].click()");
        frame_line(
            &page,
            format!("Page: {what} of a function of 2,000 blocks"),
            &click,
        )
    })
}

fn frame_line(page: &Page, work: String, action: &dyn Fn(usize) -> String) -> Line {
    let times = script_times(page, action);
    let worst = *times.iter().max().unwrap();
    let mut line = Line::within(work, FRAME, median(times));
    line.measured += &format!("; at worst {}", time(worst));
    line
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

/// All that a heat map or a link waits for.
pub fn size() -> Vec<Line> {
    const LIMIT: usize = 1_000_000;
    let dist = Path::new(env!("CARGO_MANIFEST_DIR")).join("dist");
    let bytes = gzipped(
        &dist,
        &[
            "examples",
            "collector",
            "irheat-worker.js",
            "irheat-worker_bg.wasm",
        ],
    );
    vec![Line {
        work: "Page: first visit".to_owned(),
        target: "under 1 MB gzipped".to_owned(),
        measured: format!(
            "{:.2} MB; {:.2} MB more follow it",
            bytes as f64 / 1e6,
            (gzipped(&dist, &[]) - bytes) as f64 / 1e6
        ),
        holds: bytes < LIMIT,
    }]
}

fn gzipped(path: &Path, left_out: &[&str]) -> usize {
    if left_out.iter().any(|it| path.ends_with(it)) {
        return 0;
    }
    match fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| gzipped(&entry.unwrap().path(), left_out))
            .sum(),
        Err(_) => {
            let encoder = GzEncoder::new(fs::File::open(path).unwrap(), Compression::best());
            std::io::BufReader::new(encoder).bytes().count()
        }
    }
}
