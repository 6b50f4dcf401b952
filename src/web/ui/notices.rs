//! What the page has to tell or ask the user about their files.

use std::collections::BTreeSet;

use yew::prelude::*;

use super::Props;
use super::widgets::{sentence, with_code};
use crate::draw::number::plural;
use crate::web::app::Message;
use crate::web::hosted::Remote;
use crate::web::library::{Notice, Progress};
use crate::workspace::page::Admission;

pub fn notices(
    Props {
        notices,
        undecided,
        foreign,
        send,
        ..
    }: &Props,
) -> Html {
    let notice = |notice: &Notice| match notice {
        Notice::Error(text) => html! { <p role="alert" class="error">{ with_code(text) }</p> },
        Notice::Remark(text) => html! { <p role="status">{ with_code(&sentence(text)) }</p> },
    };
    html! {
        <div class="notices">
            if !notices.is_empty() {
                <div class="notice">
                    <div>{ for notices.iter().map(notice) }</div>
                    <button onclick={send.reform(|_| Message::Dismiss)}>{ "Dismiss" }</button>
                </div>
            }
            if let [first, others @ ..] = &undecided[..] {
                { question(first, others.len(), send) }
            }
            if !foreign.is_empty() {
                { consent(foreign, send) }
            }
        </div>
    }
}

fn question(name: &str, others: usize, send: &Callback<Message>) -> Html {
    let all = |one: &'static str, all: &'static str| if others == 0 { one } else { all };
    let answers = [
        (Some(Admission::Replace), "Replace the open one"),
        (Some(Admission::Sum), all("Add them up", "Add them all up")),
        (Some(Admission::After), "Compare: this is after"),
        (Some(Admission::Before), "Compare: this is before"),
        (None, all("Leave it out", "Leave them out")),
    ];
    let answer = |(admission, text): (Option<Admission>, &str)| {
        html! {
            <button onclick={send.reform(move |_| Message::Decide(admission))}>{ text }</button>
        }
    };
    html! {
        <div class="notice question" role="alertdialog" aria-label="Second profile">
            <p>
                <b>{ name }</b>
                { " is a second profile." }
                if others > 0 {
                    { format!(" {others} more are waiting.") }
                }
            </p>
            { for answers.map(answer) }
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
