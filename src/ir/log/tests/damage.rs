use proptest::prelude::*;

use super::messages::MESSAGES;
use super::*;

fn names_parallel_jobs(message: &str) -> bool {
    ["parallel", "`-j1`", "`-Ccodegen-units=1`"]
        .iter()
        .all(|it| message.contains(it))
}

fn function_of(module: &str) -> &str {
    &module[module.find("define").unwrap()..module.find("\ndeclare").unwrap()]
}

/// Comments are no part of the code, and a message that lands in one does no harm.
fn tokens(module: &Module) -> Vec<String> {
    module
        .tokens(module.span)
        .map(|it| it.text.to_owned())
        .collect()
}

#[test]
fn a_message_in_the_middle_of_a_line_is_refused_or_harmless() {
    for dump in [MODULE, function_of(MODULE)] {
        let log = after("X", dump);
        let clean = tokens(&only(&log));
        let places = "; *** IR Dump After ".len()..log.len();
        for at in places.filter(|&at| !is_inside_one_write(&log, at)) {
            for message in MESSAGES {
                let place = format!("{message} after {:?}", &log[at - 12..at]);
                match read_modules("log", &[&log[..at], message, &log[at..]].concat()) {
                    Ok(modules) => assert_eq!(tokens(&modules[0]), clean, "{place}"),
                    Err(fault) => assert!(names_parallel_jobs(&fault.message), "{fault}: {place}"),
                }
            }
        }
    }
}

/// LLVM writes a name, and an indent, in one piece.
fn is_inside_one_write(log: &str, at: usize) -> bool {
    let around = &log[at - 1..=at];
    around == "  " || around.chars().all(|c| c.is_alphanumeric() || c == '.')
}

#[test]
fn a_dump_that_starts_between_two_lines_of_another_is_refused() {
    let other = MODULE.replace("a.c", "b.c").replace("pick", "choose");
    for (outer, inner) in [
        (MODULE, &*other),
        (MODULE, function_of(&other)),
        (function_of(MODULE), &*other),
        (function_of(MODULE), function_of(&other)),
    ] {
        for (at, _) in outer.trim_end().match_indices('\n') {
            let log = [
                &after("X", &outer[..=at]),
                &after("X", inner),
                &outer[at + 1..],
            ]
            .concat();
            assert!(names_parallel_jobs(&refusal(&log)), "{log}");
        }
    }
}

#[test]
fn an_unknown_line_inside_a_module_is_refused() {
    for place in ["  unreachable", "declare", "!2 ="] {
        let log = MODULE.replace(place, &format!("<step 2: b.o>\n{place}"));
        assert!(names_parallel_jobs(&refusal(&after("X", &log))));
        assert!(refusal(&log).ends_with("found `<step 2: b.o>`"));
    }
}

#[test]
fn a_file_that_is_cut_off_is_not_blamed_on_parallel_jobs() {
    let log = after("X", MODULE);
    for end in log.find("define ").unwrap() + "define ".len()..log.len() - 1 {
        for ending in ["", "\n"] {
            match read_modules("log", &[&log[..end], ending].concat()) {
                Err(fault) => assert!(fault.message.contains("cut off"), "{fault} at {end}"),
                Ok(_) => panic!("accepted: {}", &log[..end]),
            }
        }
    }
    let crashed = [
        &log[..log.find("%sum").unwrap()],
        "Killed\nmake: *** Error 137\n",
    ]
    .concat();
    assert!(refusal(&crashed).contains("cut off"));
}

/// As LLVM writes them: a word, or any other character.
fn writes(text: &str) -> impl Iterator<Item = &str> {
    let (start, rest) = text.split_at("; *** IR Dump After ".len());
    let rest = rest.split_inclusive(|c: char| !c.is_alphanumeric());
    [start].into_iter().chain(rest)
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn two_jobs_that_take_turns_are_refused_or_read_whole(
        turns in prop::collection::vec(prop_oneof![1..4usize, 1..400usize], 2..6),
        is_whole: bool,
    ) {
        let other = MODULE.replace("a.c", "b.c").replace("pick", "choose");
        let dumps = [MODULE, &other].map(|it| after("X", if is_whole { it } else { function_of(it) }));
        let mut jobs = dumps.each_ref().map(|dump| writes(dump));
        let mut log = String::new();
        for (turn, length) in turns.into_iter().chain([usize::MAX; 2]).enumerate() {
            log.extend(jobs[turn % 2].by_ref().take(length));
        }
        let sorted = |modules: Vec<Module>| {
            let mut tokens: Vec<String> = modules.iter().flat_map(tokens).collect();
            tokens.sort();
            tokens
        };
        match read_modules("log", &log) {
            Ok(modules) => prop_assert_eq!(sorted(modules), sorted(read(&dumps.concat())), "{}", log),
            Err(fault) => prop_assert!(names_parallel_jobs(&fault.message), "{}: {}", fault, log),
        }
    }

    #[test]
    fn shuffled_pieces_of_logs_cause_no_panic(
        pieces in prop::collection::vec((0..2200usize, 0..400usize), 0..12),
    ) {
        let source = [&after("X", MODULE), "é\x1b[", &MESSAGES.concat()].concat();
        let piece = |(start, length)| source.chars().skip(start).take(length);
        let log: String = pieces.into_iter().flat_map(piece).collect();
        match read_modules("log", &log) {
            Ok(modules) => prop_assert!(!modules.is_empty()),
            Err(fault) => prop_assert!(log.is_char_boundary(fault.offset)),
        }
    }
}
