//! Messages around dumps, several modules, and parallel jobs.

use super::*;

#[test]
fn warnings_remarks_and_colours_change_nothing() {
    let project = Project::new();
    let command = format!("{CLASSIC} app.c -gline-tables-only {AT_PLACEMENT}");
    let clean = project.clean(&command);
    for flags in [
        "-v",
        "-Rpass=.* -Rpass-missed=.* -Rpass-analysis=.*",
        "-Rpass=.* -fcolor-diagnostics",
        "-Rpass=.* -fno-diagnostics-show-line-numbers",
        "-Rpass=.* -fdiagnostics-format=msvc -fno-diagnostics-show-line-numbers",
    ] {
        let log = project.log(&format!("set -f; {command} -Wall {flags}"));
        assert!(log.contains("unused variable"));
        let module = only(&log);
        assert_eq!((text(&module), module.note()), (&*clean, None), "{flags}");
    }
}

#[test]
fn every_module_of_a_build_stays() {
    let project = Project::new();
    let sources = [(".", "app.c"), (".", "two.c"), ("copy", "app.c")];
    let clean = sources.map(|(folder, source)| {
        project.clean(&format!("cd {folder}; {CLASSIC} {source} {AT_PLACEMENT}"))
    });
    for (echo, print) in [
        ("set -x", AT_PLACEMENT),
        ("", AT_PLACEMENT),
        ("", "-w -mllvm -print-changed=quiet"),
    ] {
        let steps = sources.map(|(folder, it)| format!("(cd {folder}; {CLASSIC} {it} {print})"));
        let modules = read(&project.log(&format!("{echo}\n{}", steps.join("\n"))));
        assert!(modules.iter().map(text).eq(&clean), "{print}");
    }
}

#[test]
fn namesakes_among_single_functions_stay() {
    let project = Project::new();
    for print in [
        "-print-after=instcombine",
        "-print-after=gvn",
        "-print-after-all -mllvm -filter-print-funcs=helper,main",
    ] {
        let compile = |source| project.log(&format!("{CLASSIC} -w {source} -mllvm {print}"));
        let logs = ["app.c", "two.c"].map(compile);
        let helpers = |log: &str| -> Vec<String> {
            let helper = |module: &Module| {
                let function = module.functions.iter().find(|it| it.name == "helper");
                module.slice(function.unwrap().span).to_owned()
            };
            read(log).iter().map(helper).collect()
        };
        let apart = logs.each_ref().map(|log| helpers(log)).concat();
        assert_eq!(apart.len(), 2);
        assert_eq!(helpers(&logs.concat()), apart, "{print}");
    }
}

#[test]
fn rustcs_warnings_change_nothing() {
    let project = Project::new();
    let command = "rustc -O digits.rs --emit=obj -Cprofile-generate=out -Ccodegen-units=1 \
                   -Cllvm-args=-print-after=ctx-instr-gen,pgo-instr-gen";
    let clean = project.log(&format!("{command} -Awarnings"));
    let log = project.log(&format!(
        "echo '   Compiling digits'; {command} --color=always"
    ));
    assert!(log.contains("unused variable"));
    let shape = |log: &str| -> Vec<usize> {
        let module = only(log);
        let bodies = module.functions.iter().map(|it| module.body(it).unwrap());
        bodies.map(|body| body.instructions.len()).collect()
    };
    assert_eq!(shape(&log), shape(&clean));
    assert_eq!(shape(&log).len(), clean.matches("\ndefine ").count());
}

/// Whether the jobs overlap is up to the scheduler, so the test asks for what must hold either way.
#[test]
fn parallel_jobs_are_refused_unless_their_dumps_stay_whole() {
    let project = Project::new();
    let commands =
        ["app.c", "two.c"].map(|it| format!("{CLASSIC} -w {it} -mllvm -print-after-all"));
    let mut apart = commands
        .each_ref()
        .map(|it| text(&only(&project.log(it))).to_owned());
    apart.sort();
    match read_modules("log", &project.log(&(commands.join(" & ") + "; wait"))) {
        Err(fault) => assert!(fault.message.contains("`-j1`"), "{fault}"),
        Ok(modules) => {
            let mut together: Vec<&str> = modules.iter().map(text).collect();
            together.sort_unstable();
            assert_eq!(together, apart);
        }
    }
}
