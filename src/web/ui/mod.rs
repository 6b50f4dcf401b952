//! The components. They draw view models and send changes of view, and compute nothing else.

mod block;
mod calls;
mod chart;
mod code;
mod comparison;
mod contents;
mod contexts;
mod counters;
mod dividers;
mod export;
mod files;
mod findings;
mod flame;
mod graph;
mod header;
mod heading;
mod hooks;
mod left_out;
mod notices;
mod panes;
mod prelude;
mod problems;
mod ranking;
mod rewrite_candidates;
mod rows;
mod share;
mod sides;
mod stages;
mod steps;
mod talk;
mod timeline;
mod welcome;
mod widgets;

use crate::state::{Notice, Offer, Progress, Remote, StoredSets};
use crate::view::Question;
use prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub screen: Screen,
    /// What the user wants. The screen may be a moment behind it.
    pub link: Rc<Link>,
    pub search: Search,
    pub progress: Option<Progress>,
    pub notices: Vec<Notice>,
    /// About a second profile.
    pub question: Option<Question>,
    /// The files on other sites that the address asks for.
    pub foreign: Vec<Remote>,
    pub stored: StoredSets,
    pub offer: Offer,
    pub is_busy: bool,
    pub lookout: Lookout,
    pub send: Callback<Message>,
    pub go: Go,
}

#[component]
pub fn Shell(props: &Props) -> Html {
    let (screen, link, send) = (&props.screen, &props.link, &props.send);
    let (theme, switch_theme) = hooks::use_theme();
    let is_dragging = hooks::use_file_drag();
    hooks::use_focus_rescue();
    hooks::use_single_clicks();
    let sizes = dividers::use_pane_sizes();
    let pickers = files::Pickers {
        files: use_node_ref(),
        folder: use_node_ref(),
    };
    let scheme = theme.pick("light", "dark");
    let is_loading = props.progress.is_some() || props.is_busy;
    // With nothing to present, the page is of more use than an empty screen.
    let has_chrome = match link.mode {
        Mode::Work => true,
        Mode::Present => screen.subject.is_none() && !is_loading,
        Mode::Embed => false,
    };
    let main = match &screen.subject {
        Some(subject) if has_chrome => panes::panes(props, subject, theme, &sizes),
        Some(subject) => html! { <talk::Talk shell={props.clone()} {subject} {theme} /> },
        None if !has_chrome || (is_loading && link.source != Default::default()) => Html::default(),
        None => welcome::welcome(props, &pickers),
    };
    html! {
        <div class={classes!("shell", scheme, (!has_chrome).then_some("bare"))} aria-busy={props.is_busy.to_string()}>
            if has_chrome {
                { header::header(props, &pickers, switch_theme) }
            }
            { notices::notices(props) }
            { main }
            if let Some(progress) = &props.progress {
                { notices::progress(progress, send) }
            }
            if is_dragging {
                <div class="drop-target">{ "Drop IR, profiles, sources, a folder or a bundle" }</div>
            }
        </div>
    }
}
