//! Starts the browsers' drivers.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use axum::http::Method;
use fantoccini::wd::{Capabilities, WebDriverCompatibleCommand};
use serde_json::{Value, json};
use url::{ParseError, Url};

const DRIVER_STARTS: usize = 5;
/// The address bar's popups would take a third of each start.
const CHROMIUM_FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync \
    --disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup --window-size=1600,1200";

#[derive(Clone, Copy)]
pub enum Browser {
    /// With these flags too.
    Chromium(&'static [&'static str]),
    Firefox,
    /// On a virtual screen, as it has no drag and drop without one.
    FirefoxOnScreen,
    /// On a virtual screen. Its driver allows only private sessions, which store no files.
    WebKit,
}

/// Ends when it is dropped.
pub struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn start(command: &mut Command) -> Process {
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    Process(child.unwrap_or_else(|_| panic!("{command:?} is missing: ./x test installs it")))
}

/// Also gives its name, for `DISPLAY`.
fn start_screen() -> (Process, String) {
    let flags = "-displayfd 1 -nolisten tcp -terminate -screen 0 1600x1100x24";
    let mut screen = start(Command::new("Xvfb").args(flags.split(' ')));
    let number = BufReader::new(screen.0.stdout.as_mut().unwrap())
        .lines()
        .next();
    (screen, format!(":{}", number.unwrap().unwrap()))
}

/// It cannot choose a port, and says nothing once it listens.
fn start_webkit(display: &str) -> (Process, String) {
    let address = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let mut command = Command::new("WebKitWebDriver");
    let mut driver = start(
        command
            .arg(format!("--port={}", address.port()))
            .env("DISPLAY", display),
    );
    while TcpStream::connect(address).is_err() {
        assert!(
            driver.0.try_wait().unwrap().is_none(),
            "WebKit's driver has ended"
        );
        thread::sleep(Duration::from_millis(25));
    }
    (driver, format!("http://{address}"))
}

impl Browser {
    /// The driver with any screen that it needs, and its address.
    pub fn start_driver(self) -> (Vec<Process>, String) {
        let needs_screen = matches!(self, Self::FirefoxOnScreen | Self::WebKit);
        let (screen, display) = needs_screen.then(start_screen).unzip();
        let display = display.unwrap_or_default();
        let (driver, address) = match self {
            Self::WebKit => start_webkit(&display),
            _ => self.start_on_any_port(&display),
        };
        ([driver].into_iter().chain(screen).collect(), address)
    }

    /// Told to choose a port, chromedriver takes one that is free for IPv6 and then needs the same
    /// one for IPv4. It exits if a test's server or a closed connection holds that, and is started
    /// again.
    fn start_on_any_port(self, display: &str) -> (Process, String) {
        let (program, flags, before_port) = match self {
            Self::Chromium(_) => ("chromedriver", "--port=0", "successfully on port "),
            _ => (
                "geckodriver",
                "--port=0 --websocket-port=0 --allow-system-access",
                "Listening on 127.0.0.1:",
            ),
        };
        let mut said = Vec::new();
        for _ in 0..DRIVER_STARTS {
            let mut driver = start(
                Command::new(program)
                    .args(flags.split(' '))
                    .env("DISPLAY", display),
            );
            let lines = BufReader::new(driver.0.stdout.as_mut().unwrap()).lines();
            let port = lines.map_while(Result::ok).find_map(|line| {
                said.push(line.clone());
                Some(line.split_once(before_port)?.1.to_owned())
            });
            match port {
                Some(port) => {
                    let address = format!("http://127.0.0.1:{}", port.trim_end_matches('.'));
                    return (driver, address);
                }
                None => said.push(driver.0.wait().unwrap().to_string()),
            }
        }
        panic!("{program} does not start:\n{}", said.join("\n"));
    }

    /// Without a folder for its `profile`, it gets a fresh one.
    pub fn capabilities(self, downloads: &Path, profile: Option<&Path>) -> Capabilities {
        let capabilities = match self {
            Self::Chromium(more) => {
                let is_root = downloads.metadata().unwrap().uid() == 0;
                let profile = profile.map(|it| format!("--user-data-dir={}", it.display()));
                let flags = CHROMIUM_FLAGS.split(' ').chain(more.iter().copied());
                let flags = flags.chain(profile.as_deref());
                json!({"goog:chromeOptions": {
                    "args": Vec::from_iter(flags.chain(is_root.then_some("--no-sandbox"))),
                    "prefs": {
                        "download.default_directory": downloads,
                        "profile.default_content_setting_values.automatic_downloads": 1,
                    },
                }})
            }
            Self::WebKit => json!({}),
            Self::Firefox | Self::FirefoxOnScreen => {
                let mut flags = vec!["--width=1600", "--height=1100"];
                flags.extend(matches!(self, Self::Firefox).then_some("-headless"));
                flags.extend(
                    profile
                        .iter()
                        .flat_map(|it| ["-profile", it.to_str().unwrap()]),
                );
                let mut options = json!({
                    "args": flags,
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

/// A command that only one browser's driver has: its path, and its parameters.
#[derive(Debug)]
pub struct Extension(pub &'static str, pub Value);

impl WebDriverCompatibleCommand for Extension {
    fn endpoint(&self, driver: &Url, session: Option<&str>) -> Result<Url, ParseError> {
        driver.join(&format!("session/{}/{}", session.unwrap(), self.0))
    }

    fn method_and_body(&self, _: &Url) -> (Method, Option<String>) {
        (Method::POST, Some(self.1.to_string()))
    }
}
