//! Bar charts. Plotters draws the bars and the axis, and the rows over them are ordinary buttons,
//! so that names stay text and the keyboard reaches them.

use plotters::prelude::*;

use super::prelude::*;
use crate::draw::number::compact;

pub const AXIS_HEIGHT: u32 = 18;
/// Room for half of the last label, which is centred on the axis's end.
const MARGINS: [u32; 2] = [14, 20];
/// From the top of a row.
const BAR: [f64; 2] = [22.0, 32.0];
/// Paul Tol's colours, which tell apart under every common colour blindness.
const SERIES: [RGBColor; 4] = [
    RGBColor(0x44, 0x77, 0xaa),
    RGBColor(0xdd, 0xaa, 0x33),
    RGBColor(0x44, 0xaa, 0x99),
    RGBColor(0xaa, 0x44, 0x99),
];
const OTHERS: RGBColor = RGBColor(0x99, 0x9f, 0xa8);

pub fn series(position: usize) -> RGBColor {
    SERIES.get(position).copied().unwrap_or(OTHERS)
}

pub fn colour(position: usize) -> String {
    let RGBColor(r, g, b) = series(position);
    format!("#{r:02x}{g:02x}{b:02x}")
}

pub fn swatch(position: usize) -> Html {
    html! { <i class="swatch" style={format!("--fill:{}", colour(position))} /> }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Each bar has one part, on a scale that ends at the largest.
    Amounts,
    /// Each bar is split in proportion, and a line carries the first bar's first split down.
    Shares,
}

#[derive(PartialEq, Properties)]
pub struct ChartProps {
    pub kind: Kind,
    pub bars: Vec<Vec<u64>>,
    pub row_height: u32,
    pub theme: Theme,
    /// A row for each bar.
    pub children: Html,
}

#[component]
pub fn Chart(props: &ChartProps) -> Html {
    let node = use_node_ref();
    let [width, _] = use_size(&node);
    let (kind, row_height, theme) = (props.kind, props.row_height, props.theme);
    let drawn = (kind, props.bars.clone(), row_height, width as u32, theme);
    let svg = use_memo(drawn, |&(kind, ref bars, row_height, width, theme)| {
        (width > 0).then(|| AttrValue::from(plot(kind, bars, row_height, width, theme)))
    });
    let style = format!("--row:{row_height}px;padding-bottom:{AXIS_HEIGHT}px");
    html! {
        <div class="chart" ref={node} {style}>
            <div class="plot" aria-hidden="true">
                if let Some(svg) = &*svg {
                    { Html::from_html_unchecked(svg.clone()) }
                }
            </div>
            { props.children.clone() }
        </div>
    }
}

/// The bars and the axis, as SVG that holds no text but numbers.
pub fn plot(kind: Kind, bars: &[Vec<u64>], row_height: u32, width: u32, theme: Theme) -> String {
    let mut svg = String::new();
    let is_drawn = draw(&mut svg, kind, bars, row_height, width, theme).is_ok();
    if is_drawn { svg } else { String::new() }
}

fn draw(
    svg: &mut String,
    kind: Kind,
    bars: &[Vec<u64>],
    row_height: u32,
    width: u32,
    theme: Theme,
) -> Result<(), Box<dyn std::error::Error>> {
    let height = row_height * bars.len() as u32;
    let ink = theme.pick(RGBColor(0x66, 0x70, 0x7e), RGBColor(0x98, 0xa1, 0xb0));
    let rule = theme.pick(RGBColor(0xd5, 0xd9, 0xe0), RGBColor(0x3a, 0x40, 0x4b));
    let end = match kind {
        Kind::Amounts => bars.iter().map(total).max().unwrap_or(0).max(1) as f64,
        Kind::Shares => 100.0,
    };
    let area = SVGBackend::with_string(svg, (width, height + AXIS_HEIGHT)).into_drawing_area();
    let mut chart = ChartBuilder::on(&area)
        .margin_left(MARGINS[0])
        .margin_right(MARGINS[1])
        .x_label_area_size(AXIS_HEIGHT)
        .build_cartesian_2d(0.0..end, f64::from(height)..0.0)?;
    let label = |&value: &f64| match kind {
        Kind::Amounts => compact(value),
        Kind::Shares => format!("{value:.0}%"),
    };
    chart
        .configure_mesh()
        .disable_mesh()
        .disable_y_axis()
        .x_labels(6)
        .x_label_formatter(&label)
        .set_all_tick_mark_size(3)
        .axis_style(rule)
        .label_style(("sans-serif", 11.5).into_font().color(&ink))
        .draw()?;
    let length = |bar: &[u64], part: u64| match kind {
        // A pixel at least, or a small group would seem to have no bar.
        Kind::Amounts => (part as f64).max(end / f64::from(width)),
        Kind::Shares => end * share(part, total(bar)),
    };
    let flat = bars.first().filter(|_| kind == Kind::Shares);
    let flat = flat.and_then(|bar| Some(length(bar, *bar.first()?)));
    for (bar, row) in bars.iter().zip(0..) {
        let [top, bottom] = BAR.map(|y| y + f64::from(row * row_height));
        let mut left = 0.0;
        let parts = bar.iter().enumerate().filter(|(_, part)| **part > 0);
        chart.draw_series(parts.map(|(position, &part)| {
            let start = left;
            left += length(bar, part);
            Rectangle::new([(start, top), (left, bottom)], series(position).filled())
        }))?;
        let mark = |x| PathElement::new([(x, top - 3.0), (x, bottom + 3.0)], ink.stroke_width(2));
        chart.draw_series(flat.filter(|_| row > 0).map(mark))?;
    }
    Ok(area.present()?)
}
