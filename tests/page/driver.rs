//! Starts the browsers' drivers.

use std::env;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use axum::http::Method;
use fantoccini::wd::{Capabilities, WebDriverCompatibleCommand};
use serde_json::{Value, json};
use url::{ParseError, Url};

const DRIVER_STARTS: usize = 5;
const CHROMIUM_FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync \
    --window-size=1600,1100";

#[derive(Clone, Copy)]
pub enum Browser {
    /// With these flags too.
    Chromium(&'static [&'static str]),
    Firefox,
}

impl Browser {
    /// Told to choose a port, chromedriver takes one that is free for IPv6 and then needs the same
    /// one for IPv4. It exits if a test's server or a closed connection holds that, and is started
    /// again.
    pub fn start_driver(self) -> (Child, String) {
        let (program, flags, before_port) = match self {
            Self::Chromium(_) => ("chromedriver", "--port=0", "successfully on port "),
            Self::Firefox => (
                "geckodriver",
                "--port=0 --websocket-port=0",
                "Listening on 127.0.0.1:",
            ),
        };
        let mut said = Vec::new();
        for _ in 0..DRIVER_STARTS {
            let mut driver = Command::new(program)
                .args(flags.split(' '))
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap_or_else(|_| panic!("{program} is missing: ./x test installs it"));
            let lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines();
            let port = lines.map_while(Result::ok).find_map(|line| {
                said.push(line.clone());
                Some(line.split_once(before_port)?.1.to_owned())
            });
            match port {
                Some(port) => {
                    let address = format!("http://127.0.0.1:{}", port.trim_end_matches('.'));
                    return (driver, address);
                }
                None => said.push(driver.wait().unwrap().to_string()),
            }
        }
        panic!("{program} does not start:\n{}", said.join("\n"));
    }

    pub fn capabilities(self, downloads: &Path) -> Capabilities {
        let capabilities = match self {
            Self::Chromium(more) => {
                let is_root = downloads.metadata().unwrap().uid() == 0;
                let flags = CHROMIUM_FLAGS.split(' ').chain(more.iter().copied());
                json!({"goog:chromeOptions": {
                    "args": Vec::from_iter(flags.chain(is_root.then_some("--no-sandbox"))),
                    "prefs": {
                        "download.default_directory": downloads,
                        "profile.default_content_setting_values.automatic_downloads": 1,
                    },
                }})
            }
            Self::Firefox => {
                let mut options = json!({
                    "args": ["-headless", "--width=1600", "--height=1100"],
                    "prefs": {
                        "browser.download.dir": downloads,
                        "browser.download.folderList": 2,
                        "browser.download.alwaysOpenPanel": false,
                    },
                });
                // Debian's `firefox` is a script, which geckodriver does not take.
                let folders = env::var_os("PATH").unwrap_or_default();
                let mut paths = env::split_paths(&folders).map(|it| it.join("firefox-esr"));
                if let Some(binary) = paths.find_map(|it| it.canonicalize().ok()) {
                    options["binary"] = json!(binary);
                }
                json!({"moz:firefoxOptions": options})
            }
        };
        serde_json::from_value(capabilities).unwrap()
    }
}

/// A command of Chromium's own protocol, with its parameters.
#[derive(Debug)]
pub struct DevTools(pub &'static str, pub Value);

impl WebDriverCompatibleCommand for DevTools {
    fn endpoint(&self, driver: &Url, session: Option<&str>) -> Result<Url, ParseError> {
        driver.join(&format!("session/{}/goog/cdp/execute", session.unwrap()))
    }

    fn method_and_body(&self, _: &Url) -> (Method, Option<String>) {
        let body = json!({"cmd": self.0, "params": self.1});
        (Method::POST, Some(body.to_string()))
    }
}
