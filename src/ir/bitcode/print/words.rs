//! The words that a record's small numbers stand for.

use super::{Print, Printer, when};
use crate::ir::bitcode::fields::{Flaw, Outcome, index};

const CASTS: &str = "trunc zext sext fptoui fptosi uitofp sitofp fptrunc fpext ptrtoint inttoptr \
    bitcast addrspacecast ptrtoaddr";
const INTEGER_OPERATORS: &str = "add sub mul udiv sdiv urem srem shl lshr ashr and or xor";
const FLOAT_OPERATORS: &str = "fadd fsub fmul - fdiv - frem";
const FLOAT_PREDICATES: &str = "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true";
const INTEGER_PREDICATES: &str = "eq ne ugt uge ult ule sgt sge slt sle";
const FIRST_INTEGER_PREDICATE: u64 = 32;
const UPDATES: &str = "xchg add sub and nand or xor max min umax umin fadd fsub fmax fmin \
    uinc_wrap udec_wrap usub_cond usub_sat fmaximum fminimum fmaximumnum fminimumnum";
const ORDERINGS: &str = "- unordered monotonic acquire release acq_rel seq_cst";

/// A word's code is its position. A dash holds the place of a code that has no word.
fn look_up(words: &'static str, what: &'static str, code: u64) -> Outcome<&'static str> {
    match words.split_ascii_whitespace().nth(index(code)) {
        None | Some("-") => Err(Flaw::Unknown(what, code)),
        Some(word) => Ok(word),
    }
}

pub fn cast(code: u64) -> Outcome<&'static str> {
    look_up(CASTS, "a cast", code)
}

pub fn binary(code: u64, is_float: bool) -> Outcome<&'static str> {
    match is_float {
        true => look_up(FLOAT_OPERATORS, "an operator", code),
        false => look_up(INTEGER_OPERATORS, "an operator", code),
    }
}

pub fn unary(code: u64) -> Outcome<&'static str> {
    look_up("fneg", "an operator", code)
}

/// The opcode and the predicate.
pub fn comparison(code: u64) -> Outcome<[&'static str; 2]> {
    let (opcode, predicates, position) = match code.checked_sub(FIRST_INTEGER_PREDICATE) {
        Some(position) => ("icmp", INTEGER_PREDICATES, position),
        None => ("fcmp", FLOAT_PREDICATES, code),
    };
    let predicate = predicates.split_ascii_whitespace().nth(index(position));
    Ok([opcode, predicate.ok_or(Flaw::Unknown("a predicate", code))?])
}

pub fn update(code: u64) -> Outcome<&'static str> {
    look_up(UPDATES, "an atomic operation", code)
}

pub fn ordering(code: u64) -> Outcome<&'static str> {
    look_up(ORDERINGS, "an ordering", code)
}

/// With a space after it. Nothing is said of the usual one.
pub fn linkage(code: u64) -> &'static str {
    match code {
        2 => "appending ",
        3 => "internal ",
        7 => "extern_weak ",
        8 => "common ",
        9 => "private ",
        12 => "available_externally ",
        16 => "weak ",
        17 => "weak_odr ",
        18 => "linkonce ",
        19 => "linkonce_odr ",
        _ => "",
    }
}

pub fn unnamed_address(code: u64) -> &'static str {
    match code {
        1 => " unnamed_addr",
        2 => " local_unnamed_addr",
        _ => "",
    }
}

/// An opcode, and the flags whose meaning depends on it.
pub struct Opcode(pub &'static str, pub u64);

impl Print for Opcode {
    fn print(self, printer: &mut Printer) -> Outcome {
        const MATH: [(u32, &str); 7] = [
            (7, " reassoc"),
            (1, " nnan"),
            (2, " ninf"),
            (3, " nsz"),
            (4, " arcp"),
            (5, " contract"),
            (6, " afn"),
        ];
        let Self(opcode, flags) = self;
        if opcode == "uitofp" && flags > 1 {
            // The flags of fast math lie above its own, and are printed first.
            let own = when(flags & 1 == 1, " nneg");
            return put!(printer, opcode, Self("", flags >> 1), own);
        }
        put!(printer, opcode)?;
        let words: &[(u32, &str)] = match opcode {
            _ if flags == 0 => &[],
            "add" | "sub" | "mul" | "shl" | "trunc" => &[(0, " nuw"), (1, " nsw")],
            "udiv" | "sdiv" | "lshr" | "ashr" => &[(0, " exact")],
            "or" => &[(0, " disjoint")],
            "zext" | "uitofp" => &[(0, " nneg")],
            "icmp" => &[(0, " samesign")],
            "getelementptr" if flags & 1 == 1 => &[(0, " inbounds"), (2, " nuw")],
            "getelementptr" => &[(1, " nusw"), (2, " nuw")],
            _ if flags & 0xfe == 0xfe => &[(1, " fast")],
            _ => &MATH,
        };
        for &(bit, word) in words {
            put!(printer, when(flags >> bit & 1 == 1, word))?;
        }
        Ok(())
    }
}

/// A calling convention, with a space after it. The rarer ones go by their numbers, as IR allows.
pub struct Convention(pub u64);

impl Print for Convention {
    fn print(self, printer: &mut Printer) -> Outcome {
        let word = match self.0 {
            0 => return Ok(()),
            8 => "fastcc",
            9 => "coldcc",
            10 => "ghccc",
            13 => "anyregcc",
            14 => "preserve_mostcc",
            15 => "preserve_allcc",
            16 => "swiftcc",
            17 => "cxx_fast_tlscc",
            18 => "tailcc",
            19 => "cfguard_checkcc",
            20 => "swifttailcc",
            21 => "preserve_nonecc",
            64 => "x86_stdcallcc",
            65 => "x86_fastcallcc",
            66 => "arm_apcscc",
            67 => "arm_aapcscc",
            68 => "arm_aapcs_vfpcc",
            70 => "x86_thiscallcc",
            71 => "ptx_kernel",
            72 => "ptx_device",
            75 => "spir_func",
            76 => "spir_kernel",
            78 => "x86_64_sysvcc",
            79 => "win64cc",
            80 => "x86_vectorcallcc",
            91 => "amdgpu_kernel",
            92 => "x86_regcallcc",
            97 => "aarch64_vector_pcs",
            98 => "aarch64_sve_vector_pcs",
            110 => "riscv_vector_cc",
            number => return put!(printer, "cc", number, " "),
        };
        put!(printer, word, " ")
    }
}
