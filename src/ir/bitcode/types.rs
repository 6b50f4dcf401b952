//! A module's table of types.

use std::collections::HashMap;

use super::codes::ty;
use super::fields::{Fields, Flaw, Outcome, index, parse};
use super::spelling;
use crate::bitstream::Cursor;
use crate::syntax::SyntaxError;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypeId(pub u64);

impl TypeId {
    /// In no table, so that it is a flaw only once it is needed.
    pub const MISSING: Self = Self(u64::MAX);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Float {
    Half,
    Brain,
    Single,
    Double,
    Extended,
    Quad,
    DoubleDouble,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Label,
    Metadata,
    Token,
    /// Any other that is one word.
    Word(&'static str),
    Integer(u64),
    /// Raw memory of this many bits.
    Byte(u64),
    Float(Float),
    /// With its address space. What a pointer of an old LLVM points to is dropped.
    Pointer(u64),
    Array(u64, TypeId),
    Vector(Lanes, TypeId),
    Struct(Struct),
    Function(Signature),
    /// With its quoted name, its types and its numbers.
    Target(String, Vec<TypeId>, Vec<u64>),
    Unknown(u64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lanes {
    pub count: u64,
    pub is_scalable: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Struct {
    /// As it is printed, with its `%`.
    pub name: Option<String>,
    pub is_packed: bool,
    pub fields: Vec<TypeId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: TypeId,
    pub parameters: Vec<TypeId>,
    pub is_variadic: bool,
}

#[derive(Debug, Default)]
pub struct Types {
    all: Vec<Type>,
    /// Those that a value can have without a record naming them.
    implied: HashMap<Type, TypeId>,
}

const MISSING: Flaw = Flaw::Expected("a type that the module defines");

impl Types {
    pub fn read(cursor: &mut Cursor) -> Result<Self, SyntaxError> {
        let (mut types, mut namer) = (Self::default(), Namer::default());
        while let Some(code) = cursor.next_record()? {
            match code {
                ty::COUNT => {}
                ty::NAME => namer.pending = Fields(cursor.operands()).bytes().collect(),
                _ => types.add(parse(cursor, |fields| define(code, fields, &mut namer))?),
            }
        }
        Ok(types)
    }

    fn add(&mut self, new: Type) {
        if matches!(
            new,
            Type::Token
                | Type::Integer(1 | 32)
                | Type::Pointer(_)
                | Type::Vector(..)
                | Type::Struct(Struct { name: None, .. })
        ) {
            let id = TypeId(self.all.len() as u64);
            self.implied.entry(new.clone()).or_insert(id);
        }
        self.all.push(new);
    }

    #[inline]
    pub fn get(&self, id: TypeId) -> Outcome<&Type> {
        self.all.get(index(id.0)).ok_or(MISSING)
    }

    /// The table has the type of every value, also where no record names it.
    pub fn find(&self, wanted: &Type) -> Outcome<TypeId> {
        self.implied.get(wanted).copied().ok_or(MISSING)
    }

    pub fn signature(&self, id: TypeId) -> Outcome<&Signature> {
        match self.get(id)? {
            Type::Function(signature) => Ok(signature),
            Type::Unknown(code) => Err(Flaw::Unknown("a type", *code)),
            _ => Err(Flaw::Expected("a function's type")),
        }
    }

    pub fn lanes(&self, id: TypeId) -> Option<Lanes> {
        match self.get(id) {
            Ok(Type::Vector(lanes, _)) => Some(*lanes),
            _ => None,
        }
    }

    /// What a vector is made of. Any other type stands for itself.
    pub fn scalar(&self, id: TypeId) -> TypeId {
        match self.get(id) {
            Ok(Type::Vector(_, element)) => *element,
            _ => id,
        }
    }

    /// A vector of `scalar` if there are lanes, or else `scalar`.
    pub fn spread(&self, scalar: TypeId, lanes: Option<Lanes>) -> Outcome<TypeId> {
        lanes.map_or(Ok(scalar), |lanes| self.find(&Type::Vector(lanes, scalar)))
    }

    pub fn is_float(&self, id: TypeId) -> bool {
        matches!(self.get(self.scalar(id)), Ok(Type::Float(_)))
    }

    pub fn member(&self, aggregate: TypeId, position: u64) -> Outcome<TypeId> {
        let member = match self.get(aggregate)? {
            Type::Array(_, element) | Type::Vector(_, element) => Some(element),
            Type::Struct(it) => it.fields.get(index(position)),
            Type::Unknown(code) => return Err(Flaw::Unknown("a type", *code)),
            _ => None,
        };
        (member.copied()).ok_or(Flaw::Expected("a member of an aggregate"))
    }
}

/// A name has a record of its own, before the type's.
#[derive(Default)]
struct Namer {
    pending: Vec<u8>,
    unnamed: u64,
}

impl Namer {
    fn struct_name(&mut self) -> String {
        if self.pending.is_empty() {
            self.unnamed += 1;
            return format!("%{}", self.unnamed - 1);
        }
        let mut text = String::from("%");
        spelling::name(&mut text, std::mem::take(&mut self.pending).into_iter());
        text
    }
}

fn define(code: u64, mut fields: Fields, namer: &mut Namer) -> Outcome<Type> {
    let ids = |numbers: &[u64]| numbers.iter().copied().map(TypeId).collect();
    Ok(match code {
        ty::VOID => Type::Void,
        ty::LABEL => Type::Label,
        ty::METADATA => Type::Metadata,
        ty::TOKEN => Type::Token,
        ty::X86_MMX => Type::Word("x86_mmx"),
        ty::X86_AMX => Type::Word("x86_amx"),
        ty::HALF => Type::Float(Float::Half),
        ty::BFLOAT => Type::Float(Float::Brain),
        ty::FLOAT => Type::Float(Float::Single),
        ty::DOUBLE => Type::Float(Float::Double),
        ty::X86_FP80 => Type::Float(Float::Extended),
        ty::FP128 => Type::Float(Float::Quad),
        ty::PPC_FP128 => Type::Float(Float::DoubleDouble),
        ty::INTEGER => Type::Integer(fields.take()?),
        ty::BYTE => Type::Byte(fields.take()?),
        ty::POINTER => Type::Pointer(fields.take()?),
        ty::TYPED_POINTER => Type::Pointer(fields.get(1)),
        ty::ARRAY => Type::Array(fields.take()?, TypeId(fields.take()?)),
        ty::VECTOR => {
            let [count, element] = fields.array()?;
            let is_scalable = fields.optional() != 0;
            Type::Vector(Lanes { count, is_scalable }, TypeId(element))
        }
        ty::LITERAL_STRUCT | ty::NAMED_STRUCT | ty::OPAQUE => Type::Struct(Struct {
            name: (code != ty::LITERAL_STRUCT).then(|| namer.struct_name()),
            is_packed: fields.take()? != 0,
            fields: ids(fields.0),
        }),
        ty::FUNCTION => Type::Function(Signature {
            is_variadic: fields.take()? != 0,
            result: TypeId(fields.take()?),
            parameters: ids(fields.0),
        }),
        ty::TARGET => {
            let name = spelling::quoted(namer.pending.drain(..));
            Type::Target(name, ids(fields.list()?), fields.0.to_vec())
        }
        _ => {
            namer.pending.clear();
            Type::Unknown(code)
        }
    })
}
