//! What becomes of the profiles that wait: which need no question, and what each answer does.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::{Answer, Decision, Question, Waiting, free_name};
use crate::draw::number::plural;
use crate::view::files::contents;
use crate::workspace::{
    Arrival, Claim, Error, Files, Overlap, Profiles, Relation, Side, Snapshot, Survey, listed,
};

impl Waiting {
    /// By position.
    fn take(&mut self, chosen: &HashSet<usize>) -> Vec<Arrival> {
        let mut positions = 0..;
        let is_chosen = |_: &mut Arrival| positions.next().is_some_and(|it| chosen.contains(&it));
        self.profiles.extract_if(.., is_chosen).collect()
    }
}

fn profiles(snapshot: &Snapshot, side: Side) -> &Profiles {
    snapshot.side(side).0
}

fn names(profiles: &Profiles) -> String {
    listed(&Vec::from_iter(profiles.by_name.keys().map(String::as_str)))
}

/// The first waiting profile that restates no others.
fn subject(survey: &Survey) -> usize {
    let omitted = survey.overlaps.iter().filter(|it| survey.omits(it));
    let omitted: HashSet<usize> = omitted.filter_map(|it| survey.arrival(it.file)).collect();
    let mut positions = (0..survey.files.len()).filter_map(|it| survey.arrival(it));
    positions.find(|it| !omitted.contains(it)).unwrap_or(0)
}

impl Decision<'_> {
    fn survey(&self, side: Side) -> Survey<'_> {
        Survey::new(profiles(self.workspace, side), &self.waiting.profiles)
    }

    pub(super) fn carry_out(&mut self, answer: Answer) -> Result<(), Error> {
        let count = self.waiting.profiles.len();
        match answer {
            _ if count == 0 => {}
            Answer::Sum => self.join(Side::Current, &HashSet::from_iter(0..count))?,
            Answer::Skip => (self.waiting.profiles, self.waiting.held) = Default::default(),
            Answer::Replace | Answer::After => self.place_subject(answer, Side::Current)?,
            Answer::Before | Answer::JoinBaseline => self.place_subject(answer, Side::Baseline)?,
        }
        self.waiting.known = self.waiting.profiles.len();
        Ok(())
    }

    fn place_subject(&mut self, answer: Answer, side: Side) -> Result<(), Error> {
        let at = subject(&self.survey(Side::Current));
        let name = self.waiting.profiles[at].name.clone();
        let has_ir = self.waiting.held.iter().any(|it| it.belongs_to(&name));
        let change = self.make_room(answer, has_ir);
        self.verdict.changes.extend(change);
        self.join(side, &HashSet::from([at]))?;
        let is_comparison = answer != Answer::Replace;
        self.bring_build(&name, side, is_comparison)?;
        self.waiting.lacks_ir = (is_comparison && !has_ir).then_some(side);
        self.verdict.starts_comparison = is_comparison;
        Ok(())
    }

    /// Gives words for whatever it has closed.
    fn make_room(&mut self, answer: Answer, has_ir: bool) -> Option<String> {
        let Files {
            current,
            baseline,
            baseline_modules,
            ..
        } = self.workspace.files_mut();
        match answer {
            Answer::Replace => {
                let old = names(&std::mem::take(current));
                Some(match has_ir {
                    true => format!("the new profile and its IR have replaced {old} and its IR"),
                    false => format!("the new profile has replaced {old}"),
                })
            }
            Answer::After => {
                let old = names(baseline);
                let its_ir = (!baseline_modules.is_empty()).then_some(" and its IR");
                *baseline = std::mem::take(current);
                baseline_modules.clear();
                let (new, its_ir) = (names(baseline), its_ir.unwrap_or_default());
                match &*old {
                    "" if its_ir.is_empty() => None,
                    "" => Some(format!(
                        "the baseline is now {new}, and the old IR is closed"
                    )),
                    _ => Some(format!(
                        "the baseline is now {new}, in the place of {old}{its_ir}"
                    )),
                }
            }
            Answer::Before => {
                let old = names(&std::mem::take(baseline));
                (!old.is_empty()).then(|| format!("the new baseline has replaced {old}"))
            }
            Answer::Sum | Answer::Skip | Answer::JoinBaseline => None,
        }
    }

    /// Adds waiting profiles to a side's sum, each under a name of its own. After a failure they
    /// still wait.
    fn join(&mut self, side: Side, chosen: &HashSet<usize>) -> Result<(), Error> {
        let mut taken: HashSet<String> = self.workspace.names().cloned().collect();
        let mut arrivals = self.waiting.profiles.clone();
        let mut old_names = HashMap::new();
        let mut positions = 0..;
        arrivals.retain(|_| positions.next().is_some_and(|it| chosen.contains(&it)));
        for arrival in &mut arrivals {
            let name = free_name(&arrival.name, |it| taken.contains(it));
            taken.insert(name.clone());
            old_names.insert(name.clone(), std::mem::replace(&mut arrival.name, name));
        }
        let summed = (self.workspace.files_mut().side_mut(side).0).add_once(&arrivals)?;
        self.waiting.take(chosen);
        (self.waiting.lacks_ir, self.verdict.opens_profile) = (None, true);
        for omission in summed.omissions {
            let (name, predicate) = (omission.name, omission.predicate);
            match old_names.remove(&name) {
                Some(name) => self.verdict.leave_out(&name, &predicate),
                None => (self.verdict.changes).push(format!("closed {name}: it {predicate}")),
            }
        }
        let opened = |it: Arrival| Some([old_names.remove(&it.name)?, it.name]);
        (self.verdict.opened).extend(arrivals.into_iter().filter_map(opened));
        let warnings = summed.warnings.iter().map(|it| format!("the profile {it}"));
        self.verdict.warnings = warnings.collect();
        Ok(())
    }

    pub(super) fn settle_profiles(&mut self) -> Result<(), Error> {
        self.leave_out_those_given_again();
        if !self.workspace.has_profile() && !self.waiting.profiles.is_empty() {
            let first = subject(&self.survey(Side::Current));
            self.join(Side::Current, &HashSet::from([first]))?;
        }
        for side in [Side::Current, Side::Baseline] {
            if !self.waiting.profiles.is_empty()
                && !profiles(self.workspace, side).by_name.is_empty()
            {
                self.settle_restatements(side)?;
            }
        }
        Ok(())
    }

    /// A browser tells no file's path, so only its counts show that it has been given before. Equal
    /// files that come together are separate runs.
    fn leave_out_those_given_again(&mut self) {
        if self.waiting.known >= self.waiting.profiles.len() {
            return;
        }
        let survey = self.survey(Side::Current);
        let new = |file| survey.arrival(file).filter(|&it| it >= self.waiting.known);
        let equals = survey
            .overlaps
            .iter()
            .filter(|it| it.relation == Relation::Equal);
        let mut equals = equals.map(|it| (it.others[0], it.file)).into_group_map();
        for (&first, files) in &mut equals {
            files.insert(0, first);
        }
        let mut repeats = HashMap::new();
        for files in equals.values() {
            if let Some(&old) = files.iter().find(|&&it| new(it).is_none()) {
                let is_asked = |at: &usize| self.waiting.profiles[*at].claim != Claim::Insisted;
                let again = files.iter().filter_map(|&it| new(it)).filter(is_asked);
                let predicate = format!(
                    "holds the same counts as {}, which was there already",
                    survey.files[old].0
                );
                repeats.extend(again.map(|at| (at, predicate.clone())));
            }
        }
        self.leave_out(repeats);
    }

    /// Leaves out what restates open files alone, and takes a run in the place of its open copy.
    fn settle_restatements(&mut self, side: Side) -> Result<(), Error> {
        let survey = self.survey(side);
        let (mut repeats, mut originals) = (HashMap::new(), HashSet::new());
        for overlap in survey.overlaps.iter().filter(|it| survey.omits(it)) {
            let mut waiting = overlap.others.iter().filter_map(|&it| survey.arrival(it));
            match survey.arrival(overlap.file) {
                Some(at)
                    if waiting.all(|it| repeats.contains_key(&it) || originals.contains(&it)) =>
                {
                    repeats.insert(at, overlap.predicate(&survey.files));
                }
                None if overlap.relation == Relation::Converted => {
                    originals.extend(waiting.filter(|it| !repeats.contains_key(it)));
                }
                _ => {}
            }
        }
        let name = |&at: &usize| self.waiting.profiles[at].name.clone();
        let originals: HashSet<String> = originals.iter().map(name).collect();
        self.leave_out(repeats);
        let waiting = self.waiting.profiles.iter();
        let chosen = HashSet::from_iter(waiting.positions(|it| originals.contains(&it.name)));
        match chosen.is_empty() {
            true => Ok(()),
            false => self.join(side, &chosen),
        }
    }

    /// Takes positions among the waiting, each with words that follow "it".
    fn leave_out(&mut self, repeats: HashMap<usize, String>) {
        for (at, profile) in self.waiting.profiles.iter().enumerate() {
            if let Some(predicate) = repeats.get(&at) {
                self.verdict.leave_out(&profile.name, predicate);
            }
        }
        self.waiting.take(&repeats.into_keys().collect());
    }

    pub(super) fn question(&self, refusal: Option<Error>) -> Option<Question> {
        let waiting = Some(&self.waiting.profiles).filter(|it| !it.is_empty())?;
        let survey = self.survey(Side::Current);
        let mut others = Vec::from_iter(waiting.iter().map(|it| it.name.clone()));
        let at = subject(&survey);
        let (subject, profile) = (others.remove(at), &waiting[at].profile);
        let Files {
            current, baseline, ..
        } = &***self.workspace;
        let namesake = (current.by_name.get(&subject)).or(baseline.by_name.get(&subject));
        let mut notes = Vec::from_iter(namesake.map(|open| {
            let [new, open] = [profile, open].map(|it| contents(it));
            format!("the new one ({new}) has the name of an open one ({open})")
        }));
        let is_of_waiting = |it: &&Overlap| it.files().any(|file| survey.arrival(file).is_some());
        notes.extend(survey.overlaps.iter().filter(is_of_waiting).map(|overlap| {
            let fate = if survey.omits(overlap) {
                ", so a sum leaves it out"
            } else {
                ""
            };
            format!(
                "the profile {} {}{fate}",
                survey.files[overlap.file].0,
                overlap.predicate(&survey.files)
            )
        }));
        let held = &self.waiting.held;
        let its_ir = held.iter().filter(|it| it.belongs_to(&subject));
        let modules: usize = its_ir.map(|it| it.modules().len()).sum();
        notes.extend((modules > 0).then(|| {
            format!(
                "it comes with {} of another build. A comparison counts each side on its own IR",
                plural(modules, "module")
            )
        }));
        let has_baseline = !baseline.by_name.is_empty();
        notes.extend(has_baseline.then(|| {
            format!(
                "the baseline is {}. “Before” puts this profile in its place, and “after” puts {} there",
                names(baseline),
                names(current)
            )
        }));
        Some(Question {
            subject,
            others,
            held: held.iter().map(|it| it.name.clone()).collect(),
            notes,
            has_baseline,
            refusal: refusal.map(|it| it.to_string()),
        })
    }
}
