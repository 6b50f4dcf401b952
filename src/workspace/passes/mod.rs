//! Each function's size, believed cost and damage, pass by pass.

mod belief;
mod damage;

use std::collections::HashMap;

use serde::Serialize;

use self::belief::{Belief, Effects, Reader};
pub use self::damage::Evidence;
use super::Error;
use crate::demangle;
use crate::ir::{PassDump, PassLog};
use crate::share::inflate::decompress;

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
    latest: HashMap<String, Belief>,
    effects: Effects,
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
        let log = PassLog::new(&super::with_plain_line_ends(bytes.into_owned()));
        log.dumps().iter().for_each(|it| self.add_dump(file, it));
        Ok(())
    }

    fn follows(&self, symbol: &str) -> bool {
        self.wanted
            .as_ref()
            .is_none_or(|it| it == symbol || demangle::is_called(symbol, it))
    }

    fn add_dump(&mut self, file: &str, dump: &PassDump) {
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
        let modules = dump.modules(file).inspect_err(|it| warn(it));
        // The next dump would be blamed for this pass's work.
        if modules.is_err() {
            self.latest.clear();
        }
        for module in modules.iter().flatten() {
            let reader = Reader::new(module);
            for function in &module.functions {
                let name = &function.name;
                if !self.follows(name) || unit.as_ref().is_some_and(|it| !it.contains(&&**name)) {
                    continue;
                }
                let Ok(body) = module.body(function).inspect_err(|it| warn(it)) else {
                    self.latest.remove(name);
                    continue;
                };
                let belief = reader.belief(function, body, &mut self.effects);
                let before = self.latest.get(name);
                let damage = before
                    .zip(dump.pass)
                    .and_then(|(it, pass)| damage::damage(it, &belief, pass));
                if dump.pass.is_some() || before.is_none() {
                    self.steps.push(PassStep {
                        pass: pass.to_owned(),
                        function: name.clone(),
                        blocks: belief.blocks,
                        entries: belief.entries,
                        cost: belief.entries.map(|_| belief.cost),
                        damage: damage.as_ref().map_or(0.0, |it| it.0),
                        evidence: damage.map(|it| it.1),
                    });
                }
                self.latest.insert(name.clone(), belief);
            }
        }
        self.warnings.append(&mut warnings);
    }
}
