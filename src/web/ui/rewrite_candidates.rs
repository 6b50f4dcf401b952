//! The list of rewrites to try.

use super::prelude::*;
use crate::view::Target;
use crate::workspace::{Offer, Opportunities, Opportunity};

/// The others are shown on request.
const MOST_OFFERS: usize = 4;

struct Section<'a> {
    props: &'a Props,
    list: &'a Opportunities,
}

/// A rewrite can only follow all the others.
fn is_last_side(props: &Props) -> bool {
    let mut sides = props.screen.subject.iter().flat_map(|it| &it.sides);
    sides.all(|it| it.in_force == it.summaries.len())
}

pub fn rewrite_candidates(props: &Props) -> Html {
    let candidates = &props.screen.rewrite_candidates;
    let section = |list| Section { props, list }.view();
    html! {
        <div class="scroll rewrite-candidates">
            if !is_last_side(props) {
                <p class="note">{ "Switch to After to try another rewrite." }</p>
            }
            if let Some(cure) = &candidates.bitcode {
                <p class="note">{ with_code(cure) }</p>
            }
            { for candidates.lists.iter().map(section) }
        </div>
    }
}

impl Section<'_> {
    fn view(&self) -> Html {
        let Self { props, list } = self;
        let caption = match list.rows.is_empty() {
            true => with_code(&sentence(&list.caption)),
            false => (&list.caption).into(),
        };
        html! {
            <section class={&list.class}>
                <h2>{ &list.title }</h2>
                <p class="caption">{ caption }</p>
                { for list.rows.iter().map(|it| self.row(it)) }
                if list.left_out > 0 {
                    { more_rows(list.left_out, &props.search, &props.send) }
                }
            </section>
        }
    }

    fn row(&self, row: &Opportunity) -> Html {
        let (view, function, block) = (&self.props.screen.view, row.function.clone(), row.block);
        let is_current = view.function.as_ref() == Some(&function) && view.block == Some(block);
        let onclick = (self.props.go).on(move |view| view.turn_to_block(&function, block));
        let offer = |offer| self.offer(row, offer);
        let (first, rest) = row.offers.split_at(row.offers.len().min(MOST_OFFERS));
        html! {
            <article aria-current={is_current.to_string()}>
                <button class="head" title={format!("{}\n{}", row.name, row.place)} {onclick}>
                    <b class="name">{ &row.name }</b>
                    <span class="muted name place-name"><bdi>{ &row.place }</bdi></span>
                    <span class="muted">{ &row.amount }</span>
                </button>
                for meter in &row.meters {
                    <div class="caught" title={meter.detail.clone()}>
                        <span class="muted">{ &meter.name }</span>
                        <span class="track" style={bar_style(meter.share)} />
                        <b>{ &meter.figure }</b>
                    </div>
                }
                { for first.iter().map(offer) }
                if !rest.is_empty() {
                    <details>
                        <summary>{ format!("{} more", rest.len()) }</summary>
                        { for rest.iter().map(offer) }
                    </details>
                }
                if row.unrecorded > 0 {
                    <div class="offer muted">
                        <span class="name">{ Target::UNRECORDED }</span>
                        <span>{ grouped(row.unrecorded) }</span>
                    </div>
                }
            </article>
        }
    }

    fn offer(&self, row: &Opportunity, offer: &Offer) -> Html {
        let blocker = offer.blocker.clone().map(|(block, place, instruction)| {
            let function = row.function.clone();
            let onclick = self.props.go.on(move |view| {
                view.turn_to_block(&function, block);
                view.pane = Pane::Ir;
            });
            html! {
                <p class="arm">
                    { place_link(&place, onclick) }
                    <code class="name" title={instruction.clone()}>{ &instruction }</code>
                </p>
            }
        });
        html! {
            <key={offer.rewrite.to_string()}>
                <div class="offer">
                    if let Some(code) = &offer.code {
                        <code class="name" title={code.clone()}>{ code }</code>
                    } else {
                        <span class="name">{ breakable(&offer.name) }</span>
                    }
                    if let Some(count) = offer.count {
                        <span class="muted">{ grouped(count) }</span>
                    }
                    if offer.obstacle.is_none() {
                        { self.button(row, offer) }
                    }
                </div>
                if let Some(obstacle) = &offer.obstacle {
                    <div class="obstacle"><p>{ with_code(obstacle) }</p>{ for blocker }</div>
                }
            </>
        }
    }

    fn button(&self, row: &Opportunity, offer: &Offer) -> Html {
        let (after, adds_blocks) = (self.props.screen.view.after, self.list.adds_blocks);
        let (function, block, rewrite) = (row.function.clone(), row.block, offer.rewrite.clone());
        // The names are those of the side on screen, which a second click may already have left.
        let onclick = self.props.go.on_link(move |link| {
            if link.view.after == after {
                link.view.turn_to_rewrite(&function, block, adds_blocks);
                link.add_rewrite(rewrite);
            }
        });
        let disabled = !is_last_side(self.props);
        let verb = self.list.title.split(' ').next().unwrap_or_default();
        html! {
            <button aria-label={format!("{verb} {}", offer.name)} data-once="" {disabled} {onclick}>{ verb }</button>
        }
    }
}
