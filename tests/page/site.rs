//! A file server on the loopback address.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::Request;
use axum::http::HeaderValue;
use axum::middleware::{Next, from_fn};
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tower_http::services::ServeDir;

const SUB_PATH: &str = "/some/folder";

/// Serves a copy of `dist/`. Files under `open/` may be read by other sites.
pub struct Site {
    pub url: String,
    /// Each request's path, and then any cookie or referrer that came with it.
    pub requests: Arc<Mutex<Vec<String>>>,
    server: Option<Runtime>,
    folder: TempDir,
}

impl Site {
    pub fn new() -> Self {
        let (dist, folder) = (
            Path::new(env!("CARGO_MANIFEST_DIR")).join("dist/."),
            TempDir::new().unwrap(),
        );
        let copy = Command::new("cp")
            .arg("-R")
            .args([&dist, folder.path()])
            .status();
        assert!(
            copy.unwrap().success(),
            "dist/ is missing: ./x build makes it"
        );
        let (server, requests) = (Runtime::new().unwrap(), Arc::new(Mutex::new(Vec::new())));
        let log = Arc::clone(&requests);
        let watch = move |request: Request, next: Next| {
            let path = request.uri().path().to_owned();
            let extras = ["cookie", "referer"]
                .into_iter()
                .filter(|it| request.headers().contains_key(*it));
            log.lock()
                .unwrap()
                .push(extras.fold(path.clone(), |line, extra| line + " " + extra));
            async move {
                let mut response = next.run(request).await;
                // Only a service worker may stand in for a server that has stopped.
                response
                    .headers_mut()
                    .insert("cache-control", HeaderValue::from_static("no-store"));
                if path.contains("/open/") {
                    response
                        .headers_mut()
                        .insert("access-control-allow-origin", HeaderValue::from_static("*"));
                }
                response
            }
        };
        let files = Router::new().nest_service(SUB_PATH, ServeDir::new(&folder));
        let listener = server.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}{SUB_PATH}/", listener.local_addr().unwrap());
        server.spawn(axum::serve(listener, files.layer(from_fn(watch))).into_future());
        Self {
            url,
            requests,
            server: Some(server),
            folder,
        }
    }

    pub fn stop(&mut self) {
        self.server = None;
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Gives the file's address.
    pub fn publish(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        format!("{}{name}", self.url)
    }
}
