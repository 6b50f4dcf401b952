//! The list of rewrites to try.

use yew::prelude::*;

use super::Props;
use super::widgets::{breakable, place_link, sentence, with_code};
use crate::draw::number::{grouped, percent, share};
use crate::draw::ranged;
use crate::share::{Pane, Rewrite, View};
use crate::state::Message;
use crate::view::{Search, Shortlist, Subject, Target};
use crate::web::screen::Go;
use crate::workspace::{Candidate, CandidateTarget, ConstantCopy, Spot};

/// The others are shown on request.
const MOST_TARGETS: usize = 4;

struct Rows<'a> {
    view: &'a View,
    go: &'a Go,
    /// A rewrite can only follow all the others.
    is_last_side: bool,
}

pub fn rewrite_candidates(props: &Props, subject: &Subject) -> Html {
    let rewrite_candidates = &props.screen.rewrite_candidates;
    let rows = Rows {
        view: &props.screen.view,
        go: &props.go,
        is_last_side: (subject.sides.iter()).all(|it| it.in_force == it.summaries.len()),
    };
    html! {
        <div class="scroll prospects">
            if !rows.is_last_side {
                <p class="note">{ "Switch to After to try another rewrite." }</p>
            }
            if let Some(cure) = &rewrite_candidates.bitcode {
                <p class="note">{ with_code(cure) }</p>
            }
            <section class="promotions">
                <h2>{ "Promote an indirect call" }</h2>
                { list(&rewrite_candidates.promotions, "Calls caught by one guard (flat), or by a guard in each context", |it| rows.candidate(it), props) }
            </section>
            <section class="copies">
                <h2>{ "Forward a constant copy" }</h2>
                { list(&rewrite_candidates.copies, "Allocas that copy constant memory, by bytes × executions", |it| rows.copy(it), props) }
            </section>
        </div>
    }
}

fn list<T>(list: &Shortlist<T>, caption: &str, row: impl Fn(&T) -> Html, props: &Props) -> Html {
    let search = props.search.clone();
    let on_more = props.send.reform(move |_| {
        Message::Search(Search {
            more_rows: search.more_rows + 1,
            ..search.clone()
        })
    });
    html! {
        <>
            <p class="caption">
                { list.gap.as_ref().map_or_else(|| caption.into(), |gap| with_code(&sentence(gap))) }
            </p>
            { for list.rows.iter().map(row) }
            if list.left_out > 0 {
                <button class="link more" onclick={on_more}>
                    { format!("{} more", grouped(list.left_out as u64)) }
                </button>
            }
        </>
    }
}

impl Rows<'_> {
    fn candidate(&self, call: &Candidate) -> Html {
        let marked = |figure| ranged::about(call.margin > 0, figure);
        let meter = |name: &str, caught: u64| {
            html! {
                <div class="caught" title={format!("{} of {} calls", grouped(caught), grouped(call.calls))}>
                    <span class="muted">{ name }</span>
                    <span class="track" style={format!("--bar:{:.1}%", 100.0 * share(caught, call.calls))} />
                    <b>{ marked(percent(caught, call.calls)) }</b>
                </div>
            }
        };
        let target = |target| self.target(call, target);
        let (first, rest) = (call.targets).split_at(call.targets.len().min(MOST_TARGETS));
        let recorded = call.targets.iter().map(|it| it.calls);
        let unrecorded = recorded.fold(call.calls, u64::saturating_sub);
        let place = (call.place.clone()).unwrap_or_else(|| format!("site {}", call.site));
        let amount = format!(
            "{} {}",
            marked(grouped(call.calls)),
            noun(call.calls, "call")
        );
        html! {
            <article aria-current={self.is_at(&call.function, call.block).to_string()}>
                { self.head(&call.function, &call.short_name, call.block, [place, amount]) }
                { meter("flat", call.caught) }
                { meter("by context", call.caught_by_context) }
                { for first.iter().map(target) }
                if !rest.is_empty() {
                    <details>
                        <summary>{ format!("{} more", rest.len()) }</summary>
                        { for rest.iter().map(target) }
                    </details>
                }
                if unrecorded > 0 {
                    <div class="offer muted">
                        <span class="name">{ Target::UNRECORDED }</span>
                        <span>{ grouped(unrecorded) }</span>
                    </div>
                }
            </article>
        }
    }

    fn target(&self, call: &Candidate, target: &CandidateTarget) -> Html {
        let rewrite = Rewrite::Promote {
            function: call.function.clone(),
            site: call.site,
            target: target.key.clone(),
        };
        html! {
            <key={format!("{} {} {}", call.function, call.site, target.key)}>
                <div class="offer">
                    <span class="name">{ breakable(&target.short_name) }</span>
                    <span class="muted">{ grouped(target.calls) }</span>
                    if target.obstacle.is_none() {
                        { self.button("Promote", &target.short_name, rewrite, call.block) }
                    }
                </div>
                if let Some(obstacle) = &target.obstacle {
                    <p class="obstacle">{ with_code(&format!("Cannot be promoted: {obstacle}.")) }</p>
                }
            </>
        }
    }

    fn copy(&self, copy: &ConstantCopy) -> Html {
        let rewrite = Rewrite::Forward {
            function: copy.function.clone(),
            alloca: copy.alloca.strip_prefix('%').unwrap_or_default().to_owned(),
        };
        let bytes = (copy.bytes).map_or("? bytes".to_owned(), |it| {
            format!("{} {}", grouped(it), noun(it, "byte"))
        });
        let times = copy
            .executions
            .map(|it| format!(" × {}", ranged::count(Some(it))));
        let details = [title(&copy.copy), bytes + &times.unwrap_or_default()];
        let what = format!("{} ← {}", copy.alloca, copy.source);
        let obstacle = copy.obstacle.as_ref().map(|it| {
            let (function, block) = (copy.function.clone(), it.at.block);
            let onclick = self.go.on(move |view| {
                view.turn_to_block(&function, block);
                view.pane = Pane::Ir;
            });
            html! {
                <div class="obstacle">
                    <p>{ with_code(&format!("Cannot be forwarded: {}.", it.reason)) }</p>
                    <p class="arm">
                        { place_link(&title(&it.at), onclick) }
                        <code class="name" title={it.instruction.clone()}>{ &it.instruction }</code>
                    </p>
                </div>
            }
        });
        html! {
            <article aria-current={self.is_at(&copy.function, copy.copy.block).to_string()}>
                { self.head(&copy.function, &copy.name, copy.copy.block, details) }
                <div class="offer" key={format!("{} {}", copy.function, copy.alloca)}>
                    <code class="name" title={what.clone()}>{ &what }</code>
                    if copy.obstacle.is_none() {
                        { self.button("Forward", &copy.alloca, rewrite, copy.copy.block) }
                    }
                </div>
                { for obstacle }
            </article>
        }
    }

    fn is_at(&self, function: &str, block: usize) -> bool {
        self.view.function.as_deref() == Some(function) && self.view.block == Some(block)
    }

    fn head(&self, function: &str, name: &str, block: usize, details: [String; 2]) -> Html {
        let (function, [place, amount]) = (function.to_owned(), details);
        let onclick = self.go.on(move |view| view.turn_to_block(&function, block));
        html! {
            <button class="head" title={format!("{name}\n{place}")} {onclick}>
                <b class="name">{ name }</b>
                <span class="muted name place-name"><bdi>{ place }</bdi></span>
                <span class="muted">{ amount }</span>
            </button>
        }
    }

    fn button(&self, verb: &str, name: &str, rewrite: Rewrite, block: usize) -> Html {
        let after = self.view.after;
        // The names are those of the side on screen, which a second click may already have left.
        let onclick = self.go.on_link(move |link| {
            if link.view.after == after {
                link.add_rewrite(rewrite, block);
            }
        });
        html! {
            <button aria-label={format!("{verb} {name}")} disabled={!self.is_last_side} {onclick}>{ verb }</button>
        }
    }
}

fn title(spot: &Spot) -> String {
    (spot.place.clone()).unwrap_or_else(|| format!("%{}", spot.label))
}

fn noun(count: u64, noun: &str) -> String {
    format!("{noun}{}", if count == 1 { "" } else { "s" })
}
