//! Serves the page and the user's files to one browser on this machine.
//!
//! Any site that the user visits can send requests here, and so can the machine's other users. None of them
//! knows the secret that every path starts with. No path is ever looked up on the disk.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderName, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::{runtime, task};

use super::files::ServedFiles;
use crate::cli::messages::report;
use crate::cli::page::{INDEX, Page, media_type};

pub(super) const BUNDLE: &str = "files.irheat";
const STAMP: &str = "stamp";

pub(super) struct Server {
    /// With its port.
    host: String,
    /// The secret, between slashes.
    root: String,
    page: Page,
    files: ServedFiles,
    /// The address that the page's links are to begin with.
    home: Option<String>,
}

impl Server {
    pub fn new(
        listener: &TcpListener,
        page: Page,
        files: ServedFiles,
        home: Option<String>,
    ) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(io::Error::other)?;
        let root = format!("/{:032x}/", u128::from_le_bytes(secret));
        Ok(Self {
            host: listener.local_addr()?.to_string(),
            root,
            page,
            files,
            home,
        })
    }

    pub fn address(&self) -> String {
        format!("http://{}{}", self.host, self.root)
    }

    pub fn serve(self, listener: TcpListener) -> io::Result<()> {
        let handle = |State(server): State<Arc<Self>>, request: Request| async {
            let (head, _) = request.into_parts();
            let answer = task::spawn_blocking(move || server.answer(&head)).await;
            let headers = [
                (header::CACHE_CONTROL, "no-store"),
                (header::REFERRER_POLICY, "no-referrer"),
                (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            ];
            (
                headers,
                answer.unwrap_or(Err(StatusCode::INTERNAL_SERVER_ERROR)),
            )
        };
        let router = Router::new().fallback(handle).with_state(Arc::new(self));
        listener.set_nonblocking(true)?;
        let serve =
            async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await };
        runtime::Builder::new_current_thread()
            .enable_all()
            .build()?
            .block_on(serve)
    }

    fn answer(&self, request: &Parts) -> Result<Response, StatusCode> {
        let values = |name: HeaderName| Vec::from_iter(request.headers.get_all(name));
        let origin = format!("http://{}", self.host);
        // A site can point its own name at this machine, but its requests still have that name.
        if values(header::HOST) != [&self.host]
            || values(header::ORIGIN).iter().any(|&it| *it != origin)
        {
            return Err(StatusCode::FORBIDDEN);
        }
        let path = request
            .uri
            .path()
            .strip_prefix(&self.root)
            .ok_or(StatusCode::NOT_FOUND)?;
        if !matches!(request.method, Method::GET | Method::HEAD) {
            return Err(StatusCode::METHOD_NOT_ALLOWED);
        }
        let path = if path.is_empty() { INDEX } else { path };
        let content = match path {
            INDEX => {
                let stamp = format!("{STAMP}?{}", self.files.stamp());
                self.page
                    .index(&[(STAMP, Some(&stamp)), ("home", self.home.as_deref())])
                    .into()
            }
            STAMP => self.files.stamp().to_string().into(),
            BUNDLE => self.files.bundle().map_err(|failure| {
                report("error", &failure.to_string());
                StatusCode::SERVICE_UNAVAILABLE
            })?,
            _ => self
                .page
                .file(path)
                .ok_or(StatusCode::NOT_FOUND)?
                .to_vec()
                .into(),
        };
        Ok(([(header::CONTENT_TYPE, media_type(path))], content).into_response())
    }
}
