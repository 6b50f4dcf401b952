//! A block of constants. They stay close to their records until they are printed.

use super::codes::constant;
use super::fields::{Fields, parse, signed};
use super::types::{Type, TypeId, Types};
use crate::bitstream::Cursor;
use crate::syntax::SyntaxError;

#[derive(Debug)]
pub struct Constant {
    pub of_type: TypeId,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    Integer(i64),
    Bytes(Box<[u8]>),
    /// Any other record, with its code.
    Record(u64, Box<[u64]>),
}

pub fn read(
    cursor: &mut Cursor,
    types: &Types,
    constants: &mut Vec<Constant>,
) -> Result<(), SyntaxError> {
    // Until a record sets another.
    let mut of_type = types.find(&Type::Integer(32)).unwrap_or(TypeId::MISSING);
    while let Some(code) = cursor.next_record()? {
        let fields = Fields(cursor.operands());
        let content = match code {
            constant::SET_TYPE => {
                of_type = TypeId(parse(cursor, |mut fields| fields.take())?);
                continue;
            }
            constant::INTEGER | constant::BYTE => {
                Content::Integer(signed(parse(cursor, |mut it| it.take())?))
            }
            constant::WIDE_BYTE => Content::Record(constant::WIDE_INTEGER, fields.0.into()),
            constant::STRING => Content::Bytes(fields.bytes().collect()),
            constant::C_STRING => Content::Bytes(fields.bytes().chain([0]).collect()),
            _ => Content::Record(code, fields.0.into()),
        };
        constants.push(Constant { of_type, content });
    }
    Ok(())
}
