//! Follows functions through the dumps of logs.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;

use super::belief::{Belief, Effects, Reader};
use super::changes::fingerprint;
use super::damage::{Evidence, damage};
use crate::demangle;
use crate::draw::number::plural;
use crate::ir::{Body, Module, PassDump, PassLog, Subprograms, job_and_position};
use crate::share::bundle::Member;
use crate::share::inflate::decompress;
use crate::workspace::{Error, file_name, read_bundle, with_plain_line_ends};

/// Below this, rounding explains it.
const SLIGHT: f64 = 0.005;

/// `irheat passes --json` prints these fields by name.
#[derive(Debug, Serialize)]
pub struct PassStep {
    /// `start` for a dump that follows no pass.
    pub pass: String,
    pub function: String,
    /// The name of its source file, which tells local functions of one name apart.
    pub file: Option<String>,
    pub blocks: usize,
    pub entries: Option<u64>,
    #[serde(rename = "self")]
    pub cost: Option<u64>,
    pub damage: f64,
    pub evidence: Option<Evidence>,
    /// The position of its log among those that were added, and of its dump in that.
    #[serde(skip)]
    pub(super) dump: [usize; 2],
    /// Its code or its counts differ from those of the function's last step.
    #[serde(skip)]
    pub is_change: bool,
    /// The function has had counts, and this dump or the last lacks them.
    #[serde(skip)]
    pub is_unjudged: bool,
}

impl PassStep {
    /// What its damage rests on, unless that is slight.
    pub fn verdict(&self) -> Option<String> {
        self.evidence
            .as_ref()
            .filter(|_| self.damage >= SLIGHT)
            .map(Evidence::to_string)
    }

    /// The instructions that its damage bears on.
    pub fn harm(&self) -> f64 {
        self.damage * self.cost.unwrap_or(0) as f64
    }
}

/// What is kept of one function in one compilation.
#[derive(Default)]
struct History {
    file: Option<String>,
    /// The first that has counts, which are the profile's own.
    first: Option<Belief>,
    /// With the fingerprint of its code.
    latest: Option<(Belief, u64)>,
}

impl History {
    fn advance(&mut self, belief: Belief, code: u64, pass: Option<&str>) -> PassStep {
        let before = self.latest.as_ref();
        let damage = before
            .zip(pass)
            .and_then(|(it, pass)| damage(self.first.as_ref()?, &it.0, &belief, pass));
        let step = PassStep {
            pass: pass.unwrap_or("start").to_owned(),
            function: String::new(),
            file: self.file.clone(),
            blocks: belief.blocks,
            entries: belief.entries,
            cost: belief.entries.map(|_| belief.cost),
            damage: damage.as_ref().map_or(0.0, |it| it.0),
            is_change: damage.as_ref().is_some_and(|it| it.0 >= SLIGHT)
                || before.is_none_or(|it| (it.0.entries, it.1) != (belief.entries, code)),
            is_unjudged: self.first.is_some()
                && before
                    .and_then(|it| it.0.entries)
                    .and(belief.entries)
                    .is_none(),
            evidence: damage.map(|it| it.1),
            dump: [0; 2],
        };
        if self.first.is_none() && belief.entries.is_some() {
            self.first = Some(belief.clone());
        }
        self.latest = Some((belief, code));
        step
    }
}

/// The name of the file that a function is written in.
pub(crate) fn own_file(module: &Module, body: &Body) -> Option<String> {
    let line = body
        .instructions
        .iter()
        .find_map(|it| module.lines_outward(it).last())?;
    Some(file_name(&line.file.path).to_owned())
}

/// Says so if some of these steps could not be judged.
pub fn unjudged<'a>(steps: impl Iterator<Item = &'a PassStep>) -> Option<String> {
    let count = steps.filter(|it| it.is_unjudged).count();
    (count > 0).then(|| format!(
        "{} cannot be judged, as a dump of a function has no weights without `-mllvm -print-prof-data` or `-mllvm -print-module-scope`",
        plural(count, "step")
    ))
}

/// Takes logs one after another, and keeps of each function only its latest state.
#[derive(Default)]
pub struct Timeline {
    /// In the order of the dumps.
    pub steps: Vec<PassStep>,
    /// A message for each dump that cannot be read.
    pub warnings: Vec<String>,
    /// Only this function is followed.
    wanted: Option<String>,
    histories: HashMap<String, History>,
    effects: Effects,
    logs: usize,
}

impl Timeline {
    pub fn of(wanted: Option<String>) -> Self {
        Self {
            wanted,
            ..Self::default()
        }
    }

    /// What follows is of another compilation.
    pub fn start_job(&mut self) {
        self.histories.clear();
        self.effects.clear();
    }

    pub fn add(&mut self, file: &str, bytes: Vec<u8>) -> Result<(), Error> {
        if let Some(bundle) = read_bundle(file, &bytes)? {
            let position = |it: &Member| {
                job_and_position(it.name.as_ref()).unwrap_or((it.name.as_str().into(), 0))
            };
            for (_, job) in &bundle
                .files
                .into_iter()
                .sorted_by_key(position)
                .chunk_by(|it| position(it).0)
            {
                self.start_job();
                job.for_each(|it| {
                    self.add_log(&it.name, &PassLog::read(&with_plain_line_ends(it.bytes)))
                });
            }
            return Ok(());
        }
        let bytes = decompress(bytes)
            .map_err(|flaw| Error::unusable(file, &format!("this file {flaw}")))?;
        self.add_log(
            file,
            &PassLog::read(&with_plain_line_ends(bytes.into_owned())),
        );
        Ok(())
    }

    pub(super) fn add_log(&mut self, file: &str, log: &PassLog) {
        for (at, dump) in log.dumps().iter().enumerate() {
            self.add_dump(file, dump, [self.logs, at]);
        }
        self.logs += 1;
    }

    fn follows(&self, symbol: &str) -> bool {
        self.wanted
            .as_ref()
            .is_none_or(|it| it == symbol || demangle::is_called(symbol, it))
    }

    fn add_dump(&mut self, file: &str, dump: &PassDump, position: [usize; 2]) {
        if dump.starts_job {
            self.start_job();
        }
        let unit = dump.functions();
        if unit
            .as_ref()
            .is_some_and(|all| !all.iter().any(|it| self.follows(it)))
        {
            return;
        }
        let own = dump.pass.unwrap_or("start");
        let pass = &dump
            .unprinted
            .map_or(own.to_owned(), |it| format!("{it} + {own}"));
        let mut warnings = Vec::new();
        let mut warn = |cause: &dyn ToString| {
            warnings.push(format!(
                "{file}: the dump after {pass} is left out: {}",
                cause.to_string()
            ))
        };
        let modules = dump
            .modules(file, &Subprograms::default())
            .inspect_err(|it| warn(it));
        // The next dump would be blamed for this pass's work.
        if modules.is_err() {
            self.histories.values_mut().for_each(|it| it.latest = None);
        }
        for module in modules.iter().flatten() {
            let reader = Reader::new(module);
            for function in &module.functions {
                let name = &function.name;
                if unit.as_ref().is_some_and(|it| !it.contains(&&**name)) || !self.follows(name) {
                    continue;
                }
                let Ok(body) = module.body(function).inspect_err(|it| warn(it)) else {
                    self.histories.remove(name);
                    continue;
                };
                let belief = reader.belief(function, body, &mut self.effects);
                let history = self
                    .histories
                    .entry(name.clone())
                    .or_insert_with(|| History {
                        file: own_file(module, body),
                        ..History::default()
                    });
                let is_first = history.latest.is_none();
                let step = PassStep {
                    function: name.clone(),
                    dump: position,
                    ..history.advance(
                        belief,
                        fingerprint(module, body),
                        dump.pass.map(|_| &**pass),
                    )
                };
                self.steps
                    .extend(Some(step).filter(|_| dump.pass.is_some() || is_first));
            }
        }
        self.warnings.append(&mut warnings);
    }
}
