//! The files that the worker has or is about to get.
//!
//! The page keeps their handles, so Cancel and recovery from a crash are one thing: a new worker,
//! and a replay of the files that had settled.

use std::collections::VecDeque;

use wasm_bindgen::JsCast;
use web_sys::{Blob, File};

use super::intake::{Incoming, Origin};
use super::protocol::{Bytes, Kept, Request};
use crate::draw::number::plural;
use crate::workspace::page::{Admission, Inventory, Opened, Role};

#[derive(Default)]
pub struct Library {
    /// Those that have been on screen.
    settled: Vec<Incoming>,
    /// Opened, but not yet on screen.
    fresh: Vec<Incoming>,
    opening: Option<Incoming>,
    waiting: VecDeque<Incoming>,
    closing: Vec<String>,
    /// Second profiles, which wait for the user's word.
    pub undecided: Vec<Incoming>,
    /// The bytes that are read, and that are to be read, since the files last settled.
    bytes: Option<[f64; 2]>,
    skipped: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Progress {
    pub task: String,
    /// `None` if there is no telling.
    pub share: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notice {
    Error(String),
    Remark(String),
}

impl Library {
    pub fn add(&mut self, files: Vec<Incoming>) {
        self.bytes.get_or_insert_default()[1] += files.iter().map(|f| f.blob.size()).sum::<f64>();
        self.undecided
            .retain(|old| files.iter().all(|new| new.name != old.name));
        self.waiting.extend(files);
    }

    pub fn remove(&mut self, name: String) {
        self.settled.retain(|file| file.name != name);
        self.fresh.retain(|file| file.name != name);
        self.closing.push(name);
    }

    /// Without an admission, the profile is left out.
    pub fn decide(&mut self, admission: Option<Admission>) {
        let count = match admission {
            None | Some(Admission::Sum) => self.undecided.len(),
            Some(_) => self.undecided.len().min(1),
        };
        let decided: Vec<Incoming> = self.undecided.drain(..count).collect();
        if let Some(admission) = admission {
            self.add(
                decided
                    .into_iter()
                    .map(|file| Incoming { admission, ..file })
                    .collect(),
            );
        }
    }

    /// For a new worker. Whatever had not settled is forgotten.
    pub fn replay(&mut self) {
        let settled = std::mem::take(self).settled;
        if !settled.is_empty() {
            self.add(settled.clone());
        }
        self.settled = settled;
    }

    fn open_files(&self) -> impl Iterator<Item = &Incoming> {
        self.settled.iter().chain(&self.fresh)
    }

    pub fn is_empty(&self) -> bool {
        self.settled.is_empty() && self.is_settled()
    }

    /// No file is on its way to the screen.
    pub fn is_settled(&self) -> bool {
        self.bytes.is_none()
    }

    pub fn settled(&self) -> &[Incoming] {
        &self.settled
    }

    /// The files that came in the same go as the one that is being opened.
    pub fn take_unsettled(&mut self) -> Vec<Incoming> {
        let files = self
            .fresh
            .drain(..)
            .chain(self.undecided.drain(..))
            .chain(self.waiting.drain(..));
        files.filter(|file| file.origin.is_users()).collect()
    }

    pub fn kept(&self) -> Vec<Kept> {
        let kept = |file: &Incoming| Kept {
            name: file.name.clone(),
            is_baseline: file.admission == Admission::Before,
            bytes: Bytes(file.blob.clone()),
        };
        self.settled.iter().map(kept).collect()
    }

    /// From now on an example's files stay when the user adds more.
    pub fn adopt(&mut self) {
        for file in &mut self.settled {
            file.origin = Origin::Address;
        }
    }

    pub fn opening(&self) -> Option<Origin> {
        Some(self.opening.as_ref()?.origin)
    }

    pub fn opening_name(&self) -> Option<&str> {
        Some(&self.opening.as_ref()?.name)
    }

    /// What is being opened, if it is on disk.
    pub fn opening_file(&self) -> Option<File> {
        self.opening.as_ref()?.blob.clone().dyn_into().ok()
    }

    pub fn replace(&mut self, original: &Blob, copy: &Blob) {
        let files = (self.settled.iter_mut().chain(&mut self.fresh)).chain(&mut self.waiting);
        for file in files
            .chain(&mut self.opening)
            .filter(|it| it.blob == *original)
        {
            file.blob = copy.clone();
        }
    }

    /// The file that was being opened is a bundle of these.
    pub fn expand(&mut self, files: Vec<Incoming>) {
        self.opening = None;
        self.add(files);
    }

    pub fn next_request(&mut self) -> Option<Request> {
        if let Some(name) = self.closing.pop() {
            return Some(Request::Close(name));
        }
        let file = self.waiting.pop_front()?;
        let is_example = |file: &Incoming| file.origin == Origin::Example;
        let admission = match !is_example(&file) && self.open_files().any(is_example) {
            true => Admission::Replace,
            false => file.admission,
        };
        let Incoming { name, blob, .. } = self.opening.insert(file).clone();
        Some(Request::Open {
            name,
            bytes: Bytes(blob),
            admission,
        })
    }

    pub fn opened(&mut self, outcome: Opened) -> Option<Notice> {
        let file = self.opening.take()?;
        self.bytes.get_or_insert_default()[0] += file.blob.size();
        match outcome {
            Opened::Added => self.keep(file),
            Opened::SecondProfile => self.undecided.push(file),
            Opened::OtherKind(_) | Opened::SameAs(_) if file.origin == Origin::Folder => {
                self.skipped += 1;
            }
            Opened::SameAs(twin) => {
                let remark = format!("left out {}: it holds the same counts as {twin}", file.name);
                return Some(Notice::Remark(remark));
            }
            // It cannot be summed, and the other answers are still open.
            Opened::Failed(why) if file.admission == Admission::Sum && file.origin.is_users() => {
                self.undecided.push(file);
                return Some(Notice::Error(why));
            }
            Opened::OtherKind(why) | Opened::Failed(why) => return Some(Notice::Error(why)),
        }
        None
    }

    /// An example makes way for the first of the user's own files.
    fn keep(&mut self, file: Incoming) {
        if file.origin != Origin::Example {
            for files in [&mut self.settled, &mut self.fresh] {
                let example = files.extract_if(.., |old| old.origin == Origin::Example);
                let names = example.map(|old| old.name);
                self.closing.extend(names.filter(|name| *name != file.name));
            }
        }
        self.fresh.push(file);
    }

    /// Notes that the worker has shown these files, unless more are on their way.
    pub fn settle(&mut self, inventory: &Inventory) -> Option<Notice> {
        if !self.waiting.is_empty() {
            return None;
        }
        let mut files: Vec<Incoming> = self.settled.drain(..).chain(self.fresh.drain(..)).collect();
        for (name, role, _) in &inventory.files {
            let admission = if *role == Role::Baseline {
                Admission::Before
            } else {
                Admission::Sum
            };
            let newest = files.iter().rposition(|file| file.name == *name);
            self.settled.extend(newest.map(|at| Incoming {
                admission,
                // A replay is not the user's doing.
                origin: match files[at].origin {
                    Origin::Example => Origin::Example,
                    _ => Origin::Address,
                },
                ..files.remove(at)
            }));
        }
        self.bytes = None;
        let skipped = std::mem::take(&mut self.skipped);
        (skipped > 0).then(|| {
            let skipped = plural(skipped, "file");
            Notice::Remark(format!(
                "passed over {skipped}: not IR, source or a new profile"
            ))
        })
    }

    pub fn progress(&self) -> Option<Progress> {
        let [read, all] = self.bytes?;
        let task = match self.opening.as_ref().or(self.waiting.front()) {
            Some(file) => format!("Reading {}", file.name),
            None => "Matching the profile to the IR".to_owned(),
        };
        Some(Progress {
            task,
            share: Some(read / all.max(1.0)),
        })
    }
}
