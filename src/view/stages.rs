//! The stages that a function can be seen in: as it ran, as optimised, and after each pass.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::ranking::costliest;
use crate::analysis::{FunctionId, Scope};
use crate::ir::BlockId;
use crate::lean::require_whole;
use crate::share::{Stage, View};
use crate::workspace::{
    Code, Focus, FunctionPasses, Run, Snapshot, counterpart, inlined_copy, own_file, same_block,
};

/// Which stages the function on screen has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stages {
    /// Without a profile, the first stage is the optimised IR itself.
    pub has_run: bool,
    /// The run has contexts, whatever stage is on screen.
    pub has_contexts: bool,
    pub has_optimised: bool,
    pub has_passes: bool,
    /// Of all functions.
    pub has_remarks: bool,
    pub has_beliefs: bool,
    pub has_logs: bool,
}

/// Following a function through a log takes far longer than a step along it.
pub(super) type LastPasses = Option<Rc<FunctionPasses>>;

/// A view's function, in the program that its stage stands for.
pub(super) struct Found<'a> {
    program: Program<'a>,
    /// With a function and a block that are of its stage.
    pub view: View,
    /// `None` in the first stage, in which the view's contexts have a say too.
    pub function: Option<FunctionId>,
    pub notices: Vec<String>,
}

enum Program<'a> {
    Open(&'a Run),
    AfterPass(Box<Run>, Rc<FunctionPasses>),
}

impl Program<'_> {
    fn run(&self) -> &Run {
        match self {
            Self::Open(run) => run,
            Self::AfterPass(run, _) => run,
        }
    }
}

/// A function in one stage, with the block that stands for it if it has been inlined away.
struct Sighting<'a> {
    program: Program<'a>,
    stage: Stage,
    id: FunctionId,
    block: Option<BlockId>,
}

struct Finder<'a, 'b> {
    snapshot: &'a Snapshot,
    last: &'b mut LastPasses,
}

impl<'a> Finder<'a, '_> {
    fn in_run(&self, stage: Stage, key: &str) -> Option<Sighting<'a>> {
        let ran = self.snapshot.run();
        let run = if stage == Stage::Ran {
            ran
        } else {
            self.snapshot.optimised_run()?
        };
        // The lists have the keys of the run.
        let listed = ran.find(key).ok();
        let id = listed.and_then(|it| {
            if stage == Stage::Ran {
                Some(it)
            } else {
                counterpart(ran, it, run)
            }
        });
        let id = id.or_else(|| run.find(key).ok())?;
        Some(Sighting {
            program: Program::Open(run),
            stage,
            id,
            block: None,
        })
    }

    fn after_pass(&mut self, at: usize, key: &str) -> Option<Sighting<'a>> {
        let known = [Stage::Ran, Stage::Optimised]
            .into_iter()
            .find_map(|it| self.in_run(it, key));
        let symbol = known
            .as_ref()
            .map_or(key, |it| &it.program.run().functions[it.id].name);
        let code = known
            .as_ref()
            .and_then(|it| it.program.run().functions[it.id].code());
        let file = code.and_then(|(it, body)| own_file(&it.module, body));
        self.last
            .take_if(|it| it.symbol != symbol || it.file != file);
        let passes = self
            .last
            .get_or_insert_with(|| FunctionPasses::new(self.snapshot, symbol, file).into());
        let at = at.min(passes.steps.len().checked_sub(1)?);
        let run = passes.run(at)?;
        let id = run.functions.keys().next()?;
        Some(Sighting {
            program: Program::AfterPass(run.into(), Rc::clone(passes)),
            stage: Stage::Pass(at),
            id,
            block: None,
        })
    }

    fn find(&mut self, stage: Stage, key: &str) -> Option<Sighting<'a>> {
        match stage {
            Stage::Pass(at) => self.after_pass(at, key),
            Stage::Ran | Stage::Optimised => self.in_run(stage, key),
        }
    }

    fn inlined(&self, from: &Sighting, block: Option<BlockId>) -> Option<Sighting<'a>> {
        let run = self.snapshot.optimised_run()?;
        let (id, block) = inlined_copy(&Code::new(from.program.run(), from.id).ok()?, block, run)?;
        Some(Sighting {
            program: Program::Open(run),
            stage: Stage::Optimised,
            id,
            block: Some(block),
        })
    }
}

impl<'a> Found<'a> {
    /// It falls back on the first stage.
    pub fn new(snapshot: &'a Snapshot, view: &View, last: &mut LastPasses) -> Self {
        let mut found = Self {
            program: Program::Open(snapshot.run()),
            view: view.clone(),
            function: None,
            notices: Vec::new(),
        };
        let view = &mut found.view;
        // A click on the flame graph asks for what only the run has.
        if view.context.is_some() || view.against.is_some() {
            view.chosen_in = view
                .chosen_in
                .or(Some(view.stage).filter(|&it| it != Stage::Ran));
            view.stage = Stage::Ran;
        }
        // Without a profile, the first stage is the optimised one.
        if view.stage == Stage::Optimised && !snapshot.has_profile() {
            view.stage = Stage::Ran;
        }
        if view.stage != Stage::Ran || view.chosen_in.is_some() {
            found.turn(&mut Finder { snapshot, last });
        }
        found.view.shows_beliefs &= found.view.stage == Stage::Optimised;
        found
    }

    fn turn(&mut self, finder: &mut Finder<'a, '_>) {
        require_whole();
        let (view, ran) = (&mut self.view, finder.snapshot.run());
        let (wanted, chosen_in) = (std::mem::take(&mut view.stage), view.chosen_in.take());
        let Some(key) = view
            .function
            .clone()
            .or_else(|| Some(ran.key(costliest(ran, view.weighting)?)))
        else {
            return;
        };
        let block = view.block.take();
        let origin = chosen_in
            .filter(|&it| it != wanted && block.is_some())
            .and_then(|it| finder.find(it, &key));
        let mut target = finder.find(wanted, &key);
        // A copy that only the function's address keeps alive shows nothing of its runs.
        let entries = |it: &Sighting| {
            Focus::new(it.program.run(), it.id, Scope::Whole, view.weighting).entries()
        };
        let has_run = || {
            finder
                .in_run(Stage::Ran, &key)
                .is_some_and(|it| entries(&it) > Some(0))
        };
        let is_free = wanted == Stage::Optimised && (block.is_none() || origin.is_some());
        let idle = target.take_if(|it| is_free && entries(it) == Some(0) && has_run());
        if target.is_none() && wanted != Stage::Ran {
            let first = finder.find(Stage::Ran, &key);
            let name = first
                .as_ref()
                .map_or(&*key, |it| ran.short_name(it.id))
                .to_owned();
            let from = origin
                .as_ref()
                .map(|it| (it, block))
                .or(first.as_ref().map(|it| (it, None)));
            target = from
                .filter(|_| wanted == Stage::Optimised)
                .and_then(|(it, block)| finder.inlined(it, block));
            self.notices.push(match (&target, wanted) {
                (None, _) if idle.is_some() => {
                    format!("LLVM believes that every call of `{name}` has been inlined")
                }
                (Some(_), _) => {
                    format!("no copy of `{name}` runs but inlined ones, and this is the busiest")
                }
                (None, Stage::Optimised) => format!("no optimised module has code of `{name}`"),
                (None, _) => format!("no log follows `{name}` through the passes"),
            });
            target = target.or(idle).or(first);
        }
        let Some(Sighting {
            program,
            stage,
            id,
            block: inlined,
        }) = target
        else {
            return;
        };
        let carried = || match &origin {
            Some(origin) => {
                let code = Code::new(origin.program.run(), origin.id).ok()?;
                same_block(
                    &code,
                    block.filter(|&it| code.body.blocks.is_valid(it))?,
                    program.run(),
                    id,
                )
            }
            None => block.filter(|_| {
                stage == chosen_in.unwrap_or(wanted)
                    || chosen_in.is_none() && matches!(stage, Stage::Pass(_))
            }),
        };
        (view.stage, view.block) = (stage, inlined.or_else(carried));
        view.function = Some(if inlined.is_some() {
            program.run().key(id)
        } else {
            key
        });
        (self.program, self.function) = (program, (stage != Stage::Ran).then_some(id));
    }

    pub fn run(&self) -> &Run {
        self.program.run()
    }

    pub fn passes(&self) -> Option<&FunctionPasses> {
        match &self.program {
            Program::AfterPass(_, passes) => Some(passes),
            Program::Open(_) => None,
        }
    }
}

/// `None` if no file tells of the optimiser.
pub(super) fn stages(snapshot: &Snapshot, view: &View, symbol: &str) -> Option<Stages> {
    let stages = Stages {
        has_run: snapshot.has_profile(),
        has_contexts: snapshot.run().profile_kind.has_contexts(),
        has_beliefs: snapshot.has_beliefs(),
        has_optimised: snapshot.has_optimised_run(),
        has_passes: matches!(view.stage, Stage::Pass(_)) || snapshot.has_passes_of(symbol),
        has_remarks: !snapshot.remarks.is_empty(),
        has_logs: snapshot.has_passes(),
    };
    (stages.has_optimised || stages.has_remarks || stages.has_logs).then_some(stages)
}
