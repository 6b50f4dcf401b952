//! Draws the state, hands it the page's events, and performs its effects.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::AbortController;
use yew::html::Scope;
use yew::prelude::*;

use super::address::{self, Address};
use super::browser::{self, describe};
use super::engine::Engine;
use super::screen::{Go, Lookout};
use super::tabs::Tabs;
use super::ui::Shell;
use super::watch::watch;
use super::{export, hosted, intake, site, storage};
use crate::state::{Arrival, Effect, Fetch, Host, Message, SetId, State, StorageTask};

const VIEW_SETTLING_MS: u32 = 300;

pub struct App {
    state: State,
    engine: Option<Engine>,
    address: Address,
    tabs: Tabs,
    download: Option<AbortController>,
    view_save: Option<Timeout>,
    lookout: Lookout,
    send: Callback<Message>,
    go: Go,
    _listeners: [EventListener; 3],
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let send = context.link().callback(|message| message);
        watch(send.reform(|()| Message::FilesChanged));
        let mut app = Self {
            state: State::new(Host {
                home: site::home(),
                is_exported: site::is_exported(),
                fresh_set: SetId::fresh,
                remotes: hosted::remotes,
            }),
            engine: None,
            address: Address::default(),
            tabs: Tabs::new(send.reform(Message::News)),
            download: None,
            view_save: None,
            lookout: Lookout::new(send.reform(|()| Message::Looked)),
            go: Go(send.reform(Message::Edit)),
            _listeners: listeners(context),
            send,
        };
        Component::update(&mut app, context, address::read());
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        if let Message::AddressChanged(_, set) = message {
            self.address.follow(set);
        }
        if let (Message::Copied(original, Some(copy)), Some(engine)) = (&message, &self.engine) {
            engine.replace(original, copy);
        }
        let changes_screen = !matches!(message, Message::Looked);
        self.state.framing = self.lookout.framing();
        for effect in self.state.update(message) {
            if let Err(error) = self.perform(effect, context.link()) {
                self.send.emit(Message::Fail(describe(&error)));
            }
        }
        changes_screen
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let state = &self.state;
        html! {
            <Shell
                screen={state.screen.clone()}
                link={&state.link}
                search={state.search.clone()}
                progress={state.progress()}
                notices={state.notices.clone()}
                question={state.question().cloned()}
                foreign={state.foreign()}
                stored={state.stored().clone()}
                offer={state.offer.clone()}
                is_busy={state.is_busy()}
                lookout={self.lookout.clone()}
                send={&self.send}
                go={&self.go}
            />
        }
    }
}

impl App {
    fn perform(&mut self, effect: Effect, scope: &Scope<Self>) -> Result<(), JsValue> {
        match effect {
            Effect::StartWorker => {
                self.engine = None;
                self.engine = Some(Engine::start(self.send.reform(Message::Reply))?);
            }
            Effect::StopWorker => self.engine = None,
            Effect::Send(request) => self.engine.as_ref().map_or(Ok(()), |it| it.send(request))?,
            Effect::Navigate(old, new, set) => self.address.write(&old, &new, set),
            Effect::CorrectAddress(link, set) => self.address.correct(link.as_deref(), set),
            Effect::SetTitle(title) => document().set_title(&title),
            Effect::Fetch(source, what) => {
                let arrival = fetch(what, self.download.insert(AbortController::new()?).clone());
                scope.send_future(async { Message::Arrived(source, arrival.await) });
            }
            Effect::AbortFetch => self.download.take().iter().for_each(AbortController::abort),
            Effect::Copy(file) => scope.send_future(async {
                let copy = intake::copy(file.blob()).await;
                Message::Copied(file, copy.ok().map(Into::into))
            }),
            Effect::Store(set, task) => {
                self.view_save
                    .take_if(|_| matches!(task, StorageTask::Save(..)));
                scope.send_future(async move { Message::Kept(set, storage::perform(task).await) });
            }
            Effect::StoreView(set, fragment) => {
                // The address has the view too, so a failure loses little.
                let save = async move { drop(storage::save_view(set, fragment).await) };
                self.view_save = Some(Timeout::new(VIEW_SETTLING_MS, || spawn_local(save)));
            }
            Effect::Tell(news) => self.tabs.tell(news),
            Effect::Save(name, bytes) => browser::save(&name, bytes.blob())?,
            Effect::SaveBundle { bundle, is_in_page } => {
                let stem = export::stem(&self.state.screen);
                scope.send_future_batch(async move {
                    let saved = export::save_bundle(&stem, bundle.blob(), is_in_page).await;
                    saved.err().map(|error| Message::Fail(describe(&error)))
                });
            }
        }
        Ok(())
    }
}

async fn fetch(what: Fetch, download: AbortController) -> Result<Arrival, String> {
    let files = match what {
        Fetch::Example(name) => intake::example(&name).await.map_err(|it| describe(&it)),
        Fetch::Hosted(remotes) => hosted::fetch(remotes, download.signal()).await,
        Fetch::OwnBundle => intake::own_bundle().await.map_err(|it| describe(&it)),
        Fetch::Stored { wanted, with_view } => {
            // A browser that has no storage has nothing to bring back.
            let (mut collection, shelf) = storage::load(wanted).await.unwrap_or_default();
            if !with_view {
                collection.fragment.clear();
            }
            return Ok(Arrival::Stored(collection, shelf));
        }
    };
    files.map(Arrival::Files)
}

/// A drop anywhere in the window counts, or the browser would leave the page for the file.
fn listeners(context: &Context<App>) -> [EventListener; 3] {
    let active = EventListenerOptions::enable_prevent_default();
    let (on_drop, on_address) = (context.link().clone(), context.link().clone());
    [
        EventListener::new_with_options(&window(), "dragover", active, Event::prevent_default),
        EventListener::new_with_options(&window(), "drop", active, move |event| {
            let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
            if let Some(transfer) = transfer.filter(intake::holds_files) {
                event.prevent_default();
                let files = intake::dropped(&transfer);
                on_drop.send_message(Message::Dropped);
                on_drop.send_future(async {
                    let (files, faults) = files.await;
                    Message::Listed(files, faults)
                });
            }
        }),
        EventListener::new(&window(), "popstate", move |_| {
            on_address.send_message(address::read());
        }),
    ]
}
