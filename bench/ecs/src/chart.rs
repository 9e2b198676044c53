//! Draws the main workloads' ratios in both builds as an SVG bar chart.

use crate::engines::Role;
use crate::results::Results;

const WIDTH: f64 = 760.0;
const LEFT: f64 = 140.0;
const PLOT: f64 = 560.0;
const TOP: f64 = 76.0;
const ROW: f64 = 40.0;
const BAR: f64 = 14.0;
const INK: &str = "#1f2328";
const BUILDS: [(&str, &str); 2] =
    [("default build", "#1f6fd0"), ("every engine built for x86-64-v3", "#e08a1e")];

fn text(x: f64, y: f64, anchor: &str, size: u32, words: &str) -> String {
    format!("<text x='{x:.1}' y='{y}' text-anchor='{anchor}' font-size='{size}'>{words}</text>\n")
}

fn rect(x: f64, y: f64, width: f64, height: f64, fill: &str) -> String {
    format!("<rect x='{x:.1}' y='{y}' width='{width:.1}' height='{height}' fill='{fill}'/>\n")
}

pub fn draw(default: &Results, v3: &Results) -> String {
    let main = default.outcomes.iter().filter(|outcome| outcome.workload.is_main);
    let mut rows: Vec<_> = main
        .map(|outcome| {
            let other = v3.find(&outcome.workload).and_then(|other| other.ratio(Role::Peer));
            (outcome.workload.name, [outcome.ratio(Role::Peer), other])
        })
        .collect();
    rows.push(("geometric mean", [default.geometric_mean(), v3.geometric_mean()]));
    let most = rows.iter().flat_map(|row| row.1).flatten().fold(2.0, f64::max).ceil();
    let x = |ratio: f64| LEFT + PLOT * ratio / most;
    let bottom = TOP + ROW * rows.len() as f64;
    let height = bottom + 32.0;

    // The chart brings its own background, so that it reads alike on light and dark pages.
    let title = "Speed of Runaway relative to the fastest other ECS (higher is better)";
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         viewBox='0 0 {WIDTH} {height}' font-family='sans-serif' fill='{INK}' role='img'>\n\
         <title>{title}</title>\n\
         <rect width='{WIDTH}' height='{height}' rx='8' fill='#f6f8fa'/>\n"
    );
    svg += &text(20.0, 30.0, "start", 16, title);
    for ((name, color), left) in BUILDS.into_iter().zip([LEFT, LEFT + 130.0]) {
        svg += &rect(left, 46.0, 12.0, 12.0, color);
        svg += &text(left + 18.0, 57.0, "start", 13, name);
    }
    for tick in (0..=most as u32).map(f64::from) {
        let (width, color) = if tick == 1.0 { (2.0, INK) } else { (1.0, "#d0d7de") };
        svg += &rect(x(tick) - width / 2.0, TOP - 4.0, width, bottom - TOP + 4.0, color);
        svg += &text(x(tick), bottom + 18.0, "middle", 13, &format!("{tick}×"));
    }
    for (row, (name, ratios)) in rows.into_iter().enumerate() {
        let top = TOP + ROW * row as f64 + 4.0;
        svg += &text(LEFT - 10.0, top + BAR + 5.0, "end", 13, name);
        for (build, ratio) in ratios.into_iter().enumerate() {
            let Some(ratio) = ratio else { continue };
            let y = top + (BAR + 1.0) * build as f64;
            svg += &rect(LEFT, y, x(ratio) - LEFT, BAR, BUILDS[build].1);
            // A label that would cross the line at 1× goes after it.
            let end = if (0.0..46.0).contains(&(x(1.0) - x(ratio))) { x(1.0) } else { x(ratio) };
            svg += &text(end + 5.0, y + BAR - 3.0, "start", 12, &format!("{ratio:.2}×"));
        }
    }
    svg + "</svg>\n"
}
