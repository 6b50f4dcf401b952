//! Links and bundles, through the engine that the page's worker runs.

mod calls;
mod corpus;
mod frozen;
mod hostile;
mod pictures;
mod reading;
mod rewrites;
mod stages;

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use irheat::internals::draw::Figure;
use irheat::internals::share::{Example, Link, Source, View};
use irheat::internals::view::{Admission, Opened, Search, Sharing, Subject, Viewer};
use serde_json::Value;

const BASE: &str = "https://someone.github.io/irheat/";

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn viewer_of(paths: impl IntoIterator<Item = PathBuf>) -> Viewer {
    let mut viewer = Viewer::default();
    for path in paths {
        let name = path.file_name().unwrap().to_str().unwrap();
        let opened = viewer.open(name, fs::read(&path).unwrap(), Admission::Sum);
        assert_eq!(opened, Opened::Added);
    }
    viewer
}

/// An example's files, opened as if they were the user's.
fn example(name: &str) -> Viewer {
    let file = |extension| in_repository(&format!("www/examples/{name}/{name}.{extension}"));
    let endings = Example::named(name).unwrap().endings.iter();
    viewer_of(endings.filter(|&&it| it != "c").map(file))
}

fn shop() -> Viewer {
    viewer_of(["tests/data/shop.ll", "tests/data/shop.yaml"].map(in_repository))
}

pub fn link(view: &str) -> Link {
    View::from_fragment(view).into()
}

fn url(viewer: &Viewer, link: &Link, is_shape_only: bool) -> String {
    let base = BASE.to_owned();
    viewer
        .share(
            link,
            &Sharing {
                base,
                is_shape_only,
            },
        )
        .unwrap()
        .url
}

fn parse(url: &str) -> Link {
    Link::parse(url.split_once('#').unwrap().1).unwrap()
}

/// The figure is `None` if the viewer has just shown it.
pub fn show(viewer: &mut Viewer, link: &Link) -> (Option<Figure>, Subject) {
    let update = viewer.show(link, &Search::default()).unwrap();
    (update.figure, update.subject.unwrap())
}

fn block_counts(subject: &Subject) -> Vec<Option<u64>> {
    let nodes = &subject.paint.as_ref().unwrap().nodes;
    nodes.iter().map(|node| node.count).collect()
}

/// Unpacked as the docs say to, and not by the code under test.
fn document(link: &Link) -> Value {
    let Source::Excerpt(data) = &link.source else {
        panic!("expected an excerpt");
    };
    let (packed, mut json) = (URL_SAFE_NO_PAD.decode(data).unwrap(), String::new());
    flate2::read::ZlibDecoder::new(&packed[..])
        .read_to_string(&mut json)
        .unwrap();
    serde_json::from_str(&json).unwrap()
}

/// All that is on screen, less the keys that a link replaces, the callers, and the instructions that it may lack.
fn picture((mut figure, mut subject): (Option<Figure>, Subject)) -> (Option<Figure>, Subject) {
    for node in figure.iter_mut().flat_map(|figure| &mut figure.nodes) {
        node.preview.clear();
    }
    (subject.fragment, subject.is_excerpt, subject.neighbours) = Default::default();
    (subject.heading.key, subject.heading.path, subject.stages) = Default::default();
    let forget = |context: &mut Option<String>| context.iter_mut().for_each(String::clear);
    for group in subject.breakdown.iter_mut().flat_map(|it| &mut it.groups) {
        forget(&mut group.context);
    }
    for site in &mut subject.calls {
        site.mixes
            .iter_mut()
            .for_each(|mix| forget(&mut mix.context));
        site.targets
            .iter_mut()
            .for_each(|target| target.descent = None);
    }
    (figure, subject)
}
