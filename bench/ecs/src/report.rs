//! Prints results: as they come, and as Markdown tables of two builds.

use crate::engines::Role;
use crate::results::{Outcome, Results};
use crate::workloads::Task;

const ENGINES: [&str; 6] = ["runaway", "hecs", "bevy_ecs", "flecs_ecs", "shipyard", "sparsey"];

fn amount(outcome: &Outcome, value: f64) -> String {
    let (value, unit) = match outcome.workload.task {
        Task::Heap => (value, "B"),
        _ if value >= 1e-3 => (value * 1e3, "ms"),
        _ if value >= 1e-6 => (value * 1e6, "µs"),
        _ => (value * 1e9, "ns"),
    };
    // This keeps three significant digits.
    let decimals = match value {
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    format!("{value:.decimals$} {unit}")
}

fn times(ratio: Option<f64>) -> String {
    ratio.map_or("–".into(), |ratio| format!("{ratio:.2}×"))
}

pub fn print_outcome(outcome: &Outcome) {
    print!("{}", outcome.workload.name);
    if let (Some(best), Some(ratio)) = (outcome.best(Role::Peer), outcome.ratio(Role::Peer)) {
        print!(": {ratio:.2}× against {}", best.name);
    }
    if let (Some(own), Some(multiple)) = (outcome.best(Role::Baseline), outcome.multiple()) {
        print!("; takes {multiple:.2}× the time of {}", own.name);
    }
    println!();
    let runaway = outcome.scores[0].median;
    for score in &outcome.scores {
        let (median, ratio) = (amount(outcome, score.median), score.median / runaway);
        println!("    {:<32}{median:>10}{ratio:>8.2}×", score.name);
    }
}

/// Runaway's median, the best of `role`, and their ratio.
fn cells(outcome: Option<&Outcome>, role: Role) -> String {
    let cells = || {
        let outcome = outcome?;
        let (runaway, best) = (outcome.best(Role::Runaway)?, outcome.best(role)?);
        let (ours, theirs) = (amount(outcome, runaway.median), amount(outcome, best.median));
        let ratio = if role == Role::Baseline { outcome.multiple() } else { outcome.ratio(role) };
        Some(format!("{ours} | {theirs} ({}) | **{}**", best.name, times(ratio)))
    };
    cells().unwrap_or("– | – | –".into())
}

pub fn print_tables(default: &Results, v3: &Results) {
    let row = |outcome: &Outcome, role| {
        let (ours, other) = (cells(Some(outcome), role), cells(v3.find(&outcome.workload), role));
        format!("| {} | {ours} | {other} |", outcome.workload.name)
    };
    let header = |rival| {
        format!("| Workload | Runaway | {rival} | Ratio | Runaway, v3 | {rival}, v3 | Ratio, v3 |")
    };
    let rule = "|---|--:|--:|--:|--:|--:|--:|";

    println!("### Main workloads\n\n{}\n{rule}", header("Best peer"));
    for outcome in &default.outcomes {
        if outcome.workload.is_main {
            println!("{}", row(outcome, Role::Peer));
        }
    }
    let (mean, mean_v3) = (times(default.geometric_mean()), times(v3.geometric_mean()));
    println!("| geometric mean | | | **{mean}** | | | **{mean_v3}** |");

    println!("\n### Other workloads\n\n{}\n{rule}", header("Best peer"));
    for outcome in &default.outcomes {
        if !outcome.workload.is_main && outcome.best(Role::Peer).is_some() {
            println!("{}", row(outcome, Role::Peer));
        }
    }

    println!("\n### Beside a hand-written loop\n\n{}\n{rule}", header("Best loop"));
    for outcome in default.outcomes.iter().filter(|o| o.best(Role::Reference).is_some()) {
        println!("{}", row(outcome, Role::Reference));
    }

    let multiples = header("Baseline").replace("Ratio", "Multiple");
    println!("\n### Runaway's time as a multiple of its own\n\n{multiples}\n{rule}");
    for outcome in default.outcomes.iter().filter(|o| o.best(Role::Baseline).is_some()) {
        println!("{}", row(outcome, Role::Baseline));
    }

    for (build, results) in [("default build", default), ("x86-64-v3", v3)] {
        println!(
            "\n### Each engine at its best, {build}\n\n| Workload | {} |",
            ENGINES.join(" | ")
        );
        println!("|---|{}", "--:|".repeat(ENGINES.len()));
        for outcome in results.outcomes.iter().filter(|o| o.workload.is_main) {
            let bests = ENGINES.map(|engine| {
                let variants = outcome.scores.iter().filter(|s| s.name.starts_with(engine));
                let best = variants.map(|score| score.median).min_by(f64::total_cmp);
                best.map_or("–".into(), |median| amount(outcome, median))
            });
            println!("| {} | {} |", outcome.workload.name, bests.join(" | "));
        }
    }
}
