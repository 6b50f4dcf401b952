//! Small functions that provoke one rule each.

use std::collections::BTreeSet;

use irheat::internals::guid::Guid;

use crate::probabilities::{assert_agrees_with_opt, module};

const HALF: u32 = 1 << 30;
const ON_INTEGERS: &str = "eq ne ult ule ugt uge slt sle sgt sge";
const ON_FLOATS: &str = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true";
const GLOBALS: &str = "
@a = global [8 x i32] zeroinitializer
@b = global i32 0
@merged = unnamed_addr constant i32 0
@absent = extern_weak global i32
";

/// Fills in a function's body with every choice of values for its `$NAME`s. Returns the
/// probabilities that the first conditional branch's first side comes to.
#[track_caller]
fn check_all(body: &str, choices: &[(&str, Vec<&str>)]) -> Vec<u32> {
    let mut bodies = vec![body.to_owned()];
    for (name, values) in choices {
        let fill = |body: &String| Vec::from_iter(values.iter().map(|it| body.replace(name, it)));
        bodies = bodies.iter().flat_map(fill).collect();
    }
    let define = |(name, body)| format!("define void @f{name}(ptr %p) {{\n{body}\n}}\n");
    let functions: String = bodies.iter().enumerate().map(define).collect();
    let figures = assert_agrees_with_opt(&(GLOBALS.to_owned() + &functions));
    let first_sides = (figures.iter()).map(|it| it.probabilities[1]);
    BTreeSet::from_iter(first_sides).into_iter().collect()
}

fn words(text: &str) -> Vec<&str> {
    text.split(' ').collect()
}

#[test]
fn each_rule_applies_where_it_does_in_llvm() {
    for text in [include_str!("branches.ll"), include_str!("typed.ll")] {
        for (function, figures) in (module(text).functions.iter()).zip(assert_agrees_with_opt(text))
        {
            let is_even = (figures.probabilities.iter()).all(|&it| it % HALF == 0 && it > 0);
            assert_eq!(
                is_even,
                function.name.starts_with("even_"),
                "{}",
                function.name
            );
        }
    }
}

const COMPARISON: &str = "
  %x = load $TYPE, ptr %p
  br label %test
test:
  %c = $COMPARE $PREDICATE $TYPE %x, $LIMIT
  br i1 %c, label %yes, label %no
yes:
  ret void
no:
  ret void";

#[test]
fn comparisons_are_guessed_from_their_form() {
    let guesses = |compare, predicates, types, limits| {
        let choices = [
            ("$COMPARE", vec![compare]),
            ("$PREDICATE", words(predicates)),
            ("$TYPE", words(types)),
            ("$LIMIT", words(limits)),
        ];
        check_all(COMPARISON, &choices)
    };
    let (unlikely, likely) = (HALF / 16 * 12, HALF / 16 * 20);
    let usual = [unlikely, HALF, likely];
    let numbers = "0 1 -1 2 255 zeroinitializer undef %x";
    assert_eq!(
        guesses("icmp", ON_INTEGERS, "i1 i8 i64 i128 i256", numbers),
        usual
    );
    assert_eq!(guesses("icmp", ON_INTEGERS, "i1", "true false"), usual);
    assert_eq!(guesses("icmp", ON_INTEGERS, "ptr", "null @a %x"), usual);
    assert_eq!(
        guesses(
            "fcmp nnan fast",
            ON_FLOATS,
            "half float double",
            "0.0 1.5e+00 %x"
        ),
        [1 << 11, unlikely, HALF, likely, 2 * HALF - (1 << 11)]
    );
}

/// `if (x OP operand CMP limit) x = reset`, for ever.
const RESET: &str = "
  %start = load $TYPE, ptr %p
  br label %loop
loop:
  %x = phi $TYPE [ %start, %0 ], [ %next, %latch ]
  $TEST
  br i1 %c, label %reset, label %latch
reset:
  br label %latch
latch:
  %next = phi $TYPE [ $RESET, %reset ], [ %x, %loop ]
  br label %loop";

#[track_caller]
fn check_resets(of_type: &str, test: &str, choices: &[(&str, Vec<&str>)]) {
    let body = RESET.replace("$TEST", test).replace("$TYPE", of_type);
    let probabilities = check_all(&body, choices);
    assert!(probabilities.len() > 1);
    assert!(
        probabilities
            .iter()
            .any(|it| it.abs_diff(HALF / 3 * 2) < 1000)
    );
}

#[test]
fn a_branch_that_resets_an_integer_is_unlikely() {
    let opcodes = "add sub mul udiv sdiv urem srem shl lshr ashr and or xor";
    let test = "%y = $OPCODE i8 %x, $OPERAND\n  %c = icmp $PREDICATE i8 %y, $LIMIT";
    let arithmetic = [
        ("$OPCODE", words(opcodes)),
        ("$OPERAND", words("0 1 -1 3 8 undef")),
        ("$RESET", words("0 7 -128 undef poison")),
        ("$PREDICATE", words("eq ult sgt")),
        ("$LIMIT", words("0 5")),
    ];
    check_resets("i8", test, &arithmetic);
    let test =
        "%y = add nsw i32 %x, 1\n  %z = shl nuw i32 %y, 2\n  %c = icmp $PREDICATE i32 %z, $LIMIT";
    let predicates = [
        ("$RESET", words("0 -3 undef")),
        ("$PREDICATE", words(ON_INTEGERS)),
        ("$LIMIT", words("0 4 9 undef")),
    ];
    check_resets("i32", test, &predicates);
}

#[test]
fn a_branch_that_resets_a_float_is_unlikely() {
    let test = "%y = $OPCODE float %x, 3.0\n  %c = fcmp $PREDICATE float %y, $LIMIT";
    let arithmetic = [
        ("$OPCODE", words("fadd fsub fmul fdiv frem")),
        (
            "$RESET",
            words("1.000000e+00 -0.0 0x7FF8000000000000 undef"),
        ),
        ("$PREDICATE", words(ON_FLOATS)),
        ("$LIMIT", words("3.0 0x3FD5555560000000")),
    ];
    check_resets("float", test, &arithmetic);
    let spellings = [
        ("half", "0xH0001 0xHBC00 0xH3E00 0xH7C00 0xH7E00 1.5"),
        ("bfloat", "0xR0000 0xRBF80 0xR3FC0 1.5"),
        (
            "x86_fp80",
            "0xK00000000000000000000 0xKBFFF8000000000000000 0xK3FFFC000000000000000",
        ),
        (
            "fp128",
            "0xL0000000000000000BFFF000000000000 0xL00000000000000003FFF800000000000",
        ),
        (
            "ppc_fp128",
            "0xMBFF00000000000000000000000000000 0xM3FF80000000000000000000000000000",
        ),
    ];
    for (of_type, numbers) in spellings {
        let choices = ["$RESET", "$LIMIT"].map(|name| (name, words(numbers)));
        check_resets(of_type, "%c = fcmp olt $TYPE %x, $LIMIT", &choices);
    }
}

#[test]
fn a_branch_that_resets_a_pointer_is_unlikely() {
    let mut pointers = words("null @a @b @merged @absent undef");
    pointers.extend([
        "inttoptr (i64 8 to ptr)",
        "getelementptr inbounds nuw (i8, ptr @a, i64 4)",
        "getelementptr inbounds (i8, ptr @a, i64 32)",
    ]);
    let choices = [
        ("$RESET", pointers.clone()),
        ("$LIMIT", pointers),
        ("$PREDICATE", words(ON_INTEGERS)),
    ];
    check_resets("ptr", "%c = icmp $PREDICATE ptr %x, $LIMIT", &choices);
}

#[test]
fn a_call_has_its_targets_and_a_select_its_weights() {
    let module = module(
        r#"
define void @f(ptr %p, i1 %c) {
  call void %p(), !prof !0
  call void @memset(), !prof !{!"VP", i32 1, i64 9, i64 8, i64 9}
  %x = select i1 %c, i32 0, i32 1, !prof !{!"branch_weights", !"expected", i32 -1, i32 2}
  ret void
}
!0 = !{!"VP", i32 0, i64 90, i64 5, i64 -1, i64 -2, i64 60, i64 7, i64 20}
"#,
    );
    let instructions = &module.body(&module.functions[0]).unwrap().instructions;
    let targets = Vec::from_iter(instructions.iter().map(|it| module.call_targets(it)));
    let listed = vec![(Guid(u64::MAX - 1), 60), (Guid(7), 20)];
    assert_eq!(targets, [Some((90, listed)), None, None, None]);
    let weights = Vec::from_iter(instructions.iter().map(|it| module.branch_weights(it)));
    assert_eq!(weights, [None, None, Some(vec![u32::MAX, 2]), None]);
}
