//! Fetches the files that an address names.

use gloo::utils::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortSignal, Blob, ReferrerPolicy, RequestCache, RequestCredentials, RequestInit, RequestMode,
    Response, Url,
};

use super::browser::describe;
use crate::share::Hosted;
use crate::state::{Incoming, Origin, Remote};
use crate::view::Admission;

const OTHERWISE: &str = "download it and drop it here";

pub fn remotes(hosted: &Hosted) -> Result<Vec<Remote>, String> {
    let mut remotes: Vec<Remote> = Vec::new();
    for text in hosted.ir.iter().chain(&hosted.profiles) {
        let mut remote = Remote::new(text)?;
        // Given twice, a profile would be summed with itself.
        if remotes.iter().any(|old| old.url == remote.url) {
            continue;
        }
        // A file would replace an earlier one of its name.
        if remotes.iter().any(|old| old.name == remote.name) {
            remote.name = format!("{}/{}", remotes.len() + 1, remote.name);
        }
        remotes.push(remote);
    }
    Ok(remotes)
}

impl Remote {
    fn new(text: &str) -> Result<Self, String> {
        let location = window().location();
        let here = location.href().ok();
        let url = here.and_then(|here| Url::new_with_base(text, &here).ok());
        let url =
            url.filter(|url| !text.is_empty() && ["http:", "https:"].contains(&&*url.protocol()));
        let url = url.ok_or_else(|| {
            format!("`{text}` is not an http or https address, so it is not fetched.")
        })?;
        if !url.username().is_empty() || !url.password().is_empty() {
            return Err(format!(
                "An address on {} holds a login, and irheat sends none: {OTHERWISE}.",
                url.host()
            ));
        }
        let path = url.pathname();
        let name = path.rsplit('/').find(|it| !it.is_empty()).unwrap_or("file");
        Ok(Self {
            url: url.href(),
            origin: Some(url.origin()).filter(|origin| location.origin().as_ref() != Ok(origin)),
            name: js_sys::decode_uri_component(name).map_or(name.to_owned(), String::from),
        })
    }

    async fn read(&self, response: JsFuture) -> Result<Blob, String> {
        let response: Response = response.await.map_err(|_| self.silence())?.unchecked_into();
        match response.status() {
            200..300 => {
                let body = async { response.blob()?.await };
                let body = body.await.map_err(|error| {
                    let why = describe(&error);
                    format!("the download broke off ({why}); reload to try again")
                });
                Ok(body?.unchecked_into())
            }
            status @ (401 | 403) => Err(format!(
                "the server wants a login ({status}), and irheat sends none; {OTHERWISE}"
            )),
            status @ (404 | 410) => Err(format!(
                "the server has no such file ({status}). Check the address; a CI artifact may have \
                 expired, or be private"
            )),
            status => Err(format!(
                "the server answered {status}; try again later, or {OTHERWISE}"
            )),
        }
    }

    /// A browser does not tell a page why a request failed.
    fn silence(&self) -> String {
        let is_secure = window().location().protocol().as_deref() == Ok("https:");
        match &self.origin {
            None => {
                format!("the server is out of reach, or sent us on to another site; {OTHERWISE}")
            }
            Some(origin) if is_secure && origin.starts_with("http:") => {
                format!("an https page may not read from http; use https, or {OTHERWISE}")
            }
            Some(_) => format!(
                "the server is out of reach, or does not let other sites read it (CORS). Have it \
                 send `Access-Control-Allow-Origin: *`, or {OTHERWISE}"
            ),
        }
    }
}

/// All of them or none, as counts that lack one profile of several would look right.
pub async fn fetch(remotes: Vec<Remote>, signal: AbortSignal) -> Result<Vec<Incoming>, String> {
    let request = |remote: &Remote| {
        let options = RequestInit::new();
        options.set_credentials(RequestCredentials::Omit);
        options.set_referrer_policy(ReferrerPolicy::NoReferrer);
        // A CI job may have written the file anew.
        options.set_cache(RequestCache::NoCache);
        options.set_signal(Some(&signal));
        // A redirect must not lead to a site that the user was not asked about.
        if remote.origin.is_none() {
            options.set_mode(RequestMode::SameOrigin);
        }
        JsFuture::from(window().fetch_with_str_and_init(&remote.url, &options))
    };
    let responses: Vec<_> = remotes.iter().map(request).collect();
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    for (remote, response) in remotes.into_iter().zip(responses) {
        match remote.read(response).await {
            Ok(blob) => files.push(Incoming {
                admission: Admission::Named,
                ..Incoming::new(remote.name, blob, Origin::Hosted)
            }),
            Err(why) => failures.push(format!("Cannot fetch {}: {why}.", remote.url)),
        }
    }
    match failures.is_empty() {
        true => Ok(files),
        false => Err(failures.join("\n")),
    }
}
