//! What the page has to tell or ask the user about their files.

use std::collections::BTreeSet;

use super::prelude::*;
use crate::state::{Notice, Progress, Remedy, Remote};
use crate::view::{Answer, Question};

pub fn notices(props: &Props) -> Html {
    let (notices, send) = (&props.notices, &props.send);
    let notice = |notice: &Notice| match notice {
        Notice::Error(text) => html! { <p role="alert" class="error">{ with_code(text) }</p> },
        Notice::Note(text) | Notice::Offer(text, _) => {
            html! { <p role="status">{ with_code(&sentence(text)) }</p> }
        }
    };
    let remedies = BTreeSet::from_iter(notices.iter().flat_map(Notice::remedies));
    let remedy = |&remedy: &Remedy| {
        let (text, title) = match remedy {
            Remedy::Undo => ("Undo", "Go back to the files as they were"),
            Remedy::KeepBoth => (
                "Keep both",
                "Open what was replaced too, under another name",
            ),
            Remedy::Reload => ("Load the new files", "Open them, and stay on this view"),
            Remedy::Keep => ("Keep them again", "Store the open files in this browser"),
            Remedy::Insist => (
                "Add anyway",
                "What was left out is a separate run, or is to be compared",
            ),
        };
        html! { <button key={text} {title} data-once="" onclick={send.reform(move |_| Message::Remedy(remedy))}>{ text }</button> }
    };
    html! {
        <div class="notices">
            if !notices.is_empty() {
                <div class="notice">
                    <div>{ for notices.iter().map(notice) }</div>
                    { for remedies.into_iter().map(remedy) }
                    <button data-once="" onclick={send.reform(|_| Message::Dismiss)}>{ "Dismiss" }</button>
                </div>
            }
            if let Some(question) = &props.question {
                { ask(question, send) }
            }
            if !props.foreign.is_empty() {
                { consent(&props.foreign, send) }
            }
        </div>
    }
}

fn ask(question: &Question, send: &Callback<Message>) -> Html {
    let others = &question.others;
    let skip = match others.is_empty() && question.held.is_empty() {
        true => "Leave it out",
        false => "Leave them out",
    };
    let all = |one: &'static str, all: &'static str| if others.is_empty() { one } else { all };
    let answers = [
        Some((Answer::Replace, "Replace the open one")),
        Some((Answer::Sum, all("Add them up", "Add them all up"))),
        Some((Answer::After, "Compare: this is after")),
        Some((Answer::Before, "Compare: this is before")),
        (question.has_baseline).then_some((Answer::JoinBaseline, "Add to the baseline")),
        Some((Answer::Skip, skip)),
    ];
    let answer = |(answer, text): (Answer, &str)| {
        html! { <button data-once="" onclick={send.reform(move |_| Message::Answer(answer))}>{ text }</button> }
    };
    html! {
        <div class="notice question" role="alertdialog" aria-label="Second profile">
            <div>
                <p>
                    <b>{ &question.subject }</b>
                    { " is a second profile." }
                    if !others.is_empty() {
                        { format!(" Also waiting: {}.", others.join(", ")) }
                    }
                </p>
                if let Some(refusal) = &question.refusal {
                    <p role="alert" class="error">{ with_code(refusal) }</p>
                }
                { for question.notes.iter().map(|it| html! { <p class="muted">{ sentence(it) }</p> }) }
            </div>
            { for answers.into_iter().flatten().map(answer) }
        </div>
    }
}

fn consent(files: &[Remote], send: &Callback<Message>) -> Html {
    let origins: BTreeSet<&str> = files.iter().filter_map(|it| it.origin.as_deref()).collect();
    html! {
        <div class="notice question" role="alertdialog" aria-label="Files on another site">
            <div>
                <p>
                    { format!("This link asks to fetch {} from ", plural(files.len(), "file")) }
                    <b>{ Vec::from_iter(origins).join(", ") }</b>
                    { ". The server will see your request, but no cookie or login." }
                </p>
                { for files.iter().map(|file| html! { <p class="muted">{ &file.url }</p> }) }
            </div>
            <button class="primary" onclick={send.reform(|_| Message::Allow(true))}>{ "Fetch" }</button>
            <button onclick={send.reform(|_| Message::Allow(false))}>{ "Don’t" }</button>
        </div>
    }
}

pub fn progress(progress: &Progress, send: &Callback<Message>) -> Html {
    html! {
        <div class="progress" role="status">
            <span class="name">{ &progress.task }</span>
            <progress value={progress.share.map(|share| share.to_string())} aria-label={progress.task.clone()} />
            <button onclick={send.reform(|_| Message::Cancel)}>{ "Cancel" }</button>
        </div>
    }
}
