//! IR as text, or a log of it, and then any profile as text.

use std::collections::BTreeMap;

use irheat::internals::ir::{Module, read_modules};
use irheat::internals::rewrite::Flavour;
use irheat::internals::workspace;

use super::questions::{ask_as_command, ask_as_page, workspace_of};
use super::{SHOP_IR, SHOP_PROFILE, files, parts, viewer_of};

pub fn run(input: &[u8]) -> bool {
    let mut files = Vec::from_iter(parts(input).take(2));
    let text = String::from_utf8_lossy(files[0]);
    match read_modules("in.ll", &text) {
        Ok(modules) => modules.iter().for_each(decode_all),
        Err(fault) => assert!(fault.offset <= text.len()),
    }
    let Some(workspace) = workspace_of(&files) else {
        return false;
    };
    ask_as_command(&workspace);
    _ = workspace::instrument(&workspace, Flavour::Contextual);
    let profile = workspace::instrument(&workspace, Flavour::Classic(Default::default()));
    let profile = profile.map(|instrumented| fitting_profile(&instrumented));
    if let (Ok(profile), 1) = (&profile, files.len()) {
        files.push(profile.as_bytes());
        workspace_of(&files).inspect(ask_as_command);
    }
    viewer_of(&files).iter_mut().for_each(ask_as_page);
    true
}

pub(super) fn decode_all(module: &Module) {
    module.mentions();
    for function in &module.functions {
        module.entry_count(function);
        for instruction in module.body(function).iter().flat_map(|it| &it.instructions) {
            module.source_lines(instruction);
            module.branch_weights(instruction);
        }
    }
}

/// No edit would hit on a function's hash, and without it the analyses get no counts.
fn fitting_profile(instrumented: &str) -> String {
    fn record(line: &str) -> Option<(&str, (u64, usize))> {
        let (_, arguments) = line.split_once("@llvm.instrprof.increment(ptr @__profn_")?;
        let (name, rest) = arguments.split_once(", i64 ")?;
        let (hash, rest) = rest.split_once(", i32 ")?;
        let size = rest.split_once(',')?.0.parse::<u16>().ok()?;
        Some((name, (hash.parse().ok()?, size.into())))
    }
    let mut text = ":ir\n".to_owned();
    for (name, (hash, size)) in BTreeMap::from_iter(instrumented.lines().filter_map(record)) {
        text += &format!("{name}\n{hash}\n{size}\n");
        let counts = [100, 7, 0, u64::MAX, 1].iter().cycle().skip(size % 5);
        text.extend(counts.take(size).map(|count| format!("{count}\n")));
    }
    text
}

pub fn seeds(root: &str) -> Vec<Vec<u8>> {
    let folders = [
        "data",
        "data/bitcode",
        "engine/probabilities",
        "engine/placement",
    ];
    let modules = folders.map(|folder| files(root, &format!("tests/{folder}"), ".ll"));
    let promoted = ["loop.ll", "loop.yaml"].map(|name| files(root, "tests/data", name));
    let shop = str::from_utf8(SHOP_IR).unwrap();
    let function = &shop[shop.find("define i32").unwrap()..shop.find("\ndeclare").unwrap()];
    let log = format!(
        "[1/2] cc shop.c\n; *** IR Dump After AssignGUIDPass on [module] ***\n\
         ; ModuleID = 'shop.c'\n{shop}\x1b[1mshop.c:3:1: warning: unused\x1b[0m\n\
         ; *** IR Dump Before PGOInstrumentationGen on classify ***\n{function}"
    );
    let mut seeds = modules.concat();
    seeds.push([SHOP_IR, SHOP_PROFILE].join(&0));
    seeds.push([log.as_bytes(), SHOP_PROFILE].join(&0));
    seeds.push(promoted.concat().join(&0));
    seeds
}
