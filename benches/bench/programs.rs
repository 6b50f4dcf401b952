//! C programs that are written, built and run for a row.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::measure::{IRHEAT, command, run};

pub struct Program(TempDir);

/// It has twice as many blocks as tests.
fn function(name: &str, tests: usize) -> String {
    let mut text = format!("__attribute__((noinline)) int {name}(int x) {{\n");
    for at in 0..tests {
        writeln!(
            text,
            "  if ((x * {} >> 3) % {} == 0)\n    x += out(x ^ {at});",
            2 * at + 3,
            at % 11 + 2
        )
        .unwrap();
    }
    text + "  return x;\n}\n"
}

const OUT: &str = "int out(int x) { return x & 7; }\n";
const DECLARATIONS: &str = "#include <stdlib.h>\nint out(int);\n";

impl Program {
    fn with(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let program = Self(tempfile::tempdir().unwrap());
        for (name, text) in files
            .into_iter()
            .chain([("out.c".to_owned(), OUT.to_owned())])
        {
            fs::write(program.path(&name), text).unwrap();
        }
        program
    }

    /// 30 files, with 25 functions in each but two. It takes a number, which changes its counts.
    pub fn of_many_files() -> Self {
        let names = |file| (0..25).map(move |it| (format!("f{file}_{it}"), it % 12 + 2));
        let part = |file| {
            (
                format!("part{file}.c"),
                names(file).fold(DECLARATIONS.to_owned(), |text, it| {
                    text + &function(&it.0, it.1)
                }),
            )
        };
        let calls = (0..28)
            .flat_map(names)
            .map(|(name, _)| format!("  extern int {name}(int);\n  x = {name}(x) % 9973;\n"));
        let main = format!(
            "{DECLARATIONS}int main(int c, char **v) {{\n  int x = atoi(v[1]);\n{}}}\n",
            String::from_iter(calls)
        );
        Self::with((0..28).map(part).chain([("main.c".to_owned(), main)]))
    }

    /// `large` has 2,000 blocks, and is called from the roots `even` and `odd`.
    pub fn of_one_large_function() -> Self {
        let root = |name, first| {
            format!(
                "__attribute__((noinline)) void {name}(void) {{ for (int i = {first}; i < 400; i += 2) large(i); }}\n"
            )
        };
        let text = [
            DECLARATIONS,
            &function("large", 1000),
            &root("even", 0),
            &root("odd", 1),
            "int main(void) { even(); odd(); }\n",
        ]
        .concat();
        Self::with([("main.c".to_owned(), text)])
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// It runs in the program's folder, and has `$IRHEAT`.
    pub fn script(&self, script: &str) -> Command {
        let mut shell = command("bash", &[&"-ec", &script]);
        shell.current_dir(self.0.path()).env("IRHEAT", IRHEAT);
        shell
    }

    pub fn run(&self, script: &str) -> String {
        run(&mut self.script(script))
    }

    /// Those directly in one of its folders.
    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|it| it.unwrap().path());
        let is_shown = |it: &Path| !it.file_name().unwrap().as_encoded_bytes().starts_with(b".");
        entries.filter(|it| it.is_file() && is_shown(it)).collect()
    }
}
