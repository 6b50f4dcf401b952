//! What a command line makes clang do, as `clang -###` lists it. The driver has then dealt with
//! response files, `-x`, default outputs and its hundreds of flags, so nothing here parses them.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::ir::guarantees::clang_version;

/// The plan is made with this flag first, so a compile has it unless the user overrules it.
pub const ATOMIC_UPDATE: &str = "-fprofile-update=atomic";
const CODE_ACTIONS: [&str; 4] = ["-emit-obj", "-S", "-emit-llvm", "-emit-llvm-bc"];
/// Each is followed by a file that a compile writes.
const OUTPUT_FLAGS: [&str; 4] = [
    "-o",
    "-dependency-file",
    "-opt-record-file",
    "-serialize-diagnostic-file",
];
/// How the names end of the tools that clang runs besides itself and a linker.
const OTHER_TOOLS: [&str; 8] = [
    "as", "ar", "objcopy", "dsymutil", "lipo", "bundler", "packager", "binary",
];
/// Each is followed by a folder of the system's headers.
const HEADER_FLAGS: [&str; 4] = [
    "-isystem",
    "-cxx-isystem",
    "-internal-isystem",
    "-internal-externc-isystem",
];
/// Where CMake and Meson try the compiler out.
const PROBE_FOLDERS: [&str; 2] = ["CMakeFiles", "meson-private"];

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub version: u32,
    pub target: String,
    jobs: Vec<Job>,
}

/// One run of a tool: its path, then its arguments.
#[derive(Serialize, Deserialize)]
pub struct Job(Vec<String>);

/// A file that the command leaves behind, and the compiles that go into it.
pub struct Product<'a> {
    pub path: PathBuf,
    pub compiles: Vec<Compile<'a>>,
}

/// A job that makes one module.
pub struct Compile<'a> {
    pub job: &'a Job,
    /// The user's file, which earlier jobs may have preprocessed.
    pub source: &'a str,
    /// What clang may call the module.
    pub names: Vec<String>,
}

impl Plan {
    pub fn read(listing: &str) -> Option<Self> {
        let version = clang_version(listing)?;
        let target = listing.lines().find_map(|it| it.strip_prefix("Target: "));
        let target = target.unwrap_or_default().to_owned();
        let (mut jobs, mut rest) = (Vec::new(), listing);
        while let Some(start) = rest.find("\n \"") {
            rest = &rest[start + 1..];
            jobs.push(Job(std::iter::from_fn(|| take_word(&mut rest)).collect()));
        }
        Some(Self {
            version,
            target,
            jobs,
        })
    }

    /// Each pair is an argument, and what takes its place. The names of side files, such as remarks, stay the old ones.
    pub fn renamed(mut self, pairs: [[&str; 2]; 2]) -> Self {
        for word in self.jobs.iter_mut().flat_map(|job| &mut job.0) {
            if let Some([_, new]) = pairs.iter().find(|[old, _]| old == word) {
                *word = (*new).to_owned();
            }
        }
        self
    }

    /// False for preprocessing, assembling and the like, and for a build system's probes: their
    /// IR and profiles would be junk.
    pub fn builds_the_project(&self) -> bool {
        let in_probe_folder = std::env::current_dir().is_ok_and(|folder| {
            let mut names = folder.iter();
            names.any(|name| PROBE_FOLDERS.map(OsStr::new).contains(&name))
        });
        (self.compiles() || self.link().is_some())
            && !in_probe_folder
            && !self.jobs.iter().any(Job::is_probe)
    }

    pub fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.jobs.iter()
    }

    pub fn compiles(&self) -> bool {
        self.jobs.iter().any(Job::compiles)
    }

    /// The arguments of the first compile. All have the same flags.
    pub fn compile_words(&self) -> Vec<&str> {
        let job = self.jobs.iter().find(|job| job.compiles());
        job.map_or(Vec::new(), |job| job.0.iter().map(String::as_str).collect())
    }

    pub fn link(&self) -> Option<&Job> {
        self.jobs.iter().find(|job| job.links())
    }

    /// A link that gives a program or a shared library, not an object to be linked again.
    pub fn final_link(&self) -> Option<&Job> {
        (self.link()).filter(|link| !link.has("-r") && !link.has("--relocatable"))
    }

    /// The folders that the compile of this source searches for the system's headers, in order.
    pub fn header_folders(&self, source: &Path) -> Vec<&str> {
        let job = self.jobs.iter().find(|it| Path::new(it.source()) == source);
        let pairs = job.into_iter().flat_map(|job| job.0.windows(2));
        let folders = pairs.filter(|pair| HEADER_FLAGS.contains(&&*pair[0]));
        folders.map(|pair| &*pair[1]).collect()
    }

    /// The file that a job's output ends up in, after the jobs that follow it.
    pub fn destination<'a>(&'a self, job: &'a Job) -> &'a Path {
        let later = self.jobs.iter().skip_while(|it| !std::ptr::eq(*it, job));
        // That tool reads a program, and leaves it where it is.
        let later = later.filter(|it| !it.tool().ends_with("dsymutil"));
        let passed_on = |file, later: &'a Job| match later.has(file) {
            true => later.output(),
            false => file,
        };
        Path::new(later.fold(job.output(), passed_on))
    }

    pub fn products(&self) -> Vec<Product<'_>> {
        let mut products: Vec<Product> = Vec::new();
        for (at, job) in self.jobs.iter().enumerate().filter(|(_, it)| it.compiles()) {
            let made_from = |file, earlier| match Job::output(earlier) == file {
                true => earlier.source(),
                false => file,
            };
            let source = self.jobs[..at].iter().rev().fold(job.source(), made_from);
            let names = [job.source(), source].map(str::to_owned).into_iter();
            let names = names.chain(first_line_marker(source)).collect();
            let (path, compile) = (self.destination(job), Compile { job, source, names });
            match products.iter_mut().rfind(|it| it.path == path) {
                Some(product) => product.compiles.push(compile),
                None => products.push(Product {
                    path: path.into(),
                    compiles: vec![compile],
                }),
            }
        }
        products
    }

    /// Whether two modules may have one name, as those for two architectures do.
    pub fn has_namesakes(&self) -> bool {
        let compiles = self.products().into_iter().flat_map(|it| it.compiles);
        let mut seen = HashSet::new();
        (compiles.flat_map(|it| BTreeSet::from_iter(it.names))).any(|name| !seen.insert(name))
    }

    /// Every file that the command leaves behind.
    pub fn outputs(&self) -> BTreeSet<PathBuf> {
        let compiled = self.products().into_iter().map(|product| product.path);
        let outputs = compiled.chain(self.link().map(|link| self.destination(link).into()));
        outputs.filter(|it| it != Path::new("-")).collect()
    }
}

/// The file that preprocessed input came from: `# 1 "app.c"`.
fn first_line_marker(source: &str) -> Option<String> {
    // A pipe would lose what is read from it.
    let file = File::open(Some(Path::new(source)).filter(|it| it.is_file())?).ok()?;
    let line = BufReader::new(file.take(1 << 13)).lines().next()?.ok()?;
    let marker = line.strip_prefix("# ").or(line.strip_prefix("#line "))?;
    take_word(&mut marker.trim_start_matches(|it: char| it.is_ascii_digit()))
}

/// Takes ` "word"` off the front. A backslash escapes, and a word may span lines.
fn take_word(text: &mut &str) -> Option<String> {
    let (mut word, mut characters) = (String::new(), text.strip_prefix(" \"")?.chars());
    loop {
        match characters.next()? {
            '"' => break,
            '\\' => word.push(characters.next()?),
            other => word.push(other),
        }
    }
    *text = characters.as_str();
    Some(word)
}

impl Job {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|it| it == word)
    }

    pub fn output(&self) -> &str {
        let flag = self.0.windows(2).rfind(|pair| pair[0] == "-o");
        let for_windows = || self.0.iter().find_map(|it| it.strip_prefix("-out:"));
        let for_lipo = || Some(&*self.0.windows(2).find(|pair| pair[0] == "-output")?[1]);
        let output = flag.map(|pair| &*pair[1]).or_else(for_windows);
        output.or_else(for_lipo).unwrap_or_default()
    }

    pub fn remarks_file(&self) -> Option<&str> {
        let flag = self
            .0
            .windows(2)
            .rfind(|pair| pair[0] == "-opt-record-file");
        let of_link = || {
            self.0
                .iter()
                .find_map(|it| it.strip_prefix("-plugin-opt=opt-remarks-filename="))
        };
        flag.map(|pair| &*pair[1]).or_else(of_link)
    }

    /// The same compile up to the end of LLVM's passes on IR, with all that it writes in a folder of ours.
    pub fn without_outputs(&self, scratch: &Path) -> Command {
        let mut command = Command::new(&self.0[0]);
        for (flag, word) in self.0.iter().zip(&self.0[1..]) {
            match &**word {
                _ if OUTPUT_FLAGS.contains(&&**flag) => command.arg(scratch.join(flag)),
                "-emit-obj" | "-S" => command.arg("-emit-llvm-bc"),
                _ => command.arg(word),
            };
        }
        command
    }

    pub fn is_run_by(&self, program: &Path) -> bool {
        same_file::is_same_file(self.tool(), program).unwrap_or(false)
    }

    fn tool(&self) -> &str {
        self.0.first().map_or("", |it| it.trim_end_matches(".exe"))
    }

    /// A compile's input.
    pub fn source(&self) -> &str {
        let flag = self.0.windows(3).rfind(|words| words[0] == "-x");
        flag.map_or("", |words| &words[2])
    }

    /// The files that a linker is given: by path, with `-l`, or in a file of arguments.
    pub fn linked_files(&self) -> Vec<PathBuf> {
        let expand = |word: &String| {
            let listed = word
                .strip_prefix('@')
                .and_then(|it| fs::read_to_string(it).ok());
            (listed.and_then(|it| shlex::split(&it))).unwrap_or_else(|| vec![word.clone()])
        };
        let words = Vec::from_iter(self.0.iter().skip(1).flat_map(expand));
        let values = |flag: &'static str| {
            let value = |(at, word): (usize, &String)| match word.strip_prefix(flag)? {
                "" => words.get(at + 1).cloned(),
                joined => Some(joined.to_owned()),
            };
            Vec::from_iter(words.iter().enumerate().filter_map(value))
        };
        let (folders, libraries) = (values("-L"), BTreeSet::from_iter(values("-l")));
        let libraries = libraries.iter().flat_map(|library| {
            let names = match library.strip_prefix(':') {
                Some(name) => vec![name.to_owned()],
                None => Vec::from(["a", "so", "dylib"].map(|it| format!("lib{library}.{it}"))),
            };
            names.into_iter().filter_map(|name| {
                let mut paths = folders.iter().map(|it| Path::new(it).join(&name));
                paths.find(|path| path.is_file())
            })
        });
        let output = self.output();
        let named = words
            .iter()
            .filter(|&word| word != output)
            .map(PathBuf::from);
        Vec::from_iter(BTreeSet::from_iter(
            named.filter(|it| it.is_file()).chain(libraries),
        ))
    }

    pub fn optimizes(&self) -> bool {
        let level = self.0.iter().rfind(|word| word.starts_with("-O"));
        level.is_some_and(|level| level != "-O0")
    }

    /// Whether it runs LLVM's passes. `-save-temps` adds a job that emits IR without.
    fn compiles(&self) -> bool {
        self.has("-cc1")
            && CODE_ACTIONS.iter().any(|action| self.has(action))
            && !self.has("-disable-llvm-passes")
    }

    fn links(&self) -> bool {
        let is_other = OTHER_TOOLS.iter().any(|name| self.tool().ends_with(name));
        !self.has("-cc1") && !self.has("-cc1as") && !self.0.is_empty() && !is_other
    }

    /// Autoconf calls its files `conftest`, and makefiles try flags and ask the linker's version.
    fn is_probe(&self) -> bool {
        let is_conftest = |path| Path::new(path).file_stem() == Some("conftest".as_ref());
        let keeps_no_output = self.output() == "/dev/null" || self.has("--version");
        is_conftest(self.source()) || is_conftest(self.output()) || keeps_no_output
    }
}
