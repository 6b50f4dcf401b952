//! Finds the bitcode in a file: bare, in a section of an object, or in the members of an archive.

use std::path::Path;

use object::read::archive::ArchiveFile;
use object::{FileKind, Object, ObjectSection, archive};

use super::error::{Error, fault};
use crate::draw::number::plural;
use crate::ir::{self, Member, Module, Packaging};
use crate::lean::require_whole;
use crate::syntax::SyntaxError;

/// Those of `-fembed-bitcode` and rustc, of `-ffat-lto-objects`, and of Mach-O.
const SECTIONS: [&str; 3] = [".llvmbc", ".llvm.lto", "__bitcode"];

/// As long as a path can be. Members can share one name, and each module gets a copy.
const LONGEST_NAME: usize = 4096;

const NATIVE: &str = "this is machine code with no LLVM bitcode in it; compile with `-flto=thin`, \
                      which puts bitcode in the object files";
const NATIVE_MEMBERS: &str = "no member of this archive is LLVM bitcode, or an ELF, Mach-O or COFF \
                              object that holds some; compile with `-flto=thin`, or for rustc, \
                              `-Clinker-plugin-lto`";
const SUMMARY: &str = "this is a ThinLTO summary, which holds no code; open the object files";
const THIN: &str = "this is a thin archive, which holds only the paths of its members; open the \
                    files that `llvm-ar t` lists";
const UNIVERSAL: &str = "this is a universal binary; take one architecture out with `lipo -thin`";

/// `None` for a file that is no bitcode, object or archive.
pub(crate) fn read(name: &str, bytes: &[u8]) -> Option<Result<Vec<Module>, Error>> {
    let (found, if_empty) = if ir::is_bitcode(bytes) {
        (Container::whole(name, bytes).modules(), SUMMARY)
    } else if bytes.starts_with(&archive::THIN_MAGIC) {
        (Ok(Vec::new()), THIN)
    } else if bytes.starts_with(&archive::MAGIC) {
        (members(name, bytes), NATIVE_MEMBERS)
    } else if is_object(bytes) {
        (Container::whole(name, bytes).modules(), NATIVE)
    } else if let Ok(FileKind::MachOFat32 | FileKind::MachOFat64) = FileKind::parse(bytes) {
        (Ok(Vec::new()), UNIVERSAL)
    } else {
        return None;
    };
    Some(found.and_then(|modules| match modules.is_empty() {
        true => Err(Error::foreign(name, if_empty)),
        false => Ok(modules),
    }))
}

/// By a file's start. An ELF core dump, whose type is 4, holds none.
pub(crate) fn may_hold_bitcode(head: &[u8]) -> bool {
    let is_core_dump = head.starts_with(b"\x7fELF") && head.get(16..18) == Some(&[4, 0]);
    ir::is_bitcode(head) || head.starts_with(&archive::MAGIC) || (is_object(head) && !is_core_dump)
}

fn is_object(bytes: &[u8]) -> bool {
    use FileKind::{Coff, CoffBig, Elf32, Elf64, MachO32, MachO64};
    matches!(
        FileKind::parse(bytes),
        Ok(Elf32 | Elf64 | MachO32 | MachO64 | Coff | CoffBig)
    )
}

fn members(name: &str, bytes: &[u8]) -> Result<Vec<Module>, Error> {
    require_whole();
    let damaged = |offset: usize, cause: object::Error| {
        let message = format!("expected a whole member of the archive ({cause})");
        Error::at_byte(name, &SyntaxError::new(offset, message))
    };
    let (mut modules, mut end) = (Vec::new(), archive::MAGIC.len());
    let mut faults = Vec::new();
    let archive = ArchiveFile::parse(bytes).map_err(|cause| damaged(end, cause))?;
    for member in archive.members() {
        let member = member.map_err(|cause| damaged(end, cause))?;
        let offset = member.file_range().0 as usize;
        let content = member.data(bytes).map_err(|cause| damaged(offset, cause))?;
        end = offset + content.len();
        let own_name = member.name().get(..LONGEST_NAME).unwrap_or(member.name());
        let own_name = String::from_utf8_lossy(own_name);
        let container = Container {
            file: name,
            member: Some(Member {
                full_name: format!("{name}({own_name})"),
                name: own_name.into_owned(),
            }),
            bytes: content,
            offset,
        };
        match container.modules() {
            Ok(found) => modules.extend(found),
            Err(fault) => faults.push(fault),
        }
    }
    // A cut between two members shows only in the table of symbols.
    let symbols = archive.symbols().map_err(|cause| damaged(end, cause))?;
    let mut symbols = symbols.into_iter().flatten().map_while(Result::ok);
    if symbols.any(|symbol| symbol.offset().0 >= bytes.len() as u64) {
        let cause = SyntaxError::new(
            bytes.len(),
            "expected more members, but the file is cut off",
        );
        return Err(Error::at_byte(name, &cause));
    }
    match (modules.first_mut(), faults.first()) {
        (None, Some(fault)) => return Err(fault.clone()),
        (Some(module), Some(fault)) => {
            let count = plural(faults.len(), "member");
            module.note = Some(format!("is read without {count}: {fault}"));
        }
        (_, None) => {}
    }
    Ok(modules)
}

/// A file, or a member of an archive.
struct Container<'a> {
    file: &'a str,
    member: Option<Member>,
    bytes: &'a [u8],
    /// Where the bytes lie in the file.
    offset: usize,
}

impl<'a> Container<'a> {
    fn whole(file: &'a str, bytes: &'a [u8]) -> Self {
        Self {
            file,
            member: None,
            bytes,
            offset: 0,
        }
    }

    fn name(&self) -> &str {
        self.member.as_ref().map_or(self.file, |it| &it.full_name)
    }

    fn modules(&self) -> Result<Vec<Module>, Error> {
        require_whole();
        if ir::is_bitcode(self.bytes) {
            return self.read(self.bytes, 0, None);
        }
        if !is_object(self.bytes) {
            return Ok(Vec::new());
        }
        let object = object::File::parse(self.bytes).map_err(|cause| self.damaged(cause))?;
        for name in SECTIONS {
            let Some(section) = object.section_by_name(name) else {
                continue;
            };
            let content = section.data().map_err(|cause| self.damaged(cause))?;
            // With `-fembed-bitcode=marker` the section is there, and holds nothing.
            if let Some((offset, _)) = section.file_range().filter(|_| ir::is_bitcode(content)) {
                return self.read(content, offset as usize, Some(name));
            }
        }
        Ok(Vec::new())
    }

    fn read(
        &self,
        bitcode: &[u8],
        offset: usize,
        section: Option<&'static str>,
    ) -> Result<Vec<Module>, Error> {
        let modules = ir::read_bitcode(self.file, bitcode, self.offset + offset);
        let mut modules = modules.map_err(|cause| Error::at_byte(self.name(), &cause))?;
        for module in &mut modules {
            let member = self.member.clone();
            module.packaging = Packaging { member, section };
        }
        Ok(modules)
    }

    /// `object` does not say where the fault is.
    fn damaged(&self, cause: object::Error) -> Error {
        let (start, end) = (self.offset, self.offset + self.bytes.len());
        let explanation = format!("bytes {start} to {end}: expected a whole object file ({cause})");
        match self.member {
            Some(_) => fault!("{}: {explanation}", self.name()),
            // Nothing says that it ever held bitcode, so a folder passes over it.
            None => Error::foreign(self.file, &explanation),
        }
    }
}

/// A rewrite copies its input's text, so each one calls this first.
pub(crate) fn require_text(module: &Module) -> Result<(), Error> {
    match module.is_bitcode() {
        true => Err(fault!(
            "{}: this is bitcode, and rewriting needs text; open the file that this makes: {}",
            module.name(),
            disassembly(module)
        )),
        false => Ok(()),
    }
}

/// The shell command that prints a module's text into the current folder.
fn disassembly(module: &Module) -> String {
    let quote = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
    let path = |path: &str| match path.starts_with('-') {
        true => quote(&format!("./{path}")),
        false => quote(path),
    };
    let Packaging { member, section } = &module.packaging;
    let innermost = member.as_ref().map_or(&module.file, |member| &member.name);
    let stem = Path::new(innermost).file_stem().unwrap_or_default();
    let output = path(&format!("{}.ll", stem.display()));
    let (mut steps, mut input) = (Vec::new(), path(&module.file));
    let mut pipe = |step: &dyn Fn(&str) -> String| {
        steps.push(step(&std::mem::replace(&mut input, "-".to_owned())));
    };
    if let Some(member) = member {
        pipe(&|archive| format!("llvm-ar p -- {archive} {}", quote(&member.name)));
    }
    if let Some(section) = section {
        let segment = if section.starts_with("__") {
            "__LLVM,"
        } else {
            ""
        };
        pipe(&|object| {
            format!("llvm-objcopy --dump-section={segment}{section}=- {object} /dev/null")
        });
    }
    pipe(&|bitcode| format!("llvm-dis {bitcode} -o {output}"));
    steps.join(" | ")
}
