//! What the command and the page ask of files that have been read. Any question may be refused.

use std::hint::black_box;

use irheat::internals::share::{Link, Source, View};
use irheat::internals::view::{Search, Sharing, Viewer};
use irheat::internals::workspace::GraphFormat;
use irheat::internals::workspace::{self, Files};
use irheat::{Query, Weighting, Workspace};

/// Between them, they open every pane and list.
const VIEWS: [&str; 3] = [
    "list=calls&block=0&counters=1&group=2",
    "list=whatif&pane=ir&block=1&open=all&weighting=estimated",
    "list=diverging&pane=source&against=outside&invert=1&fold=1",
];

/// `None` if a file is refused.
pub fn workspace_of(files: &[&[u8]]) -> Option<Workspace> {
    let mut workspace = Workspace::new();
    for (at, file) in files.iter().enumerate() {
        workspace.open(&at.to_string(), file).ok()?;
    }
    Some(workspace)
}

pub fn ask_as_command(workspace: &Workspace) {
    let all = Query::new();
    black_box((workspace.mismatches(), workspace::doubts(workspace, &all)));
    _ = black_box((workspace.hot(&all), workspace.diverge(&all)));
    _ = black_box((
        workspace::check(workspace, 5),
        workspace::diff(workspace, &all),
    ));
    _ = black_box(workspace::stacks(workspace, Weighting::Estimated).map(|it| it.to_string()));
    _ = black_box(workspace::flatten(workspace, Weighting::Llvm));
    _ = black_box(workspace::annotate(workspace, Weighting::Llvm));
    _ = black_box(workspace::forward_all(
        &mut Workspace::from(Files::clone(workspace)),
        Weighting::Observed,
    ));
    for function in workspace.counts(&all).unwrap_or_default() {
        let query = Query::new().function(&function.guid);
        _ = black_box(workspace.contexts(&query));
        _ = black_box(workspace::draw_graph(
            workspace,
            &query,
            GraphFormat::Svg,
            true,
        ));
    }
    for call in workspace::promotions(workspace, None, Weighting::Observed).unwrap_or_default() {
        for target in &call.targets {
            _ = black_box(workspace::promote(
                &mut Workspace::from(Files::clone(workspace)),
                &call.function,
                &target.key,
                None,
            ));
        }
    }
}

pub fn ask_as_page(viewer: &mut Viewer) {
    for view in VIEWS {
        show(viewer, &View::from_fragment(view).into());
    }
    share(viewer, &Link::default(), false);
}

/// Whether the link opens.
pub fn show(viewer: &mut Viewer, link: &Link) -> bool {
    let search = Search {
        blocks: "1".to_owned(),
        ..Search::default()
    };
    black_box(viewer.show(link, &search)).is_ok()
}

/// A link that irheat makes must open.
pub fn share(viewer: &Viewer, link: &Link, is_shape_only: bool) {
    let sharing = Sharing {
        is_shape_only,
        ..Sharing::default()
    };
    if let Ok(shared) = viewer.share(link, &sharing) {
        let link = Link::parse(&shared.url[1..]).unwrap();
        if let Source::Excerpt(_) = link.source {
            Viewer::default().show(&link, &Search::default()).unwrap();
        }
    }
}
