//! The command that carries the page, from a source tree to a heat map. `./x test` builds it first.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::browser::Page;
use crate::support::Project;
use crate::{CHEAP, SHOP};

const PATH: &str = concat!(
    "PATH='",
    env!("CARGO_MANIFEST_DIR"),
    "/target/installed/bin':$PATH"
);
const C: &str = "volatile int sink;
__attribute__((noinline)) void classify(int n) {
  if (n % 3 == 0) sink++; // every third
}
int main(void) { for (int n = 0; n < 60; n++) classify(n); }
";
const RUST: &str = "#[inline(never)]
fn classify(n: u32) {
    if n % 3 == 0 { std::hint::black_box(n); } // every third
}
fn main() { (0..60).for_each(classify) }
";

/// A running `irheat open`.
struct Opened {
    process: Child,
    address: String,
}

impl Opened {
    fn new(project: &Project, arguments: &str) -> Self {
        let mut command = project.command(&format!("{PATH}; exec irheat open {arguments}"));
        let mut process = command
            .env("BROWSER", project.path("browser"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let first_line = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .next();
        Self {
            process,
            address: first_line.unwrap().unwrap(),
        }
    }

    /// With its port; and the secret.
    fn host_and_secret(&self) -> [&str; 2] {
        [2, 3].map(|at| self.address.split('/').nth(at).unwrap())
    }

    fn status(&self, request: &str, headers: &str) -> u16 {
        let mut stream = TcpStream::connect(self.host_and_secret()[0]).unwrap();
        write!(
            stream,
            "{request} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n"
        )
        .unwrap();
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start[9..]).parse().unwrap()
    }
}

impl Drop for Opened {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn a_c_file_becomes_a_heat_map_with_source_that_follows_a_rebuild() {
    let project = Project::with(&[
        ("app.c", C),
        ("browser", "#!/bin/sh\necho \"$1\" > started\n"),
    ]);
    let build = format!("{PATH}; irheat cc -- clang -O2 app.c -o app; ./app; rm app.c");
    project.run(&format!("chmod +x browser; {build}"));
    let opened = Opened::new(&project, "--function classify");
    let page = Page::at(&opened.address);
    page.wait_for("start of a browser", || {
        std::fs::read_to_string(project.path("started"))
            .ok()
            .filter(|it| it.trim() == opened.address)
    });
    page.click("[role=tab]", "Source");
    page.element("main", "// every third");
    assert_eq!((&*page.function(), page.count(1)), ("classify", Some(20)));
    assert_eq!(page.text(".notice"), "");

    project.write(
        "app.c",
        C.replace("60", "90").replace("every third", "one in three"),
    );
    project.run(&build);
    assert_eq!(page.count(1), Some(20));
    page.double_click(".notice button", "Load the new files");
    page.element("main", "// one in three");
    assert_eq!((&*page.function(), page.count(1)), ("classify", Some(30)));
    project.run("./app");
    page.click(".notice button", "Load the new files");
    page.wait_for("second run", || (page.count(1) == Some(60)).then_some(()));

    page.share();
    page.expect("#share", "on this computer alone");
}

#[test]
fn a_crate_becomes_a_heat_map_with_source() {
    let manifest = "[package]\nname = 'app'\nversion = '0.1.0'\nedition = '2021'";
    let project = Project::with(&[("Cargo.toml", manifest), ("src/main.rs", RUST)]);
    project.run(&format!(
        "{PATH}; irheat cargo run --release; rm -r src target"
    ));
    let opened = Opened::new(&project, "--no-browser --base https://example.org/irheat/");
    let page = Page::at(&opened.address);
    page.click(".ranking .row", "classify");
    page.click("[role=tab]", "Source");
    page.element("main", "// every third");
    assert_eq!(page.count(0), Some(60));
    assert!(page.share().starts_with("https://example.org/irheat/#v=1"));
}

#[test]
fn the_server_answers_only_its_own_page_with_only_its_own_files() {
    let project = Project::with(&SHOP);
    let [opened, second] = [(); 2].map(|()| Opened::new(&project, "shop.ll --no-browser"));
    let [host, secret] = opened.host_and_secret();
    assert!(secret.len() == 32 && secret != second.host_and_secret()[1]);
    let (own, port) = (
        format!("Host: {host}\r\n"),
        host.strip_prefix("127.0.0.1:").unwrap(),
    );
    let files = format!("GET /{secret}/files.irheat");
    assert_eq!(opened.status(&files, &own), 200);
    assert_eq!(
        opened.status(&files, &format!("{own}Origin: http://{host}\r\n")),
        200
    );
    for headers in [
        String::new(),
        format!("Host: example.org:{port}\r\n"),
        format!("{own}Host: example.org\r\n"),
        format!("{own}Origin: https://example.org\r\n"),
        format!("{own}Origin: null\r\n"),
    ] {
        assert_eq!(opened.status(&files, &headers), 403, "{headers}");
    }
    let on_disk = project.path("shop.yaml").display().to_string();
    let inside = ["shop.yaml", "../shop.yaml", "%2e%2e/shop.yaml", &on_disk]
        .map(|it| format!("/{secret}/{it}"));
    for path in ["/", "/files.irheat", "/index.html"]
        .into_iter()
        .chain(inside.iter().map(String::as_str))
    {
        assert_eq!(opened.status(&format!("GET {path}"), &own), 404, "{path}");
    }
    let endless = format!("{own}Content-Length: 9000000000000000000\r\n");
    assert_eq!(
        opened.status(&format!("PUT /{secret}/files.irheat"), &endless),
        405
    );
    assert_eq!(opened.status(&files, &own), 200);
    if cfg!(target_os = "linux") {
        let listening = format!(
            "0100007F:{:04X} 00000000:0000 0A",
            port.parse::<u16>().unwrap()
        );
        assert!(
            std::fs::read_to_string("/proc/net/tcp")
                .unwrap()
                .contains(&listening)
        );
    }
}

#[test]
fn the_command_writes_one_html_file_that_can_be_exported_again() {
    let project = Project::with(&SHOP);
    project.write("mine.html", "<p>mine");
    let bundle = format!("{PATH}; irheat bundle shop.ll shop.yaml --function classify -o");
    project.expect(&format!("{bundle} mine.html"), 1, "irheat did not make it");
    project.expect(
        &format!("{PATH}; irheat open"),
        1,
        "there is no irheat-out here",
    );
    project.run(&format!("{bundle} shop.html; {bundle} shop.html"));
    let page = Page::at(&format!("file://{}", project.path("shop.html").display()));
    assert_eq!(page.count(CHEAP), Some(18));
    project.write("again.html", page.export("One HTML file", "classify.html"));
    page.go(&format!("file://{}", project.path("again.html").display()));
    assert_eq!(page.count(CHEAP), Some(18));
}
