//! A hand-written loop over two `Vec`s: the limit for any ECS at iterating.

use std::time::Instant;

use super::{Entrant, Field, Role};
use crate::jobs::{Job, checksum, dt};
use crate::model::*;
use crate::workloads::Workload;

type Step = fn(&mut [Position], &[Velocity], f32);

pub fn enter(field: &mut Field) {
    let workload = field.workload;
    let mut add = |name, step: Step| {
        let start = Box::new(move || Box::new(Plain::new(workload, step)) as Box<dyn Job>);
        field.entrants.push(Entrant { name, role: Role::Reference, start });
    };
    add("plain loop", |ps, vs, dt| zip(ps, vs, move |p, v| advance(p, v, dt)));
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2, as checked on the line above.
        add("plain loop, AVX2", |ps, vs, dt| unsafe { step_avx2(ps, vs, dt) });
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline(never)]
fn step_avx2(positions: &mut [Position], velocities: &[Velocity], dt: f32) {
    for (position, velocity) in positions.iter_mut().zip(velocities) {
        advance(position, velocity, dt);
    }
}

struct Plain {
    workload: Workload,
    positions: Vec<Position>,
    velocities: Vec<Velocity>,
    step: Step,
}

impl Plain {
    fn new(workload: Workload, step: Step) -> Plain {
        let (positions, velocities) =
            workload.seeds().into_iter().map(mover).map(|parts| (parts.0, parts.1)).unzip();
        Plain { workload, positions, velocities, step }
    }
}

impl Job for Plain {
    fn round(&mut self) -> f64 {
        (self.step)(&mut self.positions, &self.velocities, dt());
        let start = Instant::now();
        for _ in 0..self.workload.repeats {
            (self.step)(&mut self.positions, &self.velocities, dt());
        }
        start.elapsed().as_secs_f64() / f64::from(self.workload.repeats)
    }

    fn checksum(&mut self) -> u64 {
        let digests = self.workload.seeds().into_iter().enumerate().map(|(row, seed)| {
            let (_, _, health, regen) = mover(seed);
            macro_rules! read {
                (Position) => {
                    Some(self.positions[row])
                };
                (Velocity) => {
                    Some(self.velocities[row])
                };
                (Health) => {
                    Some(health)
                };
                (Regen) => {
                    Some(regen)
                };
                ($other:ident) => {
                    None::<$other>
                };
            }
            digest!(read)
        });
        checksum(digests, [self.positions.len(), 0], 0)
    }
}
