//! Cuts out of a workspace what some views need.

use std::collections::HashMap;

use super::calls::calls;
use super::from_files::{Staged, stage};
use super::listing::clipped;
use super::scene::Scene;
use crate::analysis::{Basis, Feed, Paths};
use crate::share::excerpt::{BlockCode, Blocks, Excerpt, Extract, Site, Split, Tally};
use crate::share::{Link, List, Pane, View};
use crate::workspace::code::file_name;
use crate::workspace::focus::Focus;
use crate::workspace::outline::Outline;
use crate::workspace::warnings::unmatched_move;
use crate::workspace::{Error, Workspace};

/// The excerpt for a link's view and steps, and the link with its views naming things in there.
pub(super) fn excerpt(workspace: &Workspace, link: &Link) -> Result<(Excerpt, Link), Error> {
    let (mut link, mut cuts) = (link.clone(), Vec::<Cut>::new());
    for (step, view) in [&mut link.view]
        .into_iter()
        .chain(&mut link.steps)
        .enumerate()
    {
        // Source text and the flame graph are left behind. The groups always come along.
        let asked = View {
            pane: Pane::Contexts,
            list: if view.list == List::Calls {
                List::Calls
            } else {
                List::Hot
            },
            invert_flame: false,
            fold_recursion: false,
            flame_zoom: None,
            ..view.clone()
        };
        let staged = stage(workspace, &asked);
        let staged = staged.ok_or_else(|| Error::new("the files hold no function"))?;
        if let Some(notice) = staged.scene.notices.first().filter(|_| step > 0) {
            return Err(Error::new(format!(
                "step {step} cannot be shown, as {notice}; remove the step, or add its files"
            )));
        }
        let position = cuts.iter().position(|cut| cut.whole.id == staged.focus.id);
        let position = position.unwrap_or_else(|| {
            cuts.push(Cut::new(&staged));
            cuts.len() - 1
        });
        *view = View {
            function: Some(position.to_string()),
            pane: if view.pane == Pane::Ir {
                Pane::Ir
            } else {
                Pane::Contexts
            },
            ..cuts[position].add(staged.scene)
        };
    }
    let functions = cuts.into_iter().map(Cut::finish);
    let functions = functions.collect::<Result<_, _>>()?;
    link.paths = Paths::default();
    Ok((Excerpt { functions }, link))
}

/// One function's extract, whose tallies still go by their contexts' paths.
struct Cut<'a> {
    whole: Focus<'a>,
    extract: Extract,
    /// A path is long, and a link for a shape alone must not hold its names.
    numbers: HashMap<String, usize>,
}

impl<'a> Cut<'a> {
    fn new(Staged { scene, focus, code }: &Staged<'a>) -> Self {
        let module = &scene.identity.module;
        let gap = match (&focus.function().definition, scene.feed) {
            // The page would tell the receiver to add files.
            (None, _) => Some("the sender had no IR for this function".to_owned()),
            (_, Feed::Nothing) => Some("the sender had no profile".to_owned()),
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
            feed: scene.feed,
            tallies: vec![scene.observed.clone()],
            ..Extract::default()
        };
        if let Some(code) = code {
            extract.blocks = blocks(code, scene);
            let block_code = |block: usize| BlockCode {
                block,
                origins: code.origins(block),
                instructions: code.instructions(block).into_iter().map(clipped).collect(),
            };
            extract.code = (0..code.block_count()).map(block_code).collect();
        }
        Self {
            whole: focus.whole(),
            extract,
            numbers: HashMap::new(),
        }
    }

    /// Gives the scene's view, with its contexts by number.
    fn add(&mut self, scene: Scene) -> View {
        let mut view = scene.view;
        view.context = self.number(&scene.shown.context);
        self.position(scene.shown);
        if let Some((against, tally)) = view.against.as_mut().zip(scene.against) {
            against.context = self.number(&tally.context);
            self.position(tally);
        }
        if let Some(groups) = scene.groups {
            self.position(groups.whole);
            let split = Split {
                weighting: view.weighting,
                grouping: view.grouping,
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
        self.extract.wiring = self.extract.wiring.take().or(scene.wiring);
        if !scene.calls.is_empty() {
            self.extract.sites = Vec::from_iter(scene.calls.into_iter().map(|site| Site {
                place: site.place,
                block: site.block,
                is_indirect: site.is_indirect,
                has_mix: !site.mixes.is_empty(),
                targets: site.targets.into_iter().map(|target| target.name).collect(),
            }));
        }
        view
    }

    fn number(&mut self, context: &Option<String>) -> Option<String> {
        let next = self.numbers.len() + 1;
        Some(
            self.numbers
                .entry(context.clone()?)
                .or_insert(next)
                .to_string(),
        )
    }

    fn position(&mut self, tally: Tally) -> usize {
        let tallies = &mut self.extract.tallies;
        tallies
            .iter()
            .position(|old| *old == tally)
            .unwrap_or_else(|| {
                tallies.push(tally);
                tallies.len() - 1
            })
    }

    fn finish(mut self) -> Result<Extract, Error> {
        let mut tallies = std::mem::take(&mut self.extract.tallies);
        for tally in &mut tallies {
            let (has_sites, has_wiring) = (
                !self.extract.sites.is_empty(),
                self.extract.wiring.is_some(),
            );
            if (has_sites || has_wiring) && !tally.is_baseline {
                let run = self.whole.run;
                let scope = run.scope(tally.context.as_deref())?;
                let focus = Focus::new(run, self.whole.id, scope, tally.weighting);
                tally.counters = if has_wiring {
                    focus.counters()
                } else {
                    Vec::new()
                };
                let sites = has_sites
                    .then(|| calls(&focus).into_values())
                    .into_iter()
                    .flatten();
                tally.calls = sites
                    .map(|site| site.targets.iter().map(|it| it.calls).collect())
                    .collect();
            }
            tally.context = self.number(&tally.context);
        }
        Ok(Extract {
            tallies,
            ..self.extract
        })
    }
}

fn blocks(outline: &dyn Outline, scene: &Scene) -> Blocks {
    let (graph, all) = (outline.graph(), || 0..outline.block_count());
    let steps = |block: usize| {
        graph
            .successors(block)
            .map(|to| to as isize - block as isize)
            .collect()
    };
    let conditions = |block: usize| match graph.outgoing(block).len() {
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
        sizes: outline.sizes().to_vec(),
        basis: scene.bases.iter().map(letter).collect(),
        cold: scene
            .is_cold
            .iter()
            .map(|&is| if is { 'c' } else { '-' })
            .collect(),
        conditions: all().map(conditions).collect(),
        labels: all().map(|block| outline.name(block)).collect(),
        places: all()
            .map(|block| outline.place(block).unwrap_or_default())
            .collect(),
        topics: all()
            .map(|block| outline.topic(block).unwrap_or_default())
            .collect(),
        selects: outline.selects(),
    }
}
