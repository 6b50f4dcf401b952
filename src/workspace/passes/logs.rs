//! The logs of passes among the open files, and a function as any of their dumps has it.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::changes::changed_blocks;
use super::timeline::{PassStep, Timeline, unjudged};
use crate::ir::{BlockId, Body, FEWEST_PASSES, Module, PassLog, Subprograms, job_and_position};
use crate::lean::require_whole;
use crate::workspace::{Files, Run};

type NamedLog = (String, Arc<PassLog>);

/// The modules that come from logs: those of one file, or of one compilation's dump files in order.
fn pipelines(modules: &[Arc<Module>]) -> Vec<Vec<&Arc<Module>>> {
    let key = |it: &Module| {
        job_and_position(Path::new(&it.file)).unwrap_or_else(|| (it.file.as_str().into(), 0))
    };
    let keyed = modules
        .iter()
        .filter(|it| it.passes.is_some())
        .map(|it| (key(it), it));
    let keyed = Vec::from_iter(keyed.sorted_by(|a, b| a.0.cmp(&b.0)));
    let jobs = keyed
        .chunk_by(|a, b| a.0.0 == b.0.0)
        .map(|job| Vec::from_iter(job.iter().map(|it| it.1)));
    let is_pipeline = |job: &Vec<&Arc<Module>>| {
        logs(job).map(|it| it.1.dumps().len()).sum::<usize>() >= FEWEST_PASSES
            && (job_and_position(job[0].file.as_ref()).is_none()
                || logs(job).any(|it| it.1.has_counts()))
    };
    jobs.filter(is_pipeline).collect()
}

fn logs<'a>(job: &[&'a Arc<Module>]) -> impl Iterator<Item = (&'a str, &'a Arc<PassLog>)> {
    let files = job.iter().dedup_by(|a, b| a.file == b.file);
    files.filter_map(|it| Some((&*it.file, it.passes.as_ref()?)))
}

/// Without the dumps that only repeat other modules. Of a folder of dumps, the last ones stand.
pub(crate) fn standing_modules(modules: &[Arc<Module>]) -> Vec<Arc<Module>> {
    let pipelines = pipelines(modules);
    let mut left_out =
        HashSet::<_>::from_iter(pipelines.iter().flatten().map(|it| Arc::as_ptr(it)));
    let others = Vec::from_iter(
        modules
            .iter()
            .filter(|it| !left_out.is_empty() && !left_out.contains(&Arc::as_ptr(it))),
    );
    let defined = HashSet::<_>::from_iter(
        others
            .iter()
            .flat_map(|it| &it.functions)
            .map(|it| &it.name),
    );
    let sources = HashSet::<_>::from_iter(others.iter().map(|it| &it.source_filename));
    for job in pipelines {
        let is_folder = job_and_position(job[0].file.as_ref()).is_some();
        let last_whole = job.iter().rfind(|it| !it.is_partial).filter(|_| is_folder);
        let mut seen = HashSet::new();
        for module in job
            .iter()
            .rev()
            .filter(|it| last_whole.is_none_or(|last| Arc::ptr_eq(it, last)))
        {
            let names = module
                .functions
                .iter()
                .map(|it| &it.name)
                .filter(|_| !sources.contains(&module.source_filename));
            if names
                .filter(|it| !defined.contains(it) && (seen.insert(*it) || !is_folder))
                .count()
                > 0
            {
                left_out.remove(&Arc::as_ptr(module));
            }
        }
    }
    modules
        .iter()
        .filter(|it| !left_out.contains(&Arc::as_ptr(it)))
        .cloned()
        .collect()
}

impl Files {
    pub(crate) fn has_passes(&self) -> bool {
        !pipelines(&self.modules).is_empty()
    }

    /// Whether a log has a pass that ran on just this function, or on its loops.
    pub(crate) fn has_passes_of(&self, symbol: &str) -> bool {
        let pipelines = pipelines(&self.modules);
        let mut dumps = pipelines
            .iter()
            .flat_map(|it| logs(it))
            .flat_map(|it| it.1.dumps());
        dumps.any(|it| it.functions().is_some_and(|it| it.contains(&symbol)))
    }

    /// The steps that change a function that has counts, each with its position among that function's. The
    /// logs come in the order that the steps know them by.
    fn changes(&self, symbol: Option<&str>) -> (Vec<(usize, PassStep)>, Vec<NamedLog>) {
        let (mut timeline, mut all) = (Timeline::of(symbol.map(str::to_owned)), Vec::new());
        for job in pipelines(&self.modules) {
            timeline.start_job();
            for (file, log) in logs(&job) {
                timeline.add_log(file, log);
                all.push((file.to_owned(), Arc::clone(log)));
            }
        }
        let mut steps = timeline.steps;
        steps.retain(|it| it.is_change && symbol.is_none_or(|symbol| it.function == symbol));
        let counted = steps
            .iter()
            .filter(|it| it.entries.is_some())
            .map(|it| (it.function.clone(), it.file.clone()));
        let counted = HashSet::<_>::from_iter(counted);
        steps.retain(|it| {
            it.entries.is_some()
                || it.is_unjudged
                || !counted.contains(&(it.function.clone(), it.file.clone()))
        });
        let mut lengths = HashMap::<_, usize>::new();
        let numbered = |step: PassStep| {
            let length = lengths
                .entry((step.function.clone(), step.file.clone()))
                .or_default();
            (std::mem::replace(length, *length + 1), step)
        };
        (steps.into_iter().map(numbered).collect(), all)
    }

    /// The most harmful first, each with its position in [`FunctionPasses::steps`].
    /// It also says so if some could not be judged.
    pub(crate) fn damaging_passes(&self) -> (Vec<(usize, PassStep)>, Option<String>) {
        let (mut steps, _) = self.changes(None);
        let gap = unjudged(steps.iter().map(|it| &it.1));
        steps.retain(|it| it.1.verdict().is_some());
        steps.sort_by(|a, b| b.1.harm().total_cmp(&a.1.harm()));
        (steps, gap)
    }
}

/// One function's way through the optimiser.
#[derive(Debug)]
pub(crate) struct FunctionPasses {
    pub symbol: String,
    /// The source file that was asked for.
    pub file: Option<String>,
    /// Those that change it, from when it gets counts.
    pub steps: Vec<PassStep>,
    logs: Vec<NamedLog>,
    subprograms: Subprograms,
}

impl FunctionPasses {
    pub fn new(files: &Files, symbol: &str, file: Option<String>) -> Self {
        let ((mut steps, logs), mut subprograms) =
            (files.changes(Some(symbol)), Subprograms::default());
        let own = file.clone().or_else(|| steps.first()?.1.file.clone());
        steps.retain(|it| it.1.file.is_none() || it.1.file == own);
        let homes = files
            .modules
            .iter()
            .filter(|it| !it.is_partial && it.functions.iter().any(|it| it.name == symbol));
        homes
            .unique_by(|it| (&it.source_filename, it.is_optimised()))
            .for_each(|it| subprograms.add(it));
        Self {
            symbol: symbol.to_owned(),
            file,
            steps: steps.into_iter().map(|it| it.1).collect(),
            logs,
            subprograms,
        }
    }

    /// It defines this function alone.
    fn module(&self, step: usize) -> Option<Module> {
        let [log, dump] = self.steps.get(step)?.dump;
        let (file, log) = &self.logs[log];
        let mut modules = log.dumps()[dump].modules(file, &self.subprograms).ok()?;
        modules.iter_mut().for_each(|it| it.extract(&self.symbol));
        modules.into_iter().find(|it| !it.functions.is_empty())
    }

    /// A program of this function alone, as a step leaves it.
    pub fn run(&self, step: usize) -> Option<Run> {
        Some(Run::new(
            &[self.module(step)?.into()],
            None,
            Default::default(),
        ))
    }

    /// Those of `code`, which is the function after this step.
    pub fn changed_blocks(&self, step: usize, code: (&Module, &Body)) -> Vec<BlockId> {
        require_whole();
        let changed = || {
            let old = self.module(step.checked_sub(1)?)?;
            Some(changed_blocks([
                (&old, old.body(&old.functions[0]).ok()?),
                code,
            ]))
        };
        changed().unwrap_or_default()
    }
}
