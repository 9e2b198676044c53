//! The medians of one build, and their file: a line each of workload, role, entrant and median.

use crate::engines::Role;
use crate::workloads::{self, Workload};

const ROLES: [(Role, &str); 4] = [
    (Role::Runaway, "runaway"),
    (Role::Peer, "peer"),
    (Role::Reference, "reference"),
    (Role::Baseline, "baseline"),
];

pub struct Score {
    pub name: String,
    pub role: Role,
    pub median: f64,
}

pub struct Outcome {
    pub workload: Workload,
    pub scores: Vec<Score>,
}

impl Outcome {
    pub fn best(&self, role: Role) -> Option<&Score> {
        let scores = self.scores.iter().filter(|score| score.role == role);
        scores.min_by(|a, b| a.median.total_cmp(&b.median))
    }

    /// The best median of a role over Runaway's: above 1, Runaway leads.
    pub fn ratio(&self, role: Role) -> Option<f64> {
        Some(self.best(role)?.median / self.best(Role::Runaway)?.median)
    }

    /// Runaway's median as a multiple of its own baseline.
    pub fn multiple(&self) -> Option<f64> {
        self.ratio(Role::Baseline).map(f64::recip)
    }
}

#[derive(Default)]
pub struct Results {
    pub outcomes: Vec<Outcome>,
}

impl Results {
    pub fn find(&self, workload: &Workload) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| outcome.workload.name == workload.name)
    }

    /// The geometric mean of the main workloads' ratios, if all of them were run.
    pub fn geometric_mean(&self) -> Option<f64> {
        let main = workloads::all().into_iter().filter(|workload| workload.is_main);
        let logs = main.map(|workload| Some(self.find(&workload)?.ratio(Role::Peer)?.ln()));
        let logs: Vec<f64> = logs.collect::<Option<_>>()?;
        Some((logs.iter().sum::<f64>() / logs.len() as f64).exp())
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for Outcome { workload, scores } in &self.outcomes {
            for Score { name, role, median } in scores {
                let role = ROLES[*role as usize].1;
                text += &format!("{}\t{role}\t{name}\t{median:e}\n", workload.name);
            }
        }
        text
    }

    pub fn read(path: &str) -> Result<Results, String> {
        let text = std::fs::read_to_string(path);
        let text = text.map_err(|error| format!("cannot read {path}: {error}"))?;
        let mut results = Results::default();
        for (line, number) in text.lines().zip(1..) {
            let (workload, score) = parse(line).ok_or_else(|| {
                format!(
                    "{path}:{number}: not a result of this benchmark; run it again with `--out`"
                )
            })?;
            match results.outcomes.last_mut() {
                Some(last) if last.workload.name == workload.name => last.scores.push(score),
                _ => results.outcomes.push(Outcome { workload, scores: vec![score] }),
            }
        }
        Ok(results)
    }
}

fn parse(line: &str) -> Option<(Workload, Score)> {
    let [workload, role, name, median] = line.split('\t').collect::<Vec<_>>()[..] else {
        return None;
    };
    let workload = workloads::all().into_iter().find(|known| known.name == workload)?;
    let role = ROLES.iter().find(|known| known.1 == role)?.0;
    Some((workload, Score { name: name.into(), role, median: median.parse().ok()? }))
}
