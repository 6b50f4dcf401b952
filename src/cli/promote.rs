//! `irheat promote`: lists the indirect calls that could be promoted, or promotes one.

use std::path::PathBuf;

use clap::Args;

use super::messages::{Failure, note, warn};
use super::opening::{open, open_for};
use super::options::{Inputs, Listing, Scaling, list};
use super::output::{Holding, Output};
use super::tables;
use crate::Query;
use crate::digits::total;
use crate::draw::number::{grouped, percent};
use crate::draw::ranged::about;
use crate::workspace::{
    self, Candidate, CandidateTarget, ProfileFormat, convert, doubts, module_text, promotions,
};

const MOST_TARGETS: usize = 4;

/// Promote an indirect call and update its contextual profile, or list the candidates
#[derive(Debug, Args)]
#[command(after_help = "\
Without --target it lists each indirect call site that ran. `flat` is the share of its calls that
one guard would catch, and `by context` the share if each context had a guard of its own.

Examples:
  irheat promote *.ll app.ctxprofdata
  irheat promote app.ll app.ctxprofdata --function emit --target append \\
      -o new.ll --profile-out new.ctxprofdata")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// The function that makes the call: its IR name, demangled name or GUID
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    function: Option<String>,
    /// The function to call directly
    #[arg(
        long,
        value_name = "NAME",
        allow_negative_numbers = true,
        requires = "function"
    )]
    #[arg(conflicts_with_all = ["json", "limit", "weighting"])]
    target: Option<String>,
    /// The call site. By default, each one that has reached the target
    #[arg(long, value_name = "N", requires = "target")]
    site: Option<u32>,
    /// Write the function's module to this file, not to standard output
    #[arg(short = 'o', long, value_name = "FILE", requires = "target")]
    output: Option<PathBuf>,
    /// Write the profile that fits the new module to this file: as YAML if it is named so, or else
    /// as bitstream
    #[arg(long, value_name = "FILE", requires = "target")]
    profile_out: Option<PathBuf>,
    #[command(flatten)]
    scaling: Scaling,
    #[command(flatten)]
    listing: Listing,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let function = arguments.function.as_deref();
    if let Some((function, target)) = function.zip(arguments.target.as_deref()) {
        return promote(arguments, function, target);
    }
    let weighting = arguments.scaling.weighting;
    let query = Query {
        function: arguments.function.clone(),
        ..Query::new().weighting(weighting)
    };
    let rows = promotions(&*open_for(&query, &arguments.inputs)?, function, weighting)?;
    list("candidates", &rows, &arguments.listing, table)
}

fn promote(arguments: &Arguments, function: &str, target: &str) -> Result<(), Failure> {
    let [module, profile] =
        [&arguments.output, &arguments.profile_out].map(|path| Output { path: path.clone() });
    let files = &arguments.inputs.files;
    module.check(&[Holding::Ir], files)?;
    let format = match profile.check(&[Holding::Bitstream, Holding::Yaml], files)? {
        Holding::Yaml => ProfileFormat::Yaml,
        _ => ProfileFormat::Bitstream,
    };
    if let Some(path) = &profile.path
        && profile.is_same_as(&module)
    {
        return Err(Failure::Overwrite(path.clone(), "the module goes there"));
    }
    let mut workspace = open(&arguments.inputs)?;
    let promoted = workspace::promote(&mut workspace, function, target, arguments.site)?;
    warn(&doubts(
        &workspace,
        &Query::new().function(&promoted.function),
    ));
    warn(&promoted.warnings);
    let text = module_text(&workspace, promoted.module).unwrap_or_default();
    let module = module.prepare(|out| out.write_all(text.as_bytes()))?;
    match profile.path {
        Some(_) => profile.write(convert(&workspace, format)?)?,
        None => warn(&[
            "the old profile does not fit the new module; --profile-out writes one that does"
                .to_owned(),
        ]),
    }
    module.commit()?;
    let sites = promoted.sites.iter().map(|[site, direct]| {
        let file = &promoted.file;
        format!("{file}: promoted site {site}; the direct call is site {direct}")
    });
    note(&Vec::from_iter(sites));
    Ok(())
}

fn table(rows: &[Candidate], shown: usize) -> String {
    if rows.is_empty() {
        return "No indirect call ran.\n".into();
    }
    let under = |calls: u64, text: String| {
        let mut line: [String; 5] = Default::default();
        (line[0], line[4]) = (grouped(calls), format!("  {text}"));
        line
    };
    let sum = |targets: &[CandidateTarget]| total(targets.iter().map(|it| it.calls));
    let mut lines = Vec::new();
    for row in &rows[..shown] {
        let place = row.place.as_ref().map(|place| format!(" at {place}"));
        let marked = |figure| about(row.margin > 0, figure);
        lines.push([
            marked(grouped(row.calls)),
            marked(percent(row.caught, row.calls)),
            marked(percent(row.caught_by_context, row.calls)),
            row.site.to_string(),
            row.short_name.clone() + &place.unwrap_or_default(),
        ]);
        let (listed, rest) = row.targets.split_at(row.targets.len().min(MOST_TARGETS));
        for target in listed {
            let obstacle =
                (target.obstacle.as_ref()).map(|it| format!(" (cannot be promoted: {it})"));
            lines.push(under(
                target.calls,
                target.short_name.clone() + &obstacle.unwrap_or_default(),
            ));
        }
        if !rest.is_empty() {
            lines.push(under(sum(rest), format!("and {} more", rest.len())));
        }
        if let unrecorded @ 1.. = row.calls.saturating_sub(sum(&row.targets)) {
            lines.push(under(unrecorded, "(target not recorded)".to_owned()));
        }
    }
    let header = [
        "calls",
        "flat",
        "by context",
        "site",
        "function and targets",
    ];
    tables::table(header, 4, lines.into_iter())
}
