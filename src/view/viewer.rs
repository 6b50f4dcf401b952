//! Makes the parts of a view that the page lacks.

use std::collections::{BTreeMap, BTreeSet};

use super::from_files::{self, LastReading, Staged};
use super::intake::Waiting;
use super::scene::Scene;
use super::sharing::{share, share_after};
use super::sides::{Replays, Sides};
use super::source::{source, source_text};
use super::stages::{Found, LastPasses, stages};
use super::{
    Flame, Search, Sharing, Subject, Update, block, counters, files, findings, flame, from_link,
    listing, ranking, rewrite_candidates,
};
use crate::analysis::ProfileKind;
use crate::draw::{Diagram, Fold};
use crate::ir::BlockId;
use crate::share::excerpt::{Excerpt, Shared};
use crate::share::{Flaw, Link, List, Pane, Rewrite, Source, Stage, View};
use crate::workspace::graph::Group;
use crate::workspace::{Error, Outline, Snapshot, Workspace, calls_of};

/// A workspace, and a memory of what the page already has.
#[derive(Debug, Default)]
pub struct Viewer {
    /// The files as they were given.
    pub(super) workspace: Workspace,
    pub(super) waiting: Waiting,
    pub(super) replays: Replays,
    /// The last one that a link held, with its encoding.
    excerpt: Option<(String, Excerpt)>,
    sent: Sent,
    /// The first view of large files comes before what it does not need.
    pub is_hasty: bool,
}

/// What each large part was made from.
#[derive(Debug, Default)]
struct Sent {
    /// Those in force. They bear on every part.
    rewrites: Vec<Rewrite>,
    has_shown: bool,
    inventory: Option<()>,
    rewrite_candidates: Option<rewrite_candidates::Params>,
    ranking: Option<ranking::Params>,
    flame: Option<flame::Params>,
    figure: Option<FigureParams>,
    findings: Option<findings::Params>,
    listing: Option<(Option<String>, Stage)>,
    diagram: Option<Diagram>,
    reading: LastReading,
    passes: LastPasses,
}

#[derive(Debug, PartialEq)]
struct FigureParams {
    /// The function's key.
    function: Option<String>,
    stage: Stage,
    groups: Vec<Group>,
    open_arms: BTreeSet<BlockId>,
    chosen: BTreeMap<Fold, bool>,
}

/// Makes a part unless it was last made from the same parameters, which are all that it sees of the view.
fn if_new<P: PartialEq, T>(
    sent: &mut Option<P>,
    params: P,
    make: impl FnOnce(&P) -> T,
) -> Option<T> {
    (sent.as_ref() != Some(&params)).then(|| make(sent.insert(params)))
}

impl From<Workspace> for Viewer {
    fn from(workspace: Workspace) -> Self {
        Self {
            workspace,
            ..Self::default()
        }
    }
}

impl Viewer {
    pub fn show(&mut self, link: &Link, search: &Search) -> Result<Update, Flaw> {
        let data = match &link.source {
            Source::Excerpt(data) => Some(data),
            _ => None,
        };
        if data != self.excerpt.as_ref().map(|(data, _)| data) {
            let decode = |data: &String| Ok::<_, Flaw>((data.clone(), Excerpt::decode(data)?));
            (self.excerpt, self.sent) = (data.map(decode).transpose()?, Sent::default());
        }
        if link.paths != self.workspace.paths {
            self.workspace.files_mut().paths = link.paths;
            self.forget();
        }
        Ok(match &self.excerpt {
            Some((_, excerpt)) => self.sent.show_excerpt(excerpt, &link.view, search),
            None => self.show_files(link, search),
        })
    }

    fn show_files(&mut self, link: &Link, search: &Search) -> Update {
        let (files, replays) = (&self.workspace, &mut self.replays);
        let view = replays.follow(files, link);
        let in_force = &link.rewrites[..view.after];
        if self.sent.rewrites != in_force {
            self.sent = Sent {
                rewrites: in_force.to_vec(),
                ..Sent::default()
            };
        }
        let workspace = replays.workspace(files, &view);
        let is_first = !std::mem::replace(&mut self.sent.has_shown, true);
        let is_early = self.is_hasty && is_first && view.after == 0 && is_large(workspace);
        let mut update = self.sent.show_files(workspace, &view, search, is_early);
        if let Some(subject) = &mut update.subject {
            subject.set_sides(replays.sides(files, &View::from_fragment(&subject.fragment)));
        }
        update
    }

    /// It has neither files nor a link's data.
    pub fn is_empty(&self) -> bool {
        self.excerpt.is_none() && self.workspace.names().next().is_none()
    }

    /// Drops all that was made from the files.
    pub(super) fn forget(&mut self) {
        (self.replays, self.sent) = Default::default();
    }

    pub fn share(&self, link: &Link, sharing: &Sharing) -> Result<Shared, Error> {
        match self.replays.all.is_of(&link.rewrites) {
            true => share_after(&self.workspace, &self.replays.all, link, sharing),
            false => share(&self.workspace, link, sharing),
        }
    }
}

/// With less, two updates would only make the page flicker.
fn is_large(snapshot: &Snapshot) -> bool {
    snapshot
        .modules
        .iter()
        .map(|it| it.functions.len())
        .sum::<usize>()
        > 500
}

impl Sent {
    fn show_files(
        &mut self,
        snapshot: &Snapshot,
        view: &View,
        search: &Search,
        is_early: bool,
    ) -> Update {
        let run = snapshot.run();
        let candidates =
            (view.list == List::WhatIf).then(|| rewrite_candidates::Params::new(view, search));
        let mut update = Update {
            is_early,
            inventory: match is_early {
                true => Some(files::listing(snapshot)),
                false => if_new(&mut self.inventory, (), |()| files::inventory(snapshot)),
            },
            ranking: if_new(
                &mut self.ranking,
                ranking::Params::new(run, view, search),
                |it| ranking::ranking(snapshot, it),
            ),
            rewrite_candidates: candidates.and_then(|params| {
                if_new(&mut self.rewrite_candidates, params, |it| {
                    rewrite_candidates::rewrite_candidates(snapshot, it)
                })
            }),
            findings: (view
                .list
                .is_of_optimiser()
                .then(|| findings::Params::new(view, search)))
            .and_then(|params| {
                if_new(&mut self.findings, params, |it| {
                    findings::findings(snapshot, it)
                })
            }),
            flame: match is_early {
                true => Some(Flame::default()),
                false => if_new(&mut self.flame, flame::Params::new(view, search), |it| {
                    flame::flame(run, it)
                }),
            },
            ..Update::default()
        };
        let found = Found::new(snapshot, view, &mut self.passes);
        let Some(Staged { scene, focus, code }) =
            from_files::stage(snapshot, &found, &mut self.reading)
        else {
            return update;
        };
        let mut subject = self.draw(&scene, code.as_ref().map(|code| code as _), &mut update);
        if let Some(code) = &code {
            update.listing = self.lacks_listing(&scene).then(|| listing::listing(code));
            (subject.sought, subject.found) =
                (search.blocks.clone(), block::find(code, &search.blocks));
            if view.pane == Pane::Source {
                let block = self.place(&scene, &subject, search);
                let text = source_text(&snapshot.sources, code, block);
                subject.source = text.map(|it| source(&it, &scene, block));
            }
        }
        subject.stages = stages(snapshot, &scene.view, &scene.identity.ir_name);
        subject.neighbours = (view.list == List::Calls
            && run.profile_kind != ProfileKind::Nothing
            && found.passes().is_none())
        .then(|| calls_of(&focus));
        if focus.function().definition.is_none() {
            subject.counters = counters::counters(&focus);
        }
        update.subject = Some(subject);
        update
    }

    fn show_excerpt(&mut self, excerpt: &Excerpt, view: &View, search: &Search) -> Update {
        let (scene, carried) = from_link::stage(excerpt, view);
        let mut update = Update::default();
        let mut subject = self.draw(&scene, carried.as_ref().map(|it| it as _), &mut update);
        if let Some(carried) = &carried {
            update.listing = self
                .lacks_listing(&scene)
                .then(|| listing::partial_listing(carried));
            (subject.sought, subject.found) = (search.blocks.clone(), carried.find(&search.blocks));
            if scene.view.pane == Pane::Source {
                let (block, texts) = (
                    self.place(&scene, &subject, search),
                    &carried.function.sources,
                );
                let text = texts
                    .iter()
                    .find(|it| it.line_of(block).is_some())
                    .or(texts.first());
                subject.source = text.map(|it| source(it, &scene, block));
            }
            subject.has_source = !carried.function.sources.is_empty();
        }
        subject.is_excerpt = true;
        subject.set_sides(Sides::of_excerpt(excerpt, &scene.view));
        update.subject = Some(subject);
        update
    }

    /// Gives the update a figure, if the page lacks this one.
    fn draw(
        &mut self,
        scene: &Scene,
        outline: Option<&dyn Outline>,
        update: &mut Update,
    ) -> Subject {
        let mut subject = scene.subject(outline);
        let Some(outline) = outline else {
            // The next figure is sent again, as the page has dropped this one.
            self.figure = None;
            return subject;
        };
        let switches = scene.switches(outline, false);
        let folder = scene.folder(&switches);
        let folded = folder.fold(outline.graph());
        let params = FigureParams {
            function: scene.view.function.clone(),
            stage: scene.view.stage,
            groups: folded.groups.clone(),
            open_arms: folded.open_arms.clone(),
            chosen: scene.view.folds.chosen.clone(),
        };
        if let Some(diagram) = if_new(&mut self.figure, params, |_| {
            folder.diagram(outline, &folded)
        }) {
            update.figure = Some(self.diagram.insert(diagram).figure.clone());
        }
        subject.paint = self
            .diagram
            .as_ref()
            .map(|it| scene.paint(outline, &switches, it));
        subject
    }

    /// The block that the graph is on: the selected one, that in its middle, or the hottest.
    fn place(&self, scene: &Scene, subject: &Subject, search: &Search) -> BlockId {
        let near = search
            .near
            .as_ref()
            .filter(|it| Some(&it.0) == scene.view.function.as_ref())
            .map(|it| it.1);
        let framed = near
            .or(scene.view.framing.map(|it| it.block))
            .filter(|&it| scene.is_cold.is_valid(it));
        let hottest =
            || Some(self.diagram.as_ref()?.figure.nodes[subject.paint.as_ref()?.hottest.0].block);
        scene
            .block()
            .or(framed)
            .or_else(hottest)
            .unwrap_or(BlockId::ENTRY)
    }

    fn lacks_listing(&mut self, scene: &Scene) -> bool {
        let function = (scene.view.function.clone(), scene.view.stage);
        scene.view.pane == Pane::Ir && if_new(&mut self.listing, function, |_| ()).is_some()
    }
}
