//! Win rates as a bar chart in SVG, over the band that the game is tuned to.

const BAND: (usize, usize) = (35, 75);
const LEFT: usize = 170;
const PIXELS_PER_PERCENT: usize = 5;
const ROW: usize = 20;
const TOP: usize = 44;

/// Returns the chart as SVG. Each row is a name and a percentage.
pub fn draw(title: &str, rows: &[(String, usize)]) -> String {
    let x = |percent: usize| LEFT + PIXELS_PER_PERCENT * percent;
    let (width, bottom) = (x(100) + 30, TOP + ROW * rows.len());
    let bars = rows.iter().enumerate().map(|(index, &(ref name, percent))| {
        let y = TOP + ROW * index;
        format!(
            r##"<text x="{label}" y="{line}" text-anchor="end">{name}</text><rect x="{LEFT}" y="{top}" width="{length}" height="14" fill="#8c2a22"/><text x="{end}" y="{line}">{percent}</text>"##,
            label = LEFT - 8, line = y + 15, top = y + 3, length = x(percent) - LEFT, end = x(percent) + 5,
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
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="13" fill="#222"><rect width="100%" height="100%" fill="#fff"/><text x="{LEFT}" y="26" font-size="16">{title}</text><rect x="{band}" y="{TOP}" width="{band_width}" height="{band_height}" fill="#efe2c0"/>
{marks}
</svg>
"##,
        height = bottom + 30,
        band = x(BAND.0),
        band_width = x(BAND.1) - x(BAND.0),
        band_height = bottom - TOP,
        marks = Vec::from_iter(bars.chain(ticks)).join("\n"),
    )
}
