//! The files that a workspace can write.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::Arc;

use serde_json::{Value, json};

use super::code::Code;
use super::containers::require_text;
use super::error::{Error, bail, fault};
use super::focus::{Focus, Query};
use super::graph;
use super::graph::{Folder, Kept, Painter, Switches};
use super::outline::Outline;
use super::precision::ReportedCount;
use super::reading::reading;
use super::snapshot::Snapshot;
use super::warnings::doubt;
use crate::analysis::{Program, loss};
use crate::draw::{self, Detail, Figure, Metric, Paint};
use crate::ir::{Module, read_modules};
use crate::profile::sample;
use crate::profile::{self, Profile, Weighting};
use crate::rewrite::Weigher;
use crate::rewrite::instrument::{Flavour, is_for_gpu, is_instrumented};
use crate::rewrite::{self, Annotated};
use crate::share::Folds;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ProfileFormat {
    Yaml,
    Bitstream,
    /// For a sample profile, as the others are for a contextual one.
    Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GraphFormat {
    Svg,
    Dot,
    Json,
}

/// A line for each function, by ascending GUID, as LLVM's printer spells it. For samples, LLVM's flat layout.
pub fn flatten(snapshot: &Snapshot, weighting: Weighting) -> Result<String, Error> {
    let (profile, mut text) = (snapshot.require_profile()?, String::new());
    if let Some(samples) = profile.samples() {
        let mut bytes = Vec::new();
        // Writing to a `Vec` cannot fail.
        let _ = sample::write_text(
            samples,
            &samples.flatten(&|_| true, false),
            false,
            &mut bytes,
        );
        return Ok(String::from_utf8_lossy(&bytes).into_owned());
    }
    let mut records = Vec::from_iter(profile.contexts().flatten(weighting));
    records.extend((profile.classic_records().iter()).map(|it| (it.guid, it.counters.clone())));
    for (guid, counters) in records {
        // Writing to a `String` cannot fail.
        let _ = write!(text, "{guid} : ");
        for counter in counters {
            text.push_str(itoa::Buffer::new().format(counter));
            text.push(' ');
        }
        text.push('\n');
    }
    Ok(text)
}

/// Gives a writer, so that the caller makes its file only once there is something to write.
pub fn convert(
    snapshot: &Snapshot,
    format: ProfileFormat,
) -> Result<impl FnOnce(&mut dyn Write) -> io::Result<()>, Error> {
    let profile = snapshot.require_profile()?;
    match (profile.samples(), format) {
        (Some(_), ProfileFormat::Text) => {}
        (Some(_), _) => bail!(
            "that format is for a contextual profile; a sample profile is written with `--to text`"
        ),
        (None, ProfileFormat::Text) => bail!("only a sample profile is written as text"),
        (None, _) => _ = snapshot.require_contexts()?,
    }
    Ok(
        move |output: &mut dyn Write| match (profile.samples(), format) {
            (Some(samples), _) => sample::write_text(
                samples,
                &samples.whole(),
                samples.traits.has_contexts,
                output,
            ),
            (None, ProfileFormat::Yaml) => profile::ctx::write_yaml(profile.contexts(), output),
            (None, _) => output.write_all(&profile::ctx::write_bitstream(profile.contexts())),
        },
    )
}

pub fn annotate(snapshot: &Snapshot, weighting: Weighting) -> Result<Annotated, Error> {
    annotate_module(snapshot, only_module(snapshot, "annotate")?, weighting)
}

/// Decodes every function, the last first. On another thread, that spares `annotate` half of them.
pub fn read_ahead(snapshot: &Snapshot) {
    for module in snapshot.modules.iter().filter(|it| !it.is_bitcode()) {
        for function in module.functions.iter().rev() {
            _ = module.body(function);
        }
    }
}

pub fn instrument(snapshot: &Snapshot, flavour: Flavour) -> Result<String, Error> {
    let module = only_module(snapshot, "instrument")?;
    if is_instrumented(module) {
        let file = &module.file;
        bail!(
            "{file}: is instrumented already; dump the IR before the counters go in, with \
             `-print-before=pgo-instr-gen,ctx-instr-gen`"
        );
    }
    if is_for_gpu(module) {
        let file = &module.file;
        bail!("{file}: is for a GPU; instrument it with `opt -passes=pgo-instr-gen`");
    }
    instrumented(module, flavour)
}

pub(crate) fn only_module<'a>(
    snapshot: &'a Snapshot,
    verb: &str,
) -> Result<&'a Arc<Module>, Error> {
    snapshot.require_ir()?;
    snapshot
        .modules
        .iter()
        .try_for_each(|it| require_text(it))?;
    match &snapshot.modules[..] {
        [module] => Ok(module),
        modules => Err(fault!(
            "expected one module to {verb}, but the files hold {}",
            modules.len()
        )),
    }
}

pub(crate) fn annotate_module(
    snapshot: &Snapshot,
    module: &Arc<Module>,
    weighting: Weighting,
) -> Result<Annotated, Error> {
    require_text(module)?;
    if module.is_partial {
        bail!(
            "{}: holds single functions, and no whole module to write; dump it with `-mllvm -print-module-scope`",
            module.file
        );
    }
    let is_contextual = snapshot.require_contexts().is_ok();
    let module = &match is_contextual && !is_instrumented(module) {
        true => with_contextual_counters(module)?,
        false => Arc::clone(module),
    };
    let samples = snapshot.current.sum.samples();
    let program = (snapshot.has_profile() && samples.is_none()).then(|| {
        let whole = snapshot.current.sum.contexts();
        let is_root = |&guid: &_| whole.roots().iter().any(|r| whole.guid(r.context) == guid);
        let profile = match rewrite::root_of_specialized(module).filter(is_root) {
            Some(root) => Arc::new(Profile::Contextual(whole.only_root(root))),
            None => Arc::clone(&snapshot.current.sum),
        };
        Program::new(std::slice::from_ref(module), Some(profile), snapshot.paths)
    });
    let weigher = (samples.map(Weigher::Samples)).or(program.as_ref().map(Weigher::Counters));
    rewrite::annotate(module, weigher.unwrap_or(Weigher::Nothing), weighting)
        .map_err(|cause| Error::in_module(module, &cause))
}

pub fn draw_graph(
    snapshot: &Snapshot,
    query: &Query,
    format: GraphFormat,
    fold: bool,
) -> Result<String, Error> {
    snapshot.require_ir()?;
    let focus = Focus::of(snapshot.run(), query)?;
    let code = Code::new(focus.run, focus.id)?;
    let whole = focus.whole().counts;
    let is_cold = graph::cold_blocks(&code, &Vec::from_iter(&whole));
    let reading = reading(&code, &snapshot.sources, &is_cold);
    let switches = &Switches::new(&code, &reading, whole.as_ref(), false);
    let folder = Folder {
        reading: &reading,
        switches,
        is_cold: &is_cold,
        whole: whole.as_ref(),
        folds: &Folds::default(),
        pointed_at: Vec::new(),
        kept: if fold && format != GraphFormat::Json {
            Kept::Nothing
        } else {
            Kept::Everything
        },
    };
    let diagram = folder.diagram(&code, &folder.fold(code.graph()));
    let (counts, losses) = (
        focus.counts.as_ref(),
        &loss(focus.run, focus.id, focus.weighting).branches,
    );
    let paint = Painter {
        switches,
        counts,
        before: None,
        losses,
        metric: Metric::Cost,
        with_blocks: false,
    }
    .paint(&code, &diagram);
    let title = graph::title(
        focus.run.short_name(focus.id),
        counts.map(|_| focus.scope_name()),
        focus.run.effective(focus.weighting),
        doubt(&focus).is_some(),
    );
    Ok(match format {
        GraphFormat::Svg => {
            draw::graph_svg(&title, &diagram.figure, &paint, None, Detail::Labels, None).text
        }
        GraphFormat::Dot => draw::dot(&title, &diagram.figure, &paint),
        GraphFormat::Json => graph_json(&diagram.figure, &paint, focus.widest_range()),
    })
}

fn instrumented(module: &Module, flavour: Flavour) -> Result<String, Error> {
    if module.is_partial {
        let file = &module.file;
        bail!(
            "{file}: holds single functions, and counters take a whole module; dump it with \
             `-print-module-scope`"
        );
    }
    rewrite::instrument::instrument(module, flavour)
        .map_err(|cause| Error::in_module(module, &cause))
}

fn with_contextual_counters(module: &Module) -> Result<Arc<Module>, Error> {
    let text = instrumented(module, Flavour::Contextual)?;
    let modules = read_modules(&module.file, &text);
    let mut modules = modules.map_err(|cause| Error::at_line(&module.file, &text, &cause))?;
    Ok(Arc::new(modules.remove(0)))
}

fn graph_json(figure: &Figure, paint: &Paint, widest: u64) -> String {
    let blocks = figure.nodes.iter().zip(&paint.nodes).map(|(node, paint)| {
        let rect = node.rect;
        let block = json!({
            "label": node.label[1..],
            "x": rect.x, "y": rect.y, "width": rect.width, "height": rect.height,
        });
        with_count(block, ReportedCount::new(paint.count, paint.range, widest))
    });
    let edges = figure.links.iter().zip(&paint.links).map(|(link, paint)| {
        let points: Vec<[i32; 2]> = link.points.iter().map(|p| [p.x, p.y]).collect();
        let edge = json!({"from": link.from, "to": link.to, "points": points});
        with_count(edge, ReportedCount::new(paint.count, paint.range, widest))
    });
    let (blocks, edges) = (Vec::from_iter(blocks), Vec::from_iter(edges));
    format!("{}\n", json!({"blocks": blocks, "edges": edges}))
}

/// With the fields that a block has in `counts --json`.
fn with_count(item: Value, count: ReportedCount) -> Value {
    let fields = [item, json!(count)].into_iter();
    let fields = fields.filter_map(|mut it| it.as_object_mut().map(std::mem::take));
    Value::Object(fields.flatten().collect())
}
