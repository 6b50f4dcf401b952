//! Follows functions through the dumps of logs.

use std::collections::HashMap;

use serde::Serialize;

use super::belief::{Belief, Effects, Reader};
use super::changes::fingerprint;
use super::damage::{Evidence, damage};
use crate::demangle;
use crate::ir::{PassDump, PassLog, Subprograms};
use crate::share::inflate::decompress;
use crate::workspace::{Error, with_plain_line_ends};

/// Below this, rounding explains it.
const SLIGHT: f64 = 0.005;

/// `irheat passes --json` prints these fields by name.
#[derive(Debug, Serialize)]
pub struct PassStep {
    /// `start` for a dump that follows no pass.
    pub pass: String,
    pub function: String,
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
    pub(super) is_change: bool,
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

/// Takes logs one after another, and keeps of each function only its latest state.
#[derive(Default)]
pub struct Timeline {
    /// In the order of the dumps.
    pub steps: Vec<PassStep>,
    /// A message for each dump that cannot be read.
    pub warnings: Vec<String>,
    /// Only this function is followed.
    wanted: Option<String>,
    /// With the fingerprint of its code.
    latest: HashMap<String, (Belief, u64)>,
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
        self.latest.clear();
        self.effects.clear();
    }

    pub fn add(&mut self, file: &str, bytes: Vec<u8>) -> Result<(), Error> {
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
        let pass = dump.pass.unwrap_or("start");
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
            self.latest.clear();
        }
        for module in modules.iter().flatten() {
            let reader = Reader::new(module);
            for function in &module.functions {
                let name = &function.name;
                if unit.as_ref().is_some_and(|it| !it.contains(&&**name)) || !self.follows(name) {
                    continue;
                }
                let Ok(body) = module.body(function).inspect_err(|it| warn(it)) else {
                    self.latest.remove(name);
                    continue;
                };
                let (belief, code) = (
                    reader.belief(function, body, &mut self.effects),
                    fingerprint(module, body),
                );
                let before = self.latest.get(name);
                let damage = before
                    .zip(dump.pass)
                    .and_then(|(it, pass)| damage(&it.0, &belief, pass));
                if dump.pass.is_some() || before.is_none() {
                    self.steps.push(PassStep {
                        pass: pass.to_owned(),
                        function: name.clone(),
                        blocks: belief.blocks,
                        entries: belief.entries,
                        cost: belief.entries.map(|_| belief.cost),
                        damage: damage.as_ref().map_or(0.0, |it| it.0),
                        is_change: damage.as_ref().is_some_and(|it| it.0 >= SLIGHT)
                            || before
                                .is_none_or(|it| (it.0.entries, it.1) != (belief.entries, code)),
                        evidence: damage.map(|it| it.1),
                        dump: position,
                    });
                }
                self.latest.insert(name.clone(), (belief, code));
            }
        }
        self.warnings.append(&mut warnings);
    }
}
