//! Links to the functions of real programs, which `.ci/run` builds.

use std::path::PathBuf;
use std::{env, fs};

use irheat::internals::view::{Search, Standing, Viewer};

use crate::links::{document, link, parse, picture, show, url, viewer_of};

#[test]
#[ignore = "needs IRHEAT_CORPUS, a folder to a line, each with ctx/*.ll and profile.ctxprofdata"]
fn nine_in_ten_executed_functions_fit_in_8000_characters() {
    let corpus = env::var("IRHEAT_CORPUS").unwrap();
    assert!(!corpus.trim().is_empty());
    for case in corpus.lines().map(PathBuf::from) {
        let modules = fs::read_dir(case.join("ctx")).unwrap();
        let mut files: Vec<PathBuf> = modules.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        let mut viewer = viewer_of(files.into_iter().chain([case.join("profile.ctxprofdata")]));
        let every_row = Search {
            more_rows: usize::MAX,
            ..Search::default()
        };
        let rows = viewer
            .show(&link(""), &every_row)
            .unwrap()
            .ranking
            .unwrap()
            .rows;
        let executed = rows
            .iter()
            .filter(|row| row.standing == Standing::Counted && row.bar > 0.0);
        let (mut lengths, mut whole) = (Vec::new(), 0);
        // The costliest is on screen already, so it comes last.
        for row in executed.rev() {
            let view = link(&format!("function={}", row.key));
            let url = url(&viewer, &view, false);
            let received = show(&mut Viewer::default(), &parse(&url));
            assert!(
                picture(received) == picture(show(&mut viewer, &view)),
                "{}",
                row.name
            );
            let function = &document(&parse(&url))["functions"][0];
            let [code, blocks] = [&function["code"], &function["blocks"]["sizes"]];
            whole +=
                usize::from(code.as_array().unwrap().len() == blocks.as_array().unwrap().len());
            lengths.push(url.len());
        }
        lengths.sort_unstable();
        let (count, fitting) = (
            lengths.len(),
            lengths.partition_point(|&length| length <= 8000),
        );
        println!(
            "{}: {fitting} of {count} fit, {whole} with every instruction; median {}, longest {}",
            case.display(),
            lengths[count / 2],
            lengths[count - 1]
        );
        assert!(fitting * 10 >= count * 9);
    }
}
