//! The page before any function is loaded.

use super::files::{Pickers, pick, storage};
use super::prelude::*;
use crate::share::{EXAMPLES, Example};
use crate::web::site;

const CLASSIC: &str = include_str!("../../../www/collector/classic.sh");
const CONTEXTUAL: &str = include_str!("../../../www/collector/recipe.sh");

pub fn welcome(props: &Props, pickers: &Pickers) -> Html {
    let inventory = &props.screen.inventory;
    html! {
        <main class="welcome">
            <div>
                <h1>{ "See every branch, caller by caller" }</h1>
                <p>
                    { "irheat paints a PGO profile onto the control-flow graphs of your LLVM IR: for the \
                      whole run or, with a contextual profile, for one calling context." }
                </p>
                <div class="drop-zone">
                    <p>
                        <b>{ "Drop IR and a profile anywhere" }</b>
                    </p>
                    <div class="actions">
                        <button class="primary" onclick={pick(&pickers.files)}>
                            { "Choose files" }
                        </button>
                        <button onclick={pick(&pickers.folder)}>{ "Choose a folder" }</button>
                    </div>
                    <p class="muted">
                        { match inventory.files.is_empty() {
                        true => "In any order, with your sources if you like; or a bundle. Nothing leaves your browser.",
                        false => "The files so far hold no function. Add IR or a profile.",
                    } }
                    </p>
                </div>
                if inventory.files.is_empty() {
                    { storage(props) }
                }
                { examples("Or open an example, and take its tour", &props.go) }
                { recipe() }
            </div>
        </main>
    }
}

pub fn examples(heading: &str, go: &Go) -> Html {
    let example = |example: &'static Example| {
        let open = |link: &mut Link| *link = Link::to(Source::Example(example.name.to_owned()));
        html! {
            <button class="item" data-example={example.name} onclick={go.on_link(open)}>
                { example.title }
                <span class="muted">{ example.detail }</span>
            </button>
        }
    };
    html! {
        if site::part("examples").is_some() {
            <h2>{ heading }</h2>
            <div class="examples">{ for EXAMPLES.iter().map(example) }</div>
        }
    }
}

pub fn recipe() -> Html {
    let paragraph = |text| html! { <p>{ with_code(text) }</p> };
    html! {
        <details class="recipe">
            <summary>{ "How do I get these files?" }</summary>
            { paragraph("With the command installed, put `irheat cc --` before `clang`, run the program, \
                and drop the folder `irheat-out` here. IR that was built with `-fprofile-use` needs no profile.") }
            <h3>{ "A classic profile, by hand" }</h3>
            { commands(CLASSIC) }
            { paragraph("Then drop `app.ll`, `app.profraw` and `app.c` here.") }
            <h3>{ "A contextual profile, by hand" }</h3>
            <p>
                { "LLVM's runtime counts contexts but cannot write them to a file, so link in " }
                <a href={site::part("collector")} download="irheat_collector.cpp">{ "irheat_collector.cpp" }</a>
                { with_code(". For a root, name a function that returns before the program exits, such as a \
                   request handler. Here it is `run`.") }
            </p>
            { commands(CONTEXTUAL) }
            { paragraph("Then drop `app.ll`, `irheat-profile.json` and `app.c` here.") }
            <h3>{ "A sample profile" }</h3>
            { paragraph("Drop an AutoFDO or CSSPGO profile here, with IR that has the debug info or the probes of the \
                build that was sampled.") }
        </details>
    }
}

fn commands(script: &'static str) -> Html {
    let line = |line: &str| {
        html! {
            <span class={classes!(line.starts_with('#').then_some("muted"))}>{ line }{ "\n" }</span>
        }
    };
    html! {
        <div class="commands">
            <CopyButton text={script} label="Copy" />
            <pre>{ for script.lines().map(line) }</pre>
        </div>
    }
}
