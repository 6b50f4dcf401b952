//! Cuts out of a workspace what some views need.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::calls::{CallSite, calls};
use super::from_files::{Staged, stage};
use super::listing::clipped;
use super::scene::Scene;
use super::source::source_text;
use super::stages::Found;
use crate::analysis::{Basis, Culprit, Paths, ProfileKind};
use crate::ir::BlockId;
use crate::share::excerpt::{
    BlockCode, Blocks, Excerpt, Extract, Optimisation, Reading, ScopeCounts, Site, SourceText,
    Split, Twin,
};
use crate::share::{Link, List, Pane, Ranked, RewriteSummary, Stage, View};
use crate::workspace::{
    Code, Error, Focus, Outline, Replay, Snapshot, bail, file_name, unmatched_move,
};

const SOURCE_LINES: usize = 45;

/// The excerpt for a link's view and steps, and the link with its views naming things in there.
pub(super) fn excerpt(
    files: &Snapshot,
    replay: &Replay,
    link: &Link,
) -> Result<(Excerpt, Link), Error> {
    let mut link = link.clone();
    let rewrites = std::mem::take(&mut link.rewrites);
    let mut between = BTreeMap::new();
    for view in [&mut link.view].into_iter().chain(&mut link.steps) {
        *view = replay.settle(view);
        if (1..replay.made()).contains(&view.after) {
            let replay = || Replay::new(files, &rewrites[..view.after]);
            between.entry(view.after).or_insert_with(replay);
        }
    }
    let snapshot = |after: usize| {
        let replay = (after > 0).then(|| between.get(&after).unwrap_or(replay));
        replay
            .and_then(|it| it.workspace.as_deref())
            .unwrap_or(files)
    };
    let mut passes = None;
    let mut find = |view: &View| Found::new(snapshot(view.after), &carried(view), &mut passes);
    let found = Vec::from_iter([&link.view].into_iter().chain(&link.steps).map(&mut find));
    let twins = Vec::from_iter(found.iter().map(|_| OnceCell::new()));
    let mut cuts = Vec::<Cut>::new();
    let views = [&mut link.view].into_iter().chain(&mut link.steps);
    for (step, view) in views.enumerate() {
        let staged = look_up(snapshot(view.after), &found[step])?;
        if let Some(notice) = staged.scene.notices.first().filter(|_| step > 0) {
            bail!("step {step} cannot be shown, as {notice}; remove the step, or add its files");
        }
        let shown = staged.scene.view.clone();
        let source = staged
            .code
            .as_ref()
            .filter(|_| view.pane == Pane::Source)
            .and_then(|it| source_on_screen(files, &staged.scene, it));
        let (position, numbered) = add(&mut cuts, staged);
        let sources = &mut cuts[position].extract.sources;
        sources.extend(source.filter(|it| !sources.contains(it)));
        if shown.stage == Stage::Ran && replay.record.functions.contains(&cuts[position].key) {
            let other = if shown.after == 0 { replay.made() } else { 0 };
            let twin = twins[step]
                .get_or_init(|| find(&replay.remap_chain(shown.after, other).view(&shown)));
            let (twin, _) = add(&mut cuts, look_up(snapshot(other), twin)?);
            cuts[position].twin = Some(twin);
            if shown.after == 0 || shown.after == replay.made() {
                cuts[twin].twin = Some(position);
            }
        }
        *view = View {
            after: 0,
            stage: Stage::Ran,
            function: Some(position.to_string()),
            pane: view.pane,
            ..numbered
        };
    }
    cuts.iter_mut().try_for_each(Cut::finish)?;
    let twins = Vec::from_iter(cuts.iter().map(|cut| cut.twin(&cuts, replay)));
    let functions = cuts.into_iter().zip(twins).map(|(cut, twin)| Extract {
        after: files.rewrite_count() + cut.after,
        twin,
        ..cut.extract
    });
    link.paths = Paths::default();
    let excerpt = Excerpt {
        functions: functions.collect(),
        rewrites: summaries(files, replay),
    };
    Ok((excerpt, link))
}

fn look_up<'a>(snapshot: &'a Snapshot, found: &'a Found) -> Result<Staged<'a>, Error> {
    stage(snapshot, found, &mut None).ok_or_else(|| Error::new("the files hold no function"))
}

/// About a screenful of lines around the graph's place. A link discloses no folder.
fn source_on_screen(files: &Snapshot, scene: &Scene, code: &Code) -> Option<SourceText> {
    let hottest = || {
        let switches = scene.switches(code, false);
        let folder = scene.folder(&switches);
        let diagram = folder.diagram(code, &folder.fold(code.graph()));
        diagram.figure.nodes[scene.paint(code, &switches, &diagram).hottest.0].block
    };
    let framed = scene
        .view
        .framing
        .map(|it| it.block)
        .filter(|&it| scene.is_cold.is_valid(it));
    let block = scene.block().or(framed).unwrap_or_else(hottest);
    let mut text = source_text(&files.sources, code, block)?;
    let first = text
        .line_of(block)
        .unwrap_or(0)
        .saturating_sub(SOURCE_LINES / 3);
    text.lines = text.lines.drain(first..).take(SOURCE_LINES).collect();
    (text.path, text.differing) = (
        file_name(&text.path).to_owned(),
        text.differing.map(|it| file_name(&it).to_owned()),
    );
    Some(text)
}

/// The ranking and the flame graph are left behind. The groups always come along.
fn carried(view: &View) -> View {
    View {
        pane: Pane::Contexts,
        list: if view.list == List::Calls {
            List::Calls
        } else {
            List::Hot
        },
        ranked: Ranked::default(),
        invert_flame: false,
        fold_recursion: false,
        flame_zoom: None,
        ..view.clone()
    }
}

/// Gives the position of the scene's cut, and its view with the contexts by number.
fn add<'a>(cuts: &mut Vec<Cut<'a>>, staged: Staged<'a>) -> (usize, View) {
    let view = &staged.scene.view;
    let is_its = |cut: &Cut| {
        (cut.after, cut.stage, Some(&cut.key)) == (view.after, view.stage, view.function.as_ref())
    };
    let position = cuts.iter().position(is_its).unwrap_or_else(|| {
        cuts.push(Cut::new(&staged));
        cuts.len() - 1
    });
    (position, cuts[position].add(staged.scene))
}

/// Those that came with bundles, and then the link's.
fn summaries(files: &Snapshot, replay: &Replay) -> Vec<RewriteSummary> {
    let records = files.replayed.values().chain([&replay.record]);
    let mut summaries = Vec::from_iter(records.flat_map(|it| it.summaries.iter().cloned()));
    // A link does not disclose folders. The longest go first, as a path may end in another.
    let mut paths = Vec::from_iter(files.modules.iter().map(|module| &module.file));
    paths.sort_by_key(|path| Reverse(path.len()));
    for warning in summaries.iter_mut().flat_map(|it| &mut it.warnings) {
        for path in &paths {
            *warning = warning.replace(*path, file_name(path));
        }
    }
    summaries
}

/// One function's extract, whose counts still go by their contexts' paths.
struct Cut<'a> {
    whole: Focus<'a>,
    key: String,
    /// How many of the link's rewrites are in force.
    after: usize,
    stage: Stage,
    /// The position of the cut of its other side.
    twin: Option<usize>,
    extract: Extract,
    /// A path is long, and a link for a shape alone must not hold its names.
    numbers: IndexSet<String>,
}

impl<'a> Cut<'a> {
    fn new(Staged { scene, focus, code }: &Staged<'a>) -> Self {
        let module = &scene.identity.module;
        let gap = match (&focus.function().definition, scene.profile_kind) {
            // The page would tell the receiver to add files.
            (None, _) => Some("the sender had no IR for this function".to_owned()),
            (_, ProfileKind::Nothing) => Some("the sender had no profile".to_owned()),
            // The evidence names paths, which a link does not disclose.
            _ if unmatched_move(focus.run, focus.id).is_some() => {
                Some("not matched, as its file has another path in the profile".to_owned())
            }
            // The message for malformed IR names the file as it was given.
            _ => scene
                .gap
                .as_ref()
                .map(|gap| gap.replace(module, file_name(module))),
        };
        let mut extract = Extract {
            name: scene.identity.name.clone(),
            ir_name: scene.identity.ir_name.clone(),
            module: file_name(module).to_owned(),
            gap,
            profile_kind: scene.profile_kind,
            scopes: vec![scene.observed.clone()],
            ..Extract::default()
        };
        if let Some(code) = code {
            extract.blocks = blocks(code, scene);
            extract.reading = Reading::clone(&scene.reading);
            extract.optimisation = Optimisation::clone(&scene.optimisation);
            let block_code = |block: BlockId| BlockCode {
                block,
                origins: code.origins(block),
                instructions: code.instructions(block).into_iter().map(clipped).collect(),
            };
            extract.code = code.blocks().map(block_code).collect();
        }
        Self {
            whole: focus.whole(),
            key: scene.view.function.clone().unwrap_or_default(),
            after: scene.view.after,
            stage: scene.view.stage,
            twin: None,
            extract,
            numbers: IndexSet::new(),
        }
    }

    /// Gives the scene's view, with its contexts by number.
    fn add(&mut self, scene: Scene) -> View {
        let mut view = scene.view;
        view.context = self.number(&scene.shown.context);
        self.position(scene.shown);
        if let Some((against, scope_counts)) = view.against.as_mut().zip(scene.against) {
            against.context = self.number(&scope_counts.context);
            self.position(scope_counts);
        }
        if let Some(groups) = scene.groups {
            self.position(groups.whole);
            let split = Split {
                weighting: view.weighting,
                grouping: view.grouping.unwrap_or_default(),
                block: view.block,
                groups: groups
                    .listed
                    .into_iter()
                    .map(|it| self.position(it))
                    .collect(),
                rest: groups.rest,
                losses: scene.losses,
            };
            if !self.extract.splits.contains(&split) {
                self.extract.splits.push(split);
            }
        }
        self.extract.overlay = self.extract.overlay.take().or(scene.overlay);
        if !scene.calls.is_empty() {
            self.extract.sites = Vec::from_iter(scene.calls.into_iter().map(|site| Site {
                place: site.place,
                block: site.block,
                is_indirect: site.is_indirect,
                is_scaled: site.is_scaled,
                has_mix: !site.mixes.is_empty(),
                targets: site.targets.into_iter().map(|target| target.name).collect(),
            }));
        }
        view
    }

    fn number(&mut self, context: &Option<String>) -> Option<String> {
        Some((self.numbers.insert_full(context.clone()?).0 + 1).to_string())
    }

    fn position(&mut self, scope_counts: ScopeCounts) -> usize {
        let scopes = &mut self.extract.scopes;
        let known = scopes.iter().position(|old| *old == scope_counts);
        known.unwrap_or_else(|| {
            scopes.push(scope_counts);
            scopes.len() - 1
        })
    }

    fn finish(&mut self) -> Result<(), Error> {
        let mut scopes = std::mem::take(&mut self.extract.scopes);
        for scope_counts in &mut scopes {
            let has_sites = !self.extract.sites.is_empty();
            let has_overlay = self.extract.overlay.is_some();
            if (has_sites || has_overlay) && !scope_counts.is_baseline {
                let run = self.whole.run;
                let scope = run.scope(scope_counts.context.as_deref())?;
                let focus = Focus::new(run, self.whole.id, scope, scope_counts.weighting);
                if has_overlay {
                    scope_counts.counters = focus.counters();
                }
                if has_sites {
                    let counts = |site: CallSite| site.targets.iter().map(|it| it.calls).collect();
                    scope_counts.calls = calls(&focus).into_values().map(counts).collect();
                }
            }
            scope_counts.context = self.number(&scope_counts.context);
        }
        if let Ok(code) = Code::new(self.whole.run, self.whole.id) {
            let own = scopes.iter().filter(|it| it.unpaired.is_none());
            let counts = own.flat_map(|it| &it.counts);
            let named = |it: &Culprit| Some((it.instruction, code.call(it.instruction)?));
            let culprits = counts.flat_map(|it| &it.ranges.culprits);
            self.extract.culprits = culprits.filter_map(named).collect();
        }
        self.extract.scopes = scopes;
        Ok(())
    }

    /// Once all the cuts are finished.
    fn twin(&self, cuts: &[Self], replay: &Replay) -> Option<Twin> {
        let function = self.twin?;
        let remap_chain = replay.remap_chain(self.after, cuts[function].after);
        let step = |block: BlockId| block.distance_to(remap_chain.block(&self.key, block));
        let context = |(ours, path): (usize, &String)| {
            let theirs = cuts[function]
                .numbers
                .get_index_of(&remap_chain.context(path))?;
            Some(((ours + 1).to_string(), (theirs + 1).to_string()))
        };
        Some(Twin {
            function,
            blocks: self.extract.blocks.sizes.keys().map(step).collect(),
            contexts: (0..).zip(&self.numbers).filter_map(context).collect(),
        })
    }
}

fn blocks(outline: &dyn Outline, scene: &Scene) -> Blocks {
    let (graph, all) = (outline.graph(), || outline.blocks());
    let texts = |text: &dyn Fn(BlockId) -> Option<String>| {
        all().map(|it| text(it).unwrap_or_default()).collect()
    };
    let steps = |block: BlockId| {
        graph
            .successors(block)
            .map(|to| block.distance_to(to))
            .collect()
    };
    let conditions = |block: BlockId| match graph.outgoing(block).len() {
        0 | 1 => Vec::new(),
        _ => outline.conditions(block),
    };
    let letter = |basis: &Basis| match basis {
        Basis::Measured => 'm',
        Basis::Inferred => 'i',
        Basis::Derived | Basis::Unknown => 'd',
    };
    Blocks {
        successors: all().map(steps).collect(),
        sizes: outline.sizes().clone(),
        basis: scene.bases.values().map(letter).collect(),
        cold: scene
            .is_cold
            .values()
            .map(|&is| if is { 'c' } else { '-' })
            .collect(),
        conditions: all().map(conditions).collect(),
        labels: all().map(|block| outline.name(block)).collect(),
        places: texts(&|block| outline.place(block)),
        topics: texts(&|block| outline.topic(block)),
        selects: outline.selects(),
    }
}
