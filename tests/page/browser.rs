//! A browser on the site, behind calls that wait for the page to settle.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use axum::Router;
use fantoccini::actions::{InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction};
use fantoccini::elements::Element;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tower_http::services::ServeDir;

const SUB_PATH: &str = "/some/folder";
const PATIENCE: Duration = Duration::from_secs(30);
const FLAGS: &str = "--headless --no-sandbox --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync \
    --window-size=1600,1100";

/// Several browsers at once would starve each other on a small machine.
static TURN: Mutex<()> = Mutex::new(());

pub struct Page {
    runtime: Runtime,
    client: Client,
    driver: Child,
    /// Holds the files to open, and the downloads.
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

/// Serves the site for as long as the runtime lives, and gives its address.
async fn serve() -> String {
    let dist = Path::new(env!("CARGO_MANIFEST_DIR")).join("dist");
    assert!(dist.exists(), "dist/ is missing: ./x build makes it");
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("http://{}{SUB_PATH}/", listener.local_addr().unwrap());
    let site = Router::new().nest_service(SUB_PATH, ServeDir::new(dist));
    tokio::spawn(axum::serve(listener, site).into_future());
    address
}

fn start_driver() -> (Child, String) {
    let mut command = Command::new("chromedriver");
    command
        .arg("--port=0")
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut driver = command
        .spawn()
        .expect("chromedriver is missing: ./x test installs it");
    let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines();
    let port =
        lines.find_map(|line| Some(line.ok()?.split_once("successfully on port ")?.1.to_owned()));
    (
        driver,
        format!("http://127.0.0.1:{}", port.unwrap().trim_end_matches('.')),
    )
}

impl Page {
    pub fn open(fragment: &str) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let ((driver, address), folder) = (start_driver(), TempDir::new().unwrap());
        let runtime = Runtime::new().unwrap();
        let options = json!({
            "args": Vec::from_iter(FLAGS.split(' ')),
            "prefs": {
                "download.default_directory": folder.path(),
                "profile.default_content_setting_values.automatic_downloads": 1,
            },
        });
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(
            [("goog:chromeOptions".to_owned(), options)]
                .into_iter()
                .collect(),
        );
        let client = runtime.block_on(builder.connect(&address)).unwrap();
        let url = format!("{}#{fragment}", runtime.block_on(serve()));
        let page = Self {
            runtime,
            client,
            driver,
            folder,
            _turn: turn,
        };
        page.runtime.block_on(page.client.goto(&url)).unwrap();
        page.script(
            "window.faults = [];
             for (const kind of ['error', 'unhandledrejection', 'securitypolicyviolation'])
               addEventListener(kind, e => faults.push(e.message ?? e.blockedURI ?? `${e.reason}`))",
        );
        page.element(
            if fragment.is_empty() {
                ".welcome"
            } else {
                ".bench"
            },
            "",
        );
        page.settle();
        page
    }

    pub fn script(&self, source: &str) -> Value {
        self.runtime
            .block_on(self.client.execute(source, Vec::new()))
            .unwrap()
    }

    fn wait_for<T>(&self, what: &str, attempt: impl Fn() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            match attempt() {
                Some(found) => return found,
                None if start.elapsed() < PATIENCE => thread::sleep(Duration::from_millis(25)),
                None => panic!("no {what} in:\n{}", self.text("body")),
            }
        }
    }

    /// Waits until the worker has answered and its answer is drawn, and checks that nothing threw.
    pub fn settle(&self) {
        let frames =
            "const frame = () => new Promise(requestAnimationFrame); await frame(); await frame();";
        let is_idle = format!("{frames} return !!document.querySelector('[aria-busy=false]')");
        self.wait_for("rest", || self.script(&is_idle).as_bool()?.then_some(()));
        assert_eq!(
            self.script(&format!("{frames} return window.faults ?? []")),
            json!([])
        );
    }

    /// The first that matches the selector and holds the text, once there is one.
    pub fn element(&self, selector: &str, text: &str) -> Element {
        self.wait_for(&format!("{selector} with {text:?}"), || {
            let at = self
                .texts(selector)
                .iter()
                .position(|own| own.contains(text))?;
            let all = self
                .runtime
                .block_on(self.client.find_all(Locator::Css(selector)));
            all.ok()?.into_iter().nth(at)
        })
    }

    fn each(&self, selector: &str, expression: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({})]", json!(selector));
        serde_json::from_value(self.script(&format!("return {all}.map(e => {expression})")))
            .unwrap()
    }

    /// With each run of white space as one space.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        self.each(
            selector,
            r"(e.innerText || e.textContent).replace(/\s+/g, ' ').trim()",
        )
    }

    pub fn text(&self, selector: &str) -> String {
        self.texts(selector).join(" | ")
    }

    pub fn attributes(&self, selector: &str, name: &str) -> Vec<String> {
        self.each(selector, &format!("e.getAttribute('{name}') ?? ''"))
    }

    #[track_caller]
    pub fn expect(&self, selector: &str, part: &str) {
        let text = self.text(selector);
        assert!(text.contains(part), "{selector} lacks {part:?}: {text}");
    }

    pub fn function(&self) -> String {
        self.attributes("[data-function]", "data-function").concat()
    }

    /// `None` if the block is not drawn, or has no count.
    pub fn count(&self, block: usize) -> Option<u64> {
        self.attributes(&format!("[data-block='{block}']"), "data-count")
            .first()?
            .parse()
            .ok()
    }

    pub fn click(&self, selector: &str, text: &str) {
        self.runtime
            .block_on(self.element(selector, text).click())
            .unwrap();
        self.settle();
    }

    pub fn press(&self, selector: &str, keys: &str) {
        self.runtime
            .block_on(self.element(selector, "").send_keys(keys))
            .unwrap();
        self.settle();
    }

    pub fn select(&self, label: &str, option: &str) {
        self.click(&format!("select[aria-label='{label}'] option"), option);
    }

    /// Presses at each `from` and releases at its `to`, in pixels from the element's top left.
    pub fn strokes(&self, selector: &str, strokes: &[[[f64; 2]; 2]]) {
        let (left, top, ..) = self
            .runtime
            .block_on(self.element(selector, "").rectangle())
            .unwrap();
        let to = |[x, y]: [f64; 2]| PointerAction::MoveTo {
            duration: None,
            x: left + x,
            y: top + y,
        };
        let button = MOUSE_BUTTON_LEFT;
        let steps = strokes.iter().flat_map(|&[start, end]| {
            [
                to(start),
                PointerAction::Down { button },
                to(end),
                PointerAction::Up { button },
            ]
        });
        let actions = steps.fold(MouseActions::new("mouse".to_owned()), InputSource::then);
        self.runtime
            .block_on(self.client.perform_actions(actions))
            .unwrap();
        self.settle();
    }

    pub fn back(&self) {
        self.runtime.block_on(self.client.back()).unwrap();
        self.settle();
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Saves each text under its name, and picks them all.
    pub fn choose(&self, files: &[(&str, &str)]) {
        let paths = files
            .iter()
            .map(|(name, text)| self.write(name, text).display().to_string());
        self.press("input[type=file]", &Vec::from_iter(paths).join("\n"));
    }

    pub fn download(&self, item: &str, name: &str) -> String {
        self.click("header button", "Download");
        self.click("#downloads button", item);
        self.wait_for(name, || {
            fs::read_to_string(self.folder.path().join(name))
                .ok()
                .filter(|text| !text.is_empty())
        })
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.client.clone().close());
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
