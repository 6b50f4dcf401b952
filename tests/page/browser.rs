//! A browser on the site, behind calls that wait for the page to settle.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use fantoccini::actions::{
    InputSource, KeyAction, KeyActions, MOUSE_BUTTON_LEFT, MouseActions, PointerAction,
};
use fantoccini::elements::Element;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::driver::{Browser, Extension, Process};
use crate::site::Site;

const PATIENCE: Duration = Duration::from_secs(120);

/// Drags the folder at `path` over the tab, from the browser's own window.
const DRAG_IN_FIREFOX: &str = "
    const folder = Cc['@mozilla.org/file/local;1'].createInstance(Ci.nsIFile);
    folder.initWithPath(path);
    const service = Cc['@mozilla.org/widget/dragservice;1'].getService(Ci.nsIDragService);
    service.startDragSessionForTests(window, service.DRAGDROP_ACTION_COPY);
    const [session, data] = [service.getCurrentSession(window), new DataTransfer()];
    data.mozSetDataAt('application/x-moz-file', folder, 0);
    session.dataTransfer = data;
    const tab = gBrowser.selectedBrowser, {x, y} = tab.getBoundingClientRect();
    for (const kind of ['dragenter', 'dragover', 'dragover', 'drop']) {
      session.canDrop = true;
      const event = document.createEvent('DragEvent');
      event.initDragEvent(kind, true, true, window, 0, mozInnerScreenX + x + 300, mozInnerScreenY + y + 300,
                          x + 300, y + 300, false, false, false, false, 0, null, data);
      windowUtils.dispatchDOMEventViaPresShellForTesting(tab, event);
      await new Promise(resolve => setTimeout(resolve, 200));
    }
    session.endDragSession(true, 0);";

/// Several browsers at once would starve each other on a small machine.
static TURN: Mutex<()> = Mutex::new(());

pub struct Page {
    runtime: Runtime,
    client: Client,
    browser: Browser,
    _processes: Vec<Process>,
    /// Holds the files to open, and the downloads.
    folder: TempDir,
    /// The server, if the page has one of its own.
    _site: Option<Site>,
    _turn: MutexGuard<'static, ()>,
}

impl Page {
    pub fn open(fragment: &str) -> Self {
        let site = Site::new();
        let mut page = Self::at(&format!("{}#{fragment}", site.url));
        page._site = Some(site);
        page
    }

    pub fn at(url: &str) -> Self {
        Self::with(Browser::Chromium(&[]), url)
    }

    /// With a fresh profile. There can be one at a time.
    pub fn with(browser: Browser, url: &str) -> Self {
        Self::with_profile(browser, url, None)
    }

    pub fn with_profile(browser: Browser, url: &str, profile: Option<&Path>) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let ((processes, address), folder) = (browser.start_driver(), TempDir::new().unwrap());
        let runtime = Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(browser.capabilities(folder.path(), profile));
        let client = runtime.block_on(builder.connect(&address)).unwrap();
        let page = Self {
            runtime,
            client,
            browser,
            _processes: processes,
            folder,
            _site: None,
            _turn: turn,
        };
        page.go(url);
        page
    }

    pub fn go(&self, url: &str) {
        self.runtime.block_on(self.client.goto(url)).unwrap();
        self.watch();
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
        self.watch();
    }

    /// Does something in a new tab, and comes back.
    pub fn in_new_tab(&self, url: &str, work: impl FnOnce()) {
        let first = self.runtime.block_on(self.client.window()).unwrap();
        let tab = self.runtime.block_on(self.client.new_window(true)).unwrap();
        self.runtime
            .block_on(self.client.switch_to_window(tab.handle))
            .unwrap();
        self.go(url);
        work();
        self.runtime
            .block_on(self.client.switch_to_window(first))
            .unwrap();
    }

    /// Goes to a page that holds an iframe, and into that.
    pub fn enter_frame(&self, url: &str) {
        self.runtime.block_on(self.client.goto(url)).unwrap();
        self.runtime
            .block_on(self.element("iframe", "").enter_frame())
            .unwrap();
        self.watch();
    }

    fn watch(&self) {
        self.script(
            "window.faults = [];
             for (const kind of ['error', 'unhandledrejection', 'securitypolicyviolation'])
               addEventListener(kind, e => faults.push(e.message ?? e.blockedURI ?? `${e.reason}`))",
        );
        self.settle();
    }

    /// It may use `await`.
    pub fn script(&self, source: &str) -> Value {
        let source = format!("return (async () => {{ {source} }})()");
        self.runtime
            .block_on(self.client.execute(&source, Vec::new()))
            .unwrap()
    }

    /// In Chromium alone.
    pub fn dev_tools(&self, command: &'static str, parameters: Value) -> Value {
        self.extension(
            "goog/cdp/execute",
            json!({"cmd": command, "params": parameters}),
        )
    }

    fn extension(&self, path: &'static str, parameters: Value) -> Value {
        let command = self.client.issue_cmd(Extension(path, parameters));
        self.runtime.block_on(command).unwrap()
    }

    /// Sends keys to whatever has the focus.
    pub fn key(&self, value: impl Into<char>) {
        let value = value.into();
        let keys = KeyActions::new("keys".to_owned());
        let keys = keys
            .then(KeyAction::Down { value })
            .then(KeyAction::Up { value });
        self.runtime
            .block_on(self.client.perform_actions(keys))
            .unwrap();
    }

    pub fn wait_for<T>(&self, what: &str, attempt: impl Fn() -> Option<T>) -> T {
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

    /// As from a file manager, which Chromium treats otherwise than a folder from its dialog.
    pub fn drop_folder(&self, folder: &Path) {
        self.script("addEventListener('drop', () => window.hasDropped = true, {once: true})");
        if let Browser::Chromium(_) = self.browser {
            for step in ["dragEnter", "dragOver", "drop"] {
                let data = json!({"items": [], "files": [folder], "dragOperationsMask": 1});
                let event = json!({"type": step, "x": 300, "y": 300, "data": data});
                self.dev_tools("Input.dispatchDragEvent", event);
            }
        } else {
            // A file manager would say that it offers a copy.
            self.script("addEventListener('dragover', e => e.dataTransfer.dropEffect = 'copy')");
            self.extension("moz/context", json!({"context": "chrome"}));
            self.script(&format!(
                "const path = {}; {DRAG_IN_FIREFOX}",
                json!(folder)
            ));
            self.extension("moz/context", json!({"context": "content"}));
        }
        let has_dropped = "return window.hasDropped && delete window.hasDropped";
        self.wait_for("drop", || self.script(has_dropped).as_bool());
        self.settle();
    }

    pub fn double_click(&self, selector: &str, text: &str) {
        let element = self.element(selector, text);
        let (x, y, width, height) = self.runtime.block_on(element.rectangle()).unwrap();
        let (x, y) = (x + width / 2.0, y + height / 2.0);
        for count in [1, 2] {
            for kind in ["mousePressed", "mouseReleased"] {
                let event =
                    json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": count});
                self.dev_tools("Input.dispatchMouseEvent", event);
            }
            self.settle();
        }
    }

    /// The link in the Share dialog, which it opens if need be.
    pub fn share(&self) -> String {
        if self.texts("#share:popover-open").is_empty() {
            self.click("header button", "Share");
        }
        self.element("[aria-label=Link]", "");
        self.settle();
        self.each("[aria-label=Link]", "e.value").concat()
    }

    pub fn add_step(&self, caption: &str) {
        self.click("header button", "Steps");
        self.press("[aria-label=Caption]", &format!("{caption}\n"));
        self.click("header button", "Steps");
    }

    /// Takes an item of the Export menu, by its text or its label.
    pub fn export(&self, item: &str, name: &str) -> Vec<u8> {
        self.click("header button", "Export");
        match item.contains(" as ") {
            true => self.click(&format!("#export [aria-label^='{item}']"), ""),
            false => self.click("#export button", item),
        }
        self.saved(name)
    }

    /// A download, once it is there.
    pub fn saved(&self, name: &str) -> Vec<u8> {
        let path = self.folder.path().join(name);
        self.wait_for(name, || {
            fs::read(&path).ok().filter(|bytes| !bytes.is_empty())
        })
    }

    pub fn download(&self, item: &str, name: &str) -> String {
        String::from_utf8(self.export(item, name)).unwrap()
    }

    pub fn choose_bytes(&self, name: &str, bytes: &[u8]) {
        self.press(
            "input[type=file]",
            self.write(name, bytes).to_str().unwrap(),
        );
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.client.clone().close());
    }
}
