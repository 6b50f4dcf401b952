//! Writes a profile as YAML, laid out as LLVM does it so that the two can be compared with `diff`.

use std::io::{self, BufWriter, Write};

use cranelift_entity::EntityRef;

use crate::guid::Guid;
use crate::profile::ctx::model::{CtxProfile, Record, Root};
use crate::profile::ctx::tree::ContextId;

/// How far a value starts behind the start of its key.
const VALUE_OFFSET: usize = 17;
/// A list of counters breaks once its line is longer than this.
const WRAP_COLUMN: usize = 70;
/// The width of a dash and its space, and so of one level of indentation.
const LEVEL: usize = 2;
/// Each unused call site takes a line, so one damaged index could otherwise ask for gigabytes.
const SITE_LIMIT: u32 = 1 << 20;

/// Writes what `llvm-ctxprof-util toYAML` prints for the profile. It does its own buffering.
pub fn write_yaml(profile: &CtxProfile, output: impl Write) -> io::Result<()> {
    let sites = profile.preorder().map(|context| profile.site(context));
    if let Some(site) = sites.max().filter(|&site| site >= SITE_LIMIT) {
        let message = format!("call site index {site} is too large to be written as YAML");
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    let mut writer = Writer {
        output: BufWriter::new(output),
        column: 0,
    };
    if !profile.roots().is_empty() {
        writer.line(0, "Contexts:")?;
    } else if profile.flat_records().is_empty() {
        writer.text("{}")?;
    }
    for root in profile.roots() {
        writer.tree(profile, root)?;
    }
    writer.records(0, "FlatProfiles:", profile.flat_records())?;
    writer.text("\n")?;
    writer.output.flush()
}

struct Writer<W: Write> {
    output: BufWriter<W>,
    column: usize,
}

/// A context on the path from the root to the one being written.
struct Caller {
    context: ContextId,
    sites_begun: u32,
}

impl<W: Write> Writer<W> {
    fn tree(&mut self, profile: &CtxProfile, root: &Root) -> io::Result<()> {
        let mut callers: Vec<Caller> = Vec::new();
        for context in profile.subtree(root.context).map(ContextId::new) {
            let parent = profile.parent(context);
            while callers.pop_if(|top| Some(top.context) != parent).is_some() {}
            // A call goes down three levels: the sites, one site's targets, and the target's keys.
            let indent = (2 + 3 * callers.len()) * LEVEL;
            match callers.last_mut() {
                Some(caller) => self.start_target(indent, caller, profile.site(context))?,
                None => self.line(indent - LEVEL, "- ")?,
            }
            self.guid(indent, profile.guid(context))?;
            if parent.is_none() {
                self.line(indent, "TotalRootEntryCount: ")?;
                self.number(root.total_entries)?;
            }
            self.counters(indent, profile.counters(context))?;
            if parent.is_none() {
                self.records(indent, "Unhandled:", &root.unhandled)?;
            }
            if profile.subtree(context).len() > 1 {
                self.line(indent, "Callsites:")?;
            }
            callers.push(Caller {
                context,
                sites_begun: 0,
            });
        }
        Ok(())
    }

    /// Writes the unused sites before a target, and its dashes.
    fn start_target(&mut self, indent: usize, caller: &mut Caller, site: u32) -> io::Result<()> {
        if site < caller.sites_begun {
            return self.line(indent - LEVEL, "- ");
        }
        for _ in caller.sites_begun..site {
            self.line(indent - 2 * LEVEL, "- [  ]")?;
        }
        caller.sites_begun = site + 1;
        self.line(indent - 2 * LEVEL, "- - ")
    }

    fn records(&mut self, indent: usize, key: &str, records: &[Record]) -> io::Result<()> {
        if !records.is_empty() {
            self.line(indent, key)?;
        }
        for record in records {
            self.line(indent + LEVEL, "- ")?;
            self.guid(indent + 2 * LEVEL, record.guid)?;
            self.counters(indent + 2 * LEVEL, &record.counters)?;
        }
        Ok(())
    }

    fn guid(&mut self, indent: usize, guid: Guid) -> io::Result<()> {
        self.text("Guid:")?;
        self.pad_to(indent + VALUE_OFFSET)?;
        self.number(guid.0)
    }

    fn counters(&mut self, indent: usize, counters: &[u64]) -> io::Result<()> {
        self.line(indent, "Counters:")?;
        self.pad_to(indent + VALUE_OFFSET)?;
        for (index, &count) in counters.iter().enumerate() {
            self.text(if index == 0 { "[ " } else { ", " })?;
            if self.column > WRAP_COLUMN {
                self.line(indent + VALUE_OFFSET + "[ ".len(), "")?;
            }
            self.number(count)?;
        }
        self.text(" ]")
    }

    /// Starts a line. LLVM breaks before each one, so its output opens with a blank line.
    fn line(&mut self, indent: usize, text: &str) -> io::Result<()> {
        self.text("\n")?;
        self.column = 0;
        self.pad_to(indent)?;
        self.text(text)
    }

    fn pad_to(&mut self, column: usize) -> io::Result<()> {
        const SPACES: &str = "                                                                ";
        while self.column < column {
            self.text(&SPACES[..SPACES.len().min(column - self.column)])?;
        }
        Ok(())
    }

    fn number(&mut self, number: u64) -> io::Result<()> {
        self.text(itoa::Buffer::new().format(number))
    }

    fn text(&mut self, text: &str) -> io::Result<()> {
        self.column += text.len();
        self.output.write_all(text.as_bytes())
    }
}
