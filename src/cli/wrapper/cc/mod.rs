//! `irheat cc`: runs clang so that IR and profile end up in one folder.

mod capture;
mod collector;
mod compiler;
mod exact;
mod optimised;
mod plan;
mod precedent;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use self::optimised::Optimised;
use super::dumps::Dump;
use super::failure::{FIRST_CONTEXTUAL_CLANG, Failure};
use super::folder::{CLASSIC_PROFILE, Folder, default_folder};
use super::ledger::{Entry, tag};
use super::passes::{self, Recording};
use super::sources::{self, PrefixMap};
use super::{optimising, signals};
use crate::cli::messages::report;
use crate::ir::Module;
use capture::capture;
use compiler::{Compiler, joined, llvm_option};
use plan::{Compile, Plan};
use precedent::PlainCompile;

/// Run clang so that the IR and the program's profile land in one folder
#[derive(Debug, Args)]
#[command(after_help = "\
Each compile or link moves the folder's profiles into .earlier, as they are of other code.

Examples:
  irheat cc -- clang -O2 app.c -o app && ./app && irheat open
  irheat cc --root serve -- clang++ -O2 app.cpp -o app
  IRHEAT_DIR=$PWD/irheat-out make CC='irheat cc -- clang' CXX='irheat cc -- clang++'")]
pub struct Arguments {
    /// Count each call path under this function apart. C++ needs the mangled name
    #[arg(long = "root", value_name = "FUNCTION", value_parser = NonEmptyStringValueParser::new())]
    roots: Vec<String>,
    /// Optimise with this classic or sample profile, or with a folder's, and keep the optimised IR and the remarks
    #[arg(long = "use", value_name = "PROFILE", conflicts_with = "roots")]
    profile: Option<PathBuf>,
    /// Also record each pass over this function, in a second compile
    #[arg(long, value_name = "FUNCTION", requires = "profile")]
    passes: Vec<String>,
    /// The folder. By default $IRHEAT_DIR, or else irheat-out; for --use, that with -use at its end
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Clang and its arguments
    #[arg(required = true, last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Arguments {
    pub fn run(self) -> Result<ExitStatus, Failure> {
        signals::defer();
        let outcome = wrap(self);
        signals::obey();
        outcome
    }
}

fn wrap(arguments: Arguments) -> Result<ExitStatus, Failure> {
    let mut compiler = Compiler::new(arguments.command);
    let chosen = arguments.out.clone().unwrap_or_else(default_folder);
    let recalled = PlainCompile::of(&compiler).and_then(|it| it.recall(&chosen));
    let is_recalled = recalled.is_some();
    let plan = match recalled {
        None => compiler.plan()?,
        plan => plan,
    };
    let Some(plan) = plan.filter(Plan::builds_the_project) else {
        return compiler.run(&mut compiler.command(&[]));
    };
    if let Some(profile) = &arguments.profile {
        return optimise(
            &compiler,
            &plan,
            (profile, &arguments.passes),
            &optimising::open_folder(arguments.out)?,
        );
    }
    let roots = arguments.roots;
    if !roots.is_empty() && plan.version < FIRST_CONTEXTUAL_CLANG {
        return Err(Failure::OldClang(plan.version));
    }
    let folder = Folder::open(arguments.out)?;
    let scratch = folder.scratch(&plan.outputs())?;
    if !is_recalled && let Some(compile) = PlainCompile::of(&compiler) {
        compile.remember(&plan, &folder);
    }

    let mut flags = match roots.is_empty() {
        true => classic_flags(&plan, &folder)?,
        false => contextual_flags(&plan, &roots),
    };
    if let Some(link) = plan.final_link() {
        flags.extend(match roots.is_empty() {
            true => exact::link_flags(&compiler, &plan, scratch.path())?,
            false => collector::link_flags(&compiler, &plan, link, &folder, scratch.path())?,
        });
    }
    let exact = (roots.is_empty() && plan.compiles()).then(|| exact::compile_flags(&plan));
    let (exact_flags, comment) = exact.unzip();
    flags.extend(exact_flags.into_iter().flatten());
    let build = || {
        let (status, mut dumps) = capture(&compiler, &plan, flags, scratch.path())?;
        if let Some(comment) = comment {
            dumps.iter_mut().for_each(|dump| dump.add_comment(&comment));
        }
        let at_o0 =
            (!roots.is_empty()).then_some("--root places no counters at -O0, so add -O1 or higher");
        keep(dumps, &plan, status, &folder, at_o0)?;
        Ok(status)
    };
    build().inspect_err(|_| discard_outputs(&plan))
}

fn optimise(
    compiler: &Compiler,
    plan: &Plan,
    (profile, followed): (&Path, &[String]),
    folder: &Folder,
) -> Result<ExitStatus, Failure> {
    let (optimised, scratch) = (
        Optimised::new(compiler, plan, profile, folder)?,
        folder.scratch(&plan.outputs())?,
    );
    let build = || {
        let (status, mut dumps) = capture(compiler, plan, optimised.flags.clone(), scratch.path())?;
        dumps
            .iter_mut()
            .for_each(|it| it.add_comment(Module::OPTIMISED));
        let recording = |(at, it): (usize, &Dump)| {
            Some((
                it.source().to_owned(),
                Recording::new(followed, it, scratch.path().join(format!("passes{at}")))?,
            ))
        };
        let recordings = dumps
            .iter()
            .filter(|_| status.success())
            .enumerate()
            .filter_map(recording)
            .collect();
        keep(
            dumps,
            plan,
            status,
            folder,
            Some("--use does nothing at -O0, so add -O1 or higher"),
        )?;
        optimised.keep_remarks(folder, status.success())?;
        optimised.record_passes(compiler, recordings, folder, scratch.path())?;
        if status.success() && plan.final_link().is_some() {
            passes::warn_if_none(followed, folder);
        }
        Ok(status)
    };
    build().inspect_err(|_| discard_outputs(plan))
}

/// The next `make` would find them up to date, and the folder would never get their modules.
fn discard_outputs(plan: &Plan) {
    for output in plan.outputs().iter().filter(|it| it.is_file()) {
        let _ = fs::remove_file(output);
    }
}

/// Brings the folder up to date with whatever the command has built. `at_o0` says why -O0 gives no IR, if it does not.
fn keep(
    mut dumps: Vec<Dump>,
    plan: &Plan,
    status: ExitStatus,
    folder: &Folder,
    at_o0: Option<&str>,
) -> Result<(), Failure> {
    if !status.success() && (dumps.is_empty() || plan.link().is_some()) {
        return Ok(());
    }
    let _lock = folder.lock()?;
    let (mut built, mut linked) = (status.success(), None);
    let products = plan.products();
    let is_alone = matches!(&products[..], [only] if only.compiles.len() == 1);
    for product in products {
        let (mut own, mut lacking) = (Vec::new(), Vec::new());
        for compile in &product.compiles {
            let is_its =
                |dump: &Dump| is_alone || compile.names.iter().any(|it| it == dump.source());
            match dumps.iter().position(is_its) {
                Some(at) => own.push(dumps.remove(at)),
                None => lacking.push(compile),
            }
        }
        // `clang -c good.c bad.c` fails, yet leaves a new good.o.
        let survived = !own.is_empty() && product.path.exists();
        if status.success() || survived {
            (lacking.into_iter()).for_each(|it| explain_missing_ir(it, at_o0));

            let words = plan.compile_words().into_iter();
            let maps =
                words.filter_map(|it| PrefixMap::parse(it.strip_prefix("-fdebug-prefix-map=")?));
            folder.replace_modules(&tag(&product.path), &own, &Vec::from_iter(maps))?;
            let sources = product.compiles.iter().map(|it| Path::new(it.source));
            let entry = Entry::new(&product.path, sources);
            match plan.link() {
                Some(_) => linked = Some(entry),
                None => folder.record_object(&product.path, &entry)?,
            }
            built = true;
        }
    }
    if let Some(link) = plan.link() {
        let output = plan.destination(link);
        if linked.is_none() {
            // An earlier command may have compiled sources straight into it.

            folder.replace_modules(&tag(output), &[], &[])?;
        }
        let mut entry = linked.unwrap_or_else(|| Entry::new(output, [].into_iter()));
        entry.is_final = plan.final_link().is_some();
        folder.record_link(output, entry, &link.linked_files())?;
        sources::remove_unused(&folder.path)?;
    }
    if built {
        folder.set_profiles_aside()?;
    }
    Ok(())
}

fn classic_flags(plan: &Plan, folder: &Folder) -> Result<Vec<OsString>, Failure> {
    folder.refuse_patterns()?;
    let mut flags = vec![joined("-fprofile-generate=", &folder.path)];
    if plan.compiles() {
        // LLVM 20 gave the pass the second name. A name that no pass has is ignored.
        flags.extend(llvm_option("-print-after=pgo-instr-gen,ctx-instr-gen"));
        // The user's own `-fprofile-generate` would overrule the one above, but not this.
        let profile = folder.path.join(CLASSIC_PROFILE);
        flags.extend([
            "-Xclang".into(),
            joined("-fprofile-instrument-path=", &profile),
        ]);
    }
    if plan.link().is_some() && plan.final_link().is_none() {
        flags.push("-noprofilelib".into());
    }
    Ok(flags)
}

fn contextual_flags(plan: &Plan, roots: &[String]) -> Vec<OsString> {
    if !plan.compiles() {
        return Vec::new();
    }
    let roots = roots
        .iter()
        .map(|root| format!("-profile-context-root={root}"));
    let options = roots.chain(["-print-after=ctx-instr-gen".into()]);
    options.flat_map(llvm_option).collect()
}

fn explain_missing_ir(Compile { job, source, .. }: &Compile, at_o0: Option<&str>) {
    let cause = at_o0
        .filter(|_| !job.optimizes())
        .unwrap_or("clang printed none");
    report("warning", &format!("{source} has no IR to keep: {cause}"));
}
