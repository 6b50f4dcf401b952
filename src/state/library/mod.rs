//! The files that the worker has or is about to get.
//!
//! The page keeps their handles, so Cancel and recovery from a crash are one thing: a new worker,
//! and a replay of the files that had settled.

mod inquiry;

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use itertools::chain;

use super::incoming::readmission;
use super::notice::{self};
use super::{Bytes, Collection, Incoming, Kept, Notice, Origin, Request, SetId};
use crate::share::Link;
use crate::view::{Admission, Answer, Inventory, Opened, free_name};
use inquiry::Inquiry;

/// In bytes.
const LARGE_FILE: f64 = 100e6;

#[derive(Default)]
pub struct Library {
    /// Those that have been on screen.
    settled: Vec<Incoming>,
    /// Opened, but not yet on screen.
    fresh: Vec<Incoming>,
    opening: Option<Incoming>,
    queue: VecDeque<Incoming>,
    closing: Vec<String>,
    /// Files that the worker has read, and that wait for a verdict. No two have one name.
    undecided: Vec<Incoming>,
    inquiry: Inquiry,
    /// The bytes that are read, and that are to be read, since the files last settled.
    bytes: Option<[f64; 2]>,
    /// If a folder is being read, its files of other kinds.
    passed_over: Option<Vec<String>>,
    /// What Undo goes back to.
    pub earlier: Option<Earlier>,
    /// Files that an unrelated one of the same name has replaced.
    replaced: Vec<Incoming>,
    /// Profiles whose counts others hold.
    left_out: Vec<Incoming>,
    /// The modules that the open profile was counted on, until a rebuild's took their names.
    superseded: Vec<Incoming>,
}

pub struct Earlier {
    pub files: Vec<Incoming>,
    pub link: Link,
    /// `None` if they were not the user's own.
    pub set: Option<SetId>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Progress {
    pub task: String,
    /// `None` if there is no telling.
    pub share: Option<f64>,
}

impl Library {
    /// For a new worker, which must have them replayed.
    pub fn of(settled: Vec<Incoming>) -> Self {
        Self {
            settled,
            ..Self::default()
        }
    }

    pub fn add(&mut self, mut files: Vec<Incoming>) {
        // WebAssembly gives no memory back. What it takes to read a large file can then hold the others.
        files.sort_by_key(|it| it.bytes.size < LARGE_FILE);
        self.bytes.get_or_insert_default()[1] += files.iter().map(|f| f.bytes.size).sum::<f64>();
        if files.iter().any(|file| file.origin == Origin::Folder) {
            self.passed_over.get_or_insert_default();
        }
        self.queue.extend(files);
        self.ask_again();
    }

    pub fn remove(&mut self, name: String) {
        self.settled.retain(|file| file.name != name);
        self.fresh.retain(|file| file.name != name);
        self.closing.push(name);
        self.superseded.clear();
        self.ask_again();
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
        let open = self.fresh.drain(..);
        let files = chain!(open, self.undecided.drain(..), self.queue.drain(..));
        files.filter(|file| file.origin.is_users()).collect()
    }

    /// The files on screen, with this view of them.
    pub fn collection(&self, fragment: String) -> Collection {
        let kept = |file: &Incoming| Kept {
            name: file.name.clone(),
            is_baseline: file.admission == Admission::Before,
            bytes: file.bytes.clone(),
        };
        let files = self.settled.iter().map(kept).collect();
        Collection { files, fragment }
    }

    /// From now on an example's files stay when the user adds more.
    pub fn adopt(&mut self) {
        for file in &mut self.settled {
            file.origin = Origin::Address;
        }
    }

    pub fn opening(&self) -> Option<&Incoming> {
        self.opening.as_ref()
    }

    pub fn replace(&mut self, original: &Bytes, copy: &Bytes) {
        let open = chain!(&mut self.settled, &mut self.fresh);
        let coming = chain!(&mut self.queue, &mut self.opening, &mut self.undecided);
        let aside = chain!(&mut self.left_out, &mut self.replaced, &mut self.superseded);
        let earlier = self.earlier.iter_mut().flat_map(|it| &mut it.files);
        let files = chain!(open, coming, aside, earlier);
        for file in files.filter(|it| Rc::ptr_eq(&it.bytes.handle, &original.handle)) {
            file.bytes = copy.clone();
        }
    }

    /// The file that was being opened is a bundle of these.
    pub fn expand(&mut self, mut files: Vec<Incoming>) {
        if self.opening.take().map(|it| it.origin) == Some(Origin::Hosted) {
            files.iter_mut().for_each(|it| it.origin = Origin::Hosted);
        }
        self.add(files);
    }

    /// The file that was being opened is an archive of these, and so stands for a folder.
    pub fn extract(&mut self, files: Vec<Kept>) {
        let Some(archive) = self.opening.take() else {
            return;
        };
        self.bytes.get_or_insert_default()[0] += archive.bytes.size;
        self.passed_over.get_or_insert_default();
        let entry = |file: Kept| Incoming {
            name: format!("{}/{}", archive.name, file.name),
            bytes: file.bytes,
            admission: archive.admission,
            origin: match archive.origin {
                Origin::Hosted => Origin::HostedArchive,
                _ => Origin::Folder,
            },
        };
        self.add(files.into_iter().map(entry).collect());
    }

    pub fn next_request(&mut self) -> Option<Request> {
        if let Inquiry::Answered(answer) = self.inquiry {
            self.inquiry = Inquiry::Idle;
            return Some(Request::Decide(Some(answer)));
        }
        if let Some(name) = self.closing.pop() {
            return Some(Request::Close(name));
        }
        let Some(mut file) = self.queue.pop_front() else {
            let Inquiry::Due = self.inquiry else {
                return None;
            };
            self.inquiry = Inquiry::Idle;
            // An address stands for the sum of its profiles.
            let answer = self.has_hosted_profiles().then_some(Answer::Sum);
            return Some(Request::Decide(answer));
        };
        if !matches!(file.admission, Admission::Sum | Admission::Before) {
            let is_taken = |name: &str| self.undecided.iter().any(|it| it.name == name);
            file.name = free_name(&file.name, is_taken);
        }
        self.opening = Some(file.clone());
        Some(Request::Open {
            name: file.name,
            bytes: file.bytes,
            admission: file.admission,
            is_found: file.origin.is_found(),
        })
    }

    pub fn opened(&mut self, outcome: Opened) -> Option<Notice> {
        let file = self.opening.take()?;
        self.bytes.get_or_insert_default()[0] += file.bytes.size;
        match outcome {
            Opened::Added => {
                self.close_example(&file);
                // The worker has closed its namesake already.
                self.closing.retain(|name| *name != file.name);
                self.fresh.push(file);
            }
            Opened::Waiting => {
                self.close_example(&file);
                self.undecided.push(file);
                self.inquiry = Inquiry::Due;
            }
            Opened::OtherKind(_) if file.origin.is_found() => {
                self.passed_over.get_or_insert_default().push(file.name);
            }
            Opened::OtherKind(why) | Opened::Failed(why) => return Some(Notice::Error(why)),
        }
        None
    }

    /// An example makes way for the first of the user's own files.
    fn close_example(&mut self, newcomer: &Incoming) {
        if newcomer.origin != Origin::Example {
            for files in [&mut self.settled, &mut self.fresh] {
                let example = files.extract_if(.., |old| old.origin == Origin::Example);
                self.closing.extend(example.map(|old| old.name));
            }
        }
    }

    /// Notes that the worker has shown these files, unless more are on their way.
    pub fn settle(&mut self, inventory: &Inventory) -> Vec<Notice> {
        if !self.queue.is_empty() {
            return Vec::new();
        }
        let files = self.settled.drain(..).chain(self.fresh.drain(..));
        let mut newest: HashMap<String, Incoming> = files.map(|it| (it.name.clone(), it)).collect();
        for (name, role, _) in &inventory.files {
            if let Some(mut file) = newest.remove(name) {
                file.admission = readmission(role.is_before());
                // A replay is not the user's doing.
                if file.origin != Origin::Example {
                    file.origin = Origin::Address;
                }
                self.settled.push(file);
            }
        }
        self.bytes = None;
        (self.passed_over.take()).map_or_else(Vec::new, |it| notice::of_folder(&it, inventory))
    }

    pub fn progress(&self) -> Option<Progress> {
        let [read, all] = self.bytes?;
        let task = match self.opening.as_ref().or(self.queue.front()) {
            Some(file) => format!("Reading {}", file.name),
            None => "Matching the profile to the IR".to_owned(),
        };
        let share = Some(read / all.max(1.0));
        Some(Progress { task, share })
    }
}
