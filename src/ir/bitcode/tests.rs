//! Modules that no LLVM writes: a newer one's, and those that ask for too much.

use super::codes::{block, constant, function, instruction, metadata, module, ty};
use super::read_bitcode;
use crate::bitstream::Writer;
use crate::ir::Module;
use crate::syntax::SyntaxError;

type Records = Vec<(u64, Vec<u64>)>;

// The types that every module here starts with.
const VOID: u64 = 0;
const I64: u64 = 1;
const SIGNATURE: u64 = 3;
const FIRST_OWN_TYPE: u64 = 4;
/// The two functions are the first values.
const FIRST_CONSTANT: u64 = 2;

/// A module with the function `a`, whose body is given, and `b`, which only returns.
#[derive(Default)]
struct Sample {
    types: Records,
    constants: Records,
    metadata: Records,
    body: Records,
}

impl Sample {
    fn bytes(self) -> Vec<u8> {
        let mut writer = Writer::new(*b"BC\xC0\xDE");
        let block = |writer: &mut Writer, id, records: &[(u64, Vec<u64>)]| {
            writer.enter_block(id);
            records
                .iter()
                .for_each(|(code, operands)| writer.record(*code, operands));
            writer.end_block();
        };
        writer.enter_block(block::MODULE);
        writer.record(module::VERSION, &[2]);
        let types = vec![
            (ty::VOID, vec![]),
            (ty::INTEGER, vec![64]),
            (ty::POINTER, vec![0]),
            (ty::FUNCTION, vec![0, VOID]),
        ];
        block(&mut writer, block::TYPES, &[types, self.types].concat());
        for name in 0..2 {
            writer.record(module::FUNCTION, &[name, 1, SIGNATURE, 0, 0, 0]);
        }
        writer.record(99, &[1]);
        block(&mut writer, 99, &[(1, vec![1])]);
        block(&mut writer, block::CONSTANTS, &self.constants);
        block(&mut writer, block::METADATA, &self.metadata);
        for body in [self.body, Vec::new()] {
            let (start, end) = (
                (function::BLOCK_COUNT, vec![1]),
                (instruction::RETURN, vec![]),
            );
            block(
                &mut writer,
                block::FUNCTION,
                &[vec![start], body, vec![end]].concat(),
            );
        }
        writer.end_block();
        // The string table needs an abbreviation, which the writer cannot make.
        let strings = b"\x5d\x0c\0\0\x03\0\0\0\x12\x03\x94\x02ab\0\0\0\0\0\0";
        [&writer.finish()[..], strings].concat()
    }

    fn read(self) -> Result<Module, SyntaxError> {
        Ok(read_bitcode("a.bc", &self.bytes(), 0)?.remove(0))
    }

    /// Why `a` cannot be read, although `b` can.
    #[track_caller]
    fn fault(self) -> String {
        let module = self.read().unwrap();
        assert!(module.body(&module.functions[1]).is_ok());
        assert_eq!(module.mentions(), None);
        module.body(&module.functions[0]).unwrap_err().to_string()
    }
}

/// Freezes the value before it, which is the last constant.
fn use_of_last_constant() -> Records {
    vec![(instruction::FREEZE, vec![1])]
}

#[test]
fn what_is_unknown_and_unused_spoils_nothing() {
    let sample = Sample {
        types: vec![(99, vec![])],
        constants: vec![
            (constant::SET_TYPE, vec![I64]),
            (99, vec![]),
            (constant::INTEGER, vec![15]),
        ],
        metadata: vec![(99, vec![])],
        body: use_of_last_constant(),
    };
    let module = sample.read().unwrap();
    assert_eq!(
        module.slice(module.functions[0].span),
        "define void @a() {\n0:\n  %1 = freeze i64 -7\n  ret void\n}"
    );
}

#[test]
fn what_is_unknown_spoils_only_the_function_that_has_it() {
    let of_type = |of_type, code| vec![(constant::SET_TYPE, vec![of_type]), (code, vec![])];
    let cast = vec![(instruction::CAST, vec![1, I64, 99])];
    for (what, constants, body) in [
        ("an instruction", vec![], vec![(99, vec![])]),
        ("a cast", of_type(I64, constant::NULL), cast),
        ("a constant", of_type(I64, 99), use_of_last_constant()),
        (
            "a type",
            of_type(FIRST_OWN_TYPE, constant::POISON),
            use_of_last_constant(),
        ),
    ] {
        let sample = Sample {
            types: vec![(99, vec![])],
            constants,
            body,
            ..Sample::default()
        };
        let expected = format!("expected {what} of LLVM 15 to 22, found one with code 99");
        assert!(sample.fault().starts_with(&expected), "{what}");
    }
}

#[test]
fn a_fault_in_a_function_has_its_offset_in_the_file() {
    let with = |code| Sample {
        body: vec![(code, vec![])],
        ..Sample::default()
    };
    let [bytes, other] = [30, 31].map(|code| with(code).bytes());
    let place = bytes.iter().zip(&other).position(|(a, b)| a != b).unwrap();
    let module = &read_bitcode("a.bc", &bytes, 1000).unwrap()[0];
    let offset = module.body(&module.functions[0]).unwrap_err().offset;
    // The record starts with a tag of two bits, before its code.
    assert!([place - 1, place].contains(&(offset - 1000)));
}

/// A constant of the last of many types, each made of `width` of the one before.
fn nested_types(depth: u64, width: usize) -> Sample {
    let inner = [I64]
        .into_iter()
        .chain(FIRST_OWN_TYPE..)
        .take(depth as usize);
    let types = inner.map(|inner| (ty::LITERAL_STRUCT, [vec![0], vec![inner; width]].concat()));
    Sample {
        types: types.collect(),
        constants: vec![
            (constant::SET_TYPE, vec![FIRST_OWN_TYPE + depth - 1]),
            (constant::POISON, vec![]),
        ],
        body: use_of_last_constant(),
        ..Sample::default()
    }
}

/// Each is the sum of the one before and itself.
fn nested_constants(depth: u64) -> Sample {
    let sums =
        (FIRST_CONSTANT..FIRST_CONSTANT + depth).map(|it| (constant::BINARY, vec![0, it, it]));
    let first = [(constant::SET_TYPE, vec![I64]), (constant::NULL, vec![])];
    Sample {
        constants: first.into_iter().chain(sums).collect(),
        body: use_of_last_constant(),
        ..Sample::default()
    }
}

#[test]
fn nesting_is_bounded() {
    let module = nested_types(90, 1).read().unwrap();
    assert!(module.body(&module.functions[0]).is_ok());
    let mut cycle = nested_constants(0);
    cycle.constants[1] = (constant::BINARY, vec![0, FIRST_CONSTANT, FIRST_CONSTANT]);
    for sample in [nested_types(50_000, 1), nested_constants(50_000), cycle] {
        assert_eq!(
            sample.fault(),
            "expected types and constants at most 100 deep"
        );
    }
}

#[test]
fn text_that_doubles_at_each_level_is_refused() {
    for sample in [nested_types(60, 2), nested_constants(60)] {
        assert!(sample.fault().contains("in proportion to its size"));
    }
}

#[test]
fn counts_are_held_to_what_is_there() {
    let sample = Sample {
        types: vec![(ty::COUNT, vec![u64::MAX])],
        body: vec![(function::BLOCK_COUNT, vec![u64::MAX])],
        ..Sample::default()
    };
    assert_eq!(sample.fault(), "expected a terminator for each block");
    for (code, expected) in [
        (metadata::STRINGS, "expected strings that fit their record"),
        (metadata::INDEX_OFFSET, "expected the block to end"),
    ] {
        let sample = Sample {
            metadata: vec![(code, vec![u64::MAX, 0])],
            ..Sample::default()
        };
        assert!(sample.read().unwrap_err().message.starts_with(expected));
    }
}

#[test]
fn opening_prints_no_body() {
    let module = nested_constants(3).read().unwrap();
    let bitcode = module.bitcode.as_ref().unwrap();
    assert_eq!(module.line_count(&module.functions[0]), 3);
    assert!(!module.text.contains("freeze") && bitcode.piece(usize::MAX).is_none());
    module.body(&module.functions[1]).unwrap();
    assert!(
        bitcode
            .piece(usize::MAX)
            .unwrap()
            .text
            .starts_with("define void @b(")
    );
}
