//! Builds and runs programs with LLVM 22.

mod classic;
mod other_kinds;

use super::*;

/// Leaves `app` and its profile, `app.profraw`. Flags and further sources may follow.
const BUILD_AND_RUN: &str = r#"
unset MODE
run() { clang -O1 "$@" -o app; rm -f app.profraw; LLVM_PROFILE_FILE=${MODE:-}app.profraw ./app; }
"#;

/// A user's folder, holding `dice.c`.
struct Project(crate::support::Project);

impl Project {
    fn new() -> Self {
        Self(crate::support::Project::with(&[])).with("dice.c", fixture("dice.c"))
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.0.write(name, content);
        self
    }

    fn file(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path(name)).unwrap()
    }

    /// Returns what the script prints. It may call `run`.
    #[track_caller]
    fn shell(&self, script: &str) -> Vec<u8> {
        self.0
            .expect(&[BUILD_AND_RUN, script].concat(), 0, "")
            .stdout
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
    fn profile(&self, script: &str) -> InstrProfile {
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
    let expected = irheat::internals::profile::ctx::read_bitstream(&profile).unwrap();
    for level in ["yaml", "everything"] {
        let printed = project.shell(&format!(
            "opt -use-ctx-profile=profile -passes='print<ctx-prof-analysis>' \
             -ctx-profile-printer-level={level} -disable-output a.ll 2>&1"
        ));
        Workspace::new().open("log", &printed).unwrap();
        let text = String::from_utf8(printed).unwrap();
        assert_eq!(
            irheat::internals::profile::ctx::read_text(&text).as_ref(),
            Ok(&expected)
        );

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
