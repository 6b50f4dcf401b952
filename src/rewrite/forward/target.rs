//! What a target says of its address spaces and its object files.

use crate::ir::Module;

/// AMDGPU's spaces are numbered up to this one.
const LAST_AMDGPU_SPACE: u32 = 9;
const AMDGPU_FLAT: u32 = 0;
const AMDGPU_REGION: u32 = 2;
const AMDGPU_LOCAL: u32 = 3;
const AMDGPU_PRIVATE: u32 = 5;
const AMDGPU_CONSTANT: [u32; 2] = [4, 6];
/// Constant memory, and a kernel's parameters.
const NVPTX_CONSTANT: [u32; 2] = [4, 101];

/// The starts of a triple's parts that select an object format other than ELF.
const NOT_ELF: &str =
    "darwin macos ios tvos watchos xros macho windows win32 mingw cygwin uefi coff wasm";

#[derive(Debug, Clone, Copy)]
pub(super) struct Target<'a>(pub &'a Module);

impl Target<'_> {
    /// Whether nothing in this space changes while the program runs.
    pub fn is_constant(self, space: u32) -> bool {
        match self.0.triple.split('-').next() {
            Some("amdgcn" | "r600") => AMDGPU_CONSTANT.contains(&space),
            Some("nvptx" | "nvptx64") => NVPTX_CONSTANT.contains(&space),
            _ => false,
        }
    }

    /// Whether a pointer can be cast between two different spaces. Only AMDGPU promises any.
    pub fn can_cast(self, from: u32, to: u32) -> bool {
        let has = |space| from == space || to == space;
        self.0.triple.starts_with("amdgcn")
            && match from.max(to) > LAST_AMDGPU_SPACE {
                true => true,
                false if has(AMDGPU_REGION) => false,
                // The rest are all views of global memory.
                false => has(AMDGPU_FLAT) || !(has(AMDGPU_LOCAL) || has(AMDGPU_PRIVATE)),
            }
    }

    /// Whether an executable may hold its own copy of a library's variable, as ELF allows.
    pub fn copies_exported_variables(self) -> bool {
        self.0.triple.ends_with("elf") || !self.0.targets_any(NOT_ELF)
    }
}
