//! Builds and runs programs with LLVM 22.

mod classic;
mod other_kinds;

use std::path::PathBuf;
use std::process::Command;
use std::{env, iter};

use tempfile::TempDir;

use super::*;

/// Leaves `app` and its profile, `app.profraw`. Flags and further sources may follow.
const BUILD_AND_RUN: &str = r#"
run() { clang -O1 "$@" -o app; rm -f app.profraw; LLVM_PROFILE_FILE=${MODE:-}app.profraw ./app; }
"#;

fn llvm_22() -> PathBuf {
    let ask = |program, flag| {
        let output = Command::new(program).arg(flag).output().ok()?;
        String::from_utf8(output.stdout).ok()
    };
    ["llvm-config-22", "llvm-config"]
        .into_iter()
        .find(|config| ask(*config, "--version").is_some_and(|it| it.starts_with("22.")))
        .and_then(|config| ask(config, "--bindir"))
        .map(|folder| folder.trim().into())
        .expect("LLVM 22 is missing: ./x test installs it")
}

/// A user's folder, holding `dice.c`.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("dice.c", fixture("dice.c"))
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), content).unwrap();
        self
    }

    fn file(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Returns what the script prints. It may call `run`.
    #[track_caller]
    fn shell(&self, script: &str) -> Vec<u8> {
        let rest = env::var_os("PATH").unwrap_or_default();
        let folders = iter::once(llvm_22()).chain(env::split_paths(&rest));
        let output = Command::new("sh")
            .args(["-ec", &[BUILD_AND_RUN, script].concat()])
            .current_dir(&self.0)
            .env("PATH", env::join_paths(folders).unwrap())
            .env_remove("MODE")
            .output()
            .unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{script}\n{stderr}");
        output.stdout
    }

    /// `app.profraw`, and what `llvm-profdata` makes of it in the other two formats.
    #[track_caller]
    fn formats(&self) -> [Vec<u8>; 3] {
        self.shell(
            "llvm-profdata merge app.profraw -o app.profdata
             llvm-profdata merge --text app.profraw -o app.proftext",
        );
        ["app.profraw", "app.profdata", "app.proftext"].map(|name| self.file(name))
    }

    /// Runs the script, and checks that all formats of `app.profraw` read the same.
    #[track_caller]
    fn profile(&self, script: &str) -> Classic {
        self.shell(script);
        let [raw, indexed, text] = self.formats().map(|file| read(&file));
        assert_eq!((&raw, &indexed), (&text, &text), "{script}");
        raw
    }
}

#[test]
fn what_opt_prints_of_a_contextual_profile_is_that_profile() {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("www/examples/branch/branch");
    let [module, profile] = ["ll", "ctxprofdata"].map(|it| fs::read(example.with_extension(it)));
    let profile = profile.unwrap();
    let project = (Project::new().with("a.ll", module.unwrap())).with("profile", &profile);
    let expected = irheat::profile::read_bitstream(&profile).unwrap();
    for level in ["yaml", "everything"] {
        let printed = project.shell(&format!(
            "opt -use-ctx-profile=profile -passes='print<ctx-prof-analysis>' \
             -ctx-profile-printer-level={level} -disable-output a.ll 2>&1"
        ));
        Workspace::new().open("log", &printed).unwrap();
        let text = String::from_utf8(printed).unwrap();
        assert_eq!(irheat::profile::read_text(&text).as_ref(), Ok(&expected));

        let faulty = text.replacen("Counters", "Counts", 1);
        let line = 1 + faulty.lines().position(|it| it.contains("Counts")).unwrap();
        assert_refused("log", faulty.as_bytes(), &[&format!("log: line {line}: ")]);
        if let Some((start, _)) = text.split_once("FlatProfiles")
            && level == "everything"
        {
            assert_refused("log", start.as_bytes(), &["`Flat Profile:`", "cut off"]);
        }
    }
}
