//! The line that LLVM prints before a dump.

pub(super) const MARK: &str = "*** IR Dump ";

/// Passes that a compilation runs once, under their names in the new and the old pass manager.
/// They are those that the recipes name, and those that start a pipeline.
const RUN_ONCE: [&str; 8] = [
    "PGOInstrumentationGen",
    "AssignGUIDPass",
    "PGOCtxProfLoweringPass",
    "MemProfRemoveInfo",
    "Annotation2MetadataPass",
    "ForceFunctionAttrsPass",
    "Force set function attributes",
    "Instrument function entry/exit with calls to e.g. mcount() (pre inlining)",
];

/// When a dump was printed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Moment<'a> {
    Start,
    Before(&'a str),
    After(&'a str),
    #[default]
    Unknown,
}

impl<'a> Moment<'a> {
    /// Reads a line from its mark on. Also gives the banner's length, since LLVM 8 starts a module
    /// on the same line.
    pub fn read(line: &'a str) -> Option<(Self, usize)> {
        let tail = line.strip_prefix(MARK).filter(|it| !it.contains(MARK))?;
        let (title, rest) = tail.split_once("***")?;
        let title = title.trim_end();
        let pass = |rest: &'a str| rest.split(" on ").next().unwrap_or(rest);
        let moment = match title.split_once(' ').unwrap_or_default() {
            _ if title.ends_with("no change") || title.ends_with("filtered out") => Self::Unknown,
            ("At", "Start") => Self::Start,
            ("Before", rest) => Self::Before(pass(rest)),
            ("After", rest) => Self::After(pass(rest)),
            _ => Self::Unknown,
        };
        let is_ir = rest.starts_with("; ") || rest.starts_with("define ");
        Some((moment, line.len() - if is_ir { rest.len() } else { 0 }))
    }

    /// Whether two dumps of this moment must come from two compilations.
    pub fn comes_once(self) -> bool {
        match self {
            Self::Before(pass) | Self::After(pass) => {
                RUN_ONCE.iter().any(|it| pass.starts_with(it))
            }
            Self::Start | Self::Unknown => true,
        }
    }

    /// Names the dump of this moment whose banner is on `line`.
    pub fn describe(self, line: usize) -> String {
        match self {
            Self::Start => format!("the one before any pass, at line {line},"),
            Self::Before(pass) => format!("the one before {pass}, at line {line},"),
            Self::After(pass) => format!("the one after {pass}, at line {line},"),
            Self::Unknown => format!("the one at line {line}"),
        }
    }
}
