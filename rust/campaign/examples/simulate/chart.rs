//! The win rates as a bar chart in SVG, over the band that the game is tuned to.

use crate::report::Report;

const BAND: (usize, usize) = (35, 75);
const LEFT: usize = 170;
const PIXELS_PER_PERCENT: usize = 5;
const ROW: usize = 20;
const TOP: usize = 44;

/// Returns the chart as SVG.
pub fn draw(report: &Report) -> String {
    let x = |percent: usize| LEFT + PIXELS_PER_PERCENT * percent;
    let (width, bottom) = (x(100) + 30, TOP + ROW * report.pairs.len());
    let bars = report.pairs.iter().enumerate().map(|(index, row)| {
        let (y, percent) = (TOP + ROW * index, row.win_percent);
        format!(
            r##"<text x="{label}" y="{line}" text-anchor="end">{name}</text><rect x="{LEFT}" y="{top}" width="{length}" height="14" fill="#8c2a22"/><text x="{end}" y="{line}">{percent}</text>"##,
            label = LEFT - 8, line = y + 15, name = row.name, top = y + 3, length = x(percent) - LEFT, end = x(percent) + 5,
        )
    });
    let ticks = [0, BAND.0, BAND.1, 100].map(|percent| {
        format!(
            r#"<text x="{}" y="{}" text-anchor="middle">{percent}%</text>"#,
            x(percent),
            bottom + 18
        )
    });
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="13" fill="#222"><rect width="100%" height="100%" fill="#fff"/><text x="{LEFT}" y="26" font-size="16">Campaigns won, by leader ({all}% in all)</text><rect x="{band}" y="{TOP}" width="{band_width}" height="{band_height}" fill="#efe2c0"/>
{marks}
</svg>
"##,
        height = bottom + 30,
        all = report.all.win_percent,
        band = x(BAND.0),
        band_width = x(BAND.1) - x(BAND.0),
        band_height = bottom - TOP,
        marks = Vec::from_iter(bars.chain(ticks)).join("\n"),
    )
}
