//! `irheat cc --use`: the flags of a build with a profile, and the remarks that it leaves.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::capture::DEBUG_FLAGS;
use super::compiler::{Compiler, joined, llvm_option};
use super::plan::{Job, Plan};
use crate::cli::messages::report;
use crate::cli::wrapper::failure::Failure;
use crate::cli::wrapper::folder::Folder;
use crate::cli::wrapper::ledger::tag;
use crate::cli::wrapper::optimising::{DUMP_OPTION, has_samples, usable_profile};
use crate::cli::wrapper::passes::Recording;

const SAVE_REMARKS: &str = "-fsave-optimization-record";

pub(super) struct Optimised {
    pub flags: Vec<OsString>,
    /// Each file that a job writes its remarks to, with the output that the job goes into.
    records: Vec<(PathBuf, String)>,
    /// The user's own flags ask for those files.
    are_wanted: bool,
    /// Files of those names from before, which come back when this is dropped.
    _earlier: Vec<SetAside>,
    /// `-fprofile-use=…` or `-fprofile-sample-use=…`
    profile: OsString,
}

/// A file's own path, and where it is for now.
struct SetAside(PathBuf, PathBuf);

impl SetAside {
    fn new(path: PathBuf) -> Result<Self, Failure> {
        let hidden = path.with_file_name(format!(
            ".{}.irheat-kept",
            path.file_name().unwrap_or_default().display()
        ));
        fs::rename(&path, &hidden).map_err(Failure::at(&path))?;
        Ok(Self(path, hidden))
    }
}

impl Drop for SetAside {
    fn drop(&mut self) {
        if let Err(cause) = fs::rename(&self.1, &self.0) {
            report(
                "warning",
                &format!(
                    "{} is left as {}: {cause}",
                    self.0.display(),
                    self.1.display()
                ),
            );
        }
    }
}

impl Optimised {
    pub fn new(
        compiler: &Compiler,
        plan: &Plan,
        profile: &Path,
        folder: &Folder,
    ) -> Result<Self, Failure> {
        let merger = || {
            let answer = compiler.ask(compiler.bare().arg("-print-prog-name=llvm-profdata"));
            String::from_utf8_lossy(&answer.map(|it| it.stdout).unwrap_or_default())
                .trim_end()
                .into()
        };
        let are_wanted = plan.jobs().any(|it| it.remarks_file().is_some());
        let profile = usable_profile(profile, folder, merger)?;
        let profile = match has_samples(&profile) {
            true => joined("-fprofile-sample-use=", &profile),
            false => joined("-fprofile-use=", &profile),
        };
        let mut flags = vec![
            "--start-no-unused-arguments".into(),
            profile.clone(),
            SAVE_REMARKS.into(),
            "-fdiagnostics-show-hotness".into(),
            "--end-no-unused-arguments".into(),
        ];
        // Only the driver knows where each job will write.
        let full = compiler.plan_with(&flags)?;
        let records = full.iter().flat_map(|plan| {
            let record = |job: &Job| {
                Some((
                    plan.destination(job).to_owned(),
                    job.remarks_file()?.to_owned(),
                ))
            };
            plan.jobs().filter_map(record)
        });
        let records = Vec::from_iter(records);
        // Clang has no flag that sends the remarks of several sources elsewhere.
        let earlier = records
            .iter()
            .filter(|_| !are_wanted)
            .flat_map(|it| with_thin_parts(&it.1));
        let earlier = earlier
            .filter(|it| it.is_file())
            .map(SetAside::new)
            .collect::<Result<_, _>>()?;
        if plan.compiles() {
            flags.extend(llvm_option(DUMP_OPTION));
        }
        Ok(Self {
            flags,
            records,
            are_wanted,
            _earlier: earlier,
            profile,
        })
    }

    /// After the outputs' modules have been replaced.
    pub fn keep_remarks(&self, folder: &Folder, has_succeeded: bool) -> Result<(), Failure> {
        for records in self.records.chunk_by(|a, b| a.0 == b.0) {
            let files = Vec::from_iter(records.iter().flat_map(|it| with_thin_parts(&it.1)));
            if has_succeeded {
                folder.add_remarks(&tag(&records[0].0), &files)?;
            }
            for file in files.iter().filter(|_| !self.are_wanted) {
                // A job that failed has written none.
                let _ = fs::remove_file(file);
            }
        }
        Ok(())
    }

    /// It too comes after the outputs' modules have been replaced. A recording has the name of its module's source.
    pub fn record_passes(
        &self,
        compiler: &Compiler,
        mut recordings: Vec<(String, Recording)>,
        folder: &Folder,
        scratch: &Path,
    ) -> Result<(), Failure> {
        if recordings.is_empty() {
            return Ok(());
        }
        let flags = Vec::from_iter(
            DEBUG_FLAGS
                .map(Into::into)
                .into_iter()
                .chain([self.profile.clone()]),
        );
        let plan = compiler.plan_with(&flags)?;
        for product in plan.iter().flat_map(Plan::products) {
            for (number, compile) in product.compiles.iter().enumerate() {
                if let Some(at) = recordings
                    .iter()
                    .position(|it| compile.names.contains(&it.0))
                {
                    let (recording, mut command) = (
                        recordings.remove(at).1,
                        compile.job.without_outputs(scratch),
                    );
                    command.args(recording.options().flat_map(llvm_option));
                    recording.run(
                        &mut command,
                        folder,
                        [&format!("passes{number}"), &tag(&product.path)],
                    )?;
                }
            }
        }
        Ok(())
    }
}

/// ThinLTO writes `FILE.thin.N.yaml` for each module.
fn with_thin_parts(file: &str) -> Vec<PathBuf> {
    let path = PathBuf::from(file);
    let start = format!("{}.thin.", path.file_name().unwrap_or_default().display());
    let folder = path
        .parent()
        .filter(|it| *it != Path::new(""))
        .unwrap_or(".".as_ref());
    let entries = file
        .contains("opt.ld.")
        .then(|| fs::read_dir(folder).ok())
        .flatten();
    let parts = entries
        .into_iter()
        .flatten()
        .flatten()
        .filter(|it| it.file_name().to_string_lossy().starts_with(&start));
    let mut files = Vec::from_iter(parts.map(|it| it.path()).chain([path.clone()]));
    files.sort();
    files
}
