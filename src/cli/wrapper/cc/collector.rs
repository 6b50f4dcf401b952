//! What a contextual link needs: LLVM's runtime, and the collector that writes its counts out.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::compiler::{Compiler, for_linker};
use super::plan::{Job, Plan};
use crate::cli::wrapper::failure::Failure;
use crate::cli::wrapper::folder::{CONTEXTUAL_PROFILE, Folder};

const SOURCE: &str = include_str!("../../../../www/collector/irheat_collector.cpp");
/// The functions for which that file has a `__wrap_`.
const WRAPPED: [&str; 2] = ["pthread_attr_setstacksize", "pthread_create"];

pub fn link_flags(
    compiler: &Compiler,
    plan: &Plan,
    link: &Job,
    folder: &Folder,
    scratch: &Path,
) -> Result<Vec<OsString>, Failure> {
    let runtime = runtime(compiler, plan.version)?;
    let source = scratch.join("irheat_collector.cpp");
    fs::write(&source, SOURCE).map_err(Failure::at(&source))?;
    let flags = compile_flags(compiler, link, folder, &source)?;
    let what = "collector, which needs the C++ library's headers";
    let collector = compiler.compile_own(plan, &source, &flags, what)?;
    let mut words = vec![collector, runtime.clone().into()];
    if is_shared(link) {
        // Instrumented code reaches the runtime through hidden symbols, so each library has a copy
        // to itself. Its counts must outlast a `dlclose`.
        let archive = runtime.file_name().unwrap_or_default();
        words.extend(["--exclude-libs".into(), archive.into()]);
        words.extend(["-z".into(), "nodelete".into()]);
    }
    if !link.has("-lstdc++") && !link.has("-lc++") {
        words.push("-lstdc++".into());
    }

    words.extend(["-lpthread".into(), "-ldl".into()]);
    Ok(for_linker(words, &WRAPPED))
}

fn is_shared(link: &Job) -> bool {
    link.has("-shared") || link.has("--shared")
}

fn runtime(compiler: &Compiler, version: u32) -> Result<PathBuf, Failure> {
    let answer = compiler.ask(&mut compiler.command(&["-print-runtime-dir".into()]))?;
    let folder = PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim_end());
    let paths = ["", "-x86_64"].map(|it| folder.join(format!("libclang_rt.ctx_profile{it}.a")));
    let found = paths.into_iter().find(|path| path.exists());
    found.ok_or(Failure::NoRuntime(folder, version))
}

fn compile_flags(
    compiler: &Compiler,
    link: &Job,
    folder: &Folder,
    source: &Path,
) -> Result<Vec<OsString>, Failure> {
    // The user's flags choose a sysroot, a toolchain and a C++ library in many ways, so the driver
    // is asked where they would lead this file.
    let library = link.has("-lc++").then(|| "-stdlib=libc++".into());
    let flags = Vec::from_iter(library.into_iter().chain([source.into()]));
    let with_collector = compiler.plan_with(&flags)?;
    let headers = with_collector
        .iter()
        .flat_map(|it| it.header_folders(source));

    let headers = headers.flat_map(|folder| ["-isystem", folder]);
    let own = ["-nostdinc", "-fvisibility=hidden", "-DIRHEAT_WRAPS_THREADS"];
    let mut flags = Vec::from_iter(headers.chain(own).map(OsString::from));
    let profile = folder.path.join(CONTEXTUAL_PROFILE);
    flags.push(definition("IRHEAT_DEFAULT_PROFILE", &profile));
    if is_shared(link) {
        let library = Path::new(link.output()).file_name().unwrap_or_default();
        flags.push(definition("IRHEAT_LIBRARY", library.as_ref()));
    }
    Ok(flags)
}

/// Every byte is escaped, so that no path can end the string.
fn definition(name: &str, path: &Path) -> OsString {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let escaped: String = bytes.map(|byte| format!("\\{byte:03o}")).collect();
    format!("-D{name}=\"{escaped}\"").into()
}
