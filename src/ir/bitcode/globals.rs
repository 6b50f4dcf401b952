//! The records of variables, functions and aliases.

use super::codes::module;
use super::fields::{Fields, Flaw, Outcome, index};
use super::spelling::{Name, Names};
use super::types::{Type, TypeId, Types};

#[derive(Debug)]
pub struct Global {
    pub name: Name,
    /// The type of its address.
    pub pointer: TypeId,
    pub content: TypeId,
    pub linkage: u64,
    pub unnamed_address: u64,
    pub kind: Kind,
}

#[derive(Debug, Clone, Copy)]
pub enum Kind {
    Variable {
        is_constant: bool,
        initializer: Option<u64>,
    },
    /// With the value that it stands for.
    Alias(u64),
    /// With the function that chooses what it stands for.
    Resolved(u64),
    Function(Function),
}

#[derive(Debug, Clone, Copy)]
pub struct Function {
    pub is_defined: bool,
    pub convention: u64,
    pub attributes: u64,
    /// Its prologue, its prefix and its personality.
    pub constants: [Option<u64>; 3],
}

impl Global {
    pub fn read(
        code: u64,
        mut fields: Fields,
        strings: &[u8],
        names: &mut Names,
        types: &Types,
    ) -> Outcome<Self> {
        let [start, length, content, second, third, linkage] = fields.array()?;
        let name = (strings.get(index(start)..)).and_then(|rest| rest.get(..index(length)));
        let name = name.ok_or(Flaw::Expected("a name inside the string table"))?;
        // An optional value is one more than its number, or 0.
        let (kind, address_space, unnamed_address) = match code {
            module::VARIABLE => {
                let variable = Kind::Variable {
                    is_constant: second & 1 == 1,
                    initializer: third.checked_sub(1),
                };
                (variable, second >> 2, fields.get(4))
            }
            module::FUNCTION => {
                let function = Function {
                    is_defined: third == 0,
                    convention: second,
                    attributes: fields.get(0),
                    constants: [6, 9, 10].map(|at| fields.get(at).checked_sub(1)),
                };
                (Kind::Function(function), fields.get(12), fields.get(5))
            }
            module::ALIAS => (Kind::Alias(third), second, fields.get(3)),
            _ => (Kind::Resolved(third), second, 0),
        };
        Ok(Self {
            name: names.add(name.iter().copied()),
            pointer: (types.find(&Type::Pointer(address_space))).unwrap_or(TypeId::MISSING),
            content: TypeId(content),
            linkage,
            unnamed_address,
            kind,
        })
    }

    pub fn function(&self) -> Option<Function> {
        match self.kind {
            Kind::Function(function) => Some(function),
            _ => None,
        }
    }
}

/// LLVM numbers the functions after all others, though their records come before the aliases'.
pub fn number_unnamed(globals: &mut [Global], names: &mut Names) {
    let mut next = 0;
    for wants_functions in [false, true] {
        for global in &mut *globals {
            if global.function().is_some() == wants_functions {
                names.number(&mut global.name, &mut next);
            }
        }
    }
}
