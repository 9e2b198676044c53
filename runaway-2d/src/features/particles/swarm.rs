//! The live particles of one emitter, oldest first, with one array for each field.

use std::fmt;

use runaway::prelude::*;

use super::maths::{Flight, wrapped};

pub(super) struct Particle {
    pub position: Vec2,
    pub velocity: Vec2,
    /// The part of its life that is over, from 0 to 1.
    pub progress: f32,
    /// The part of its life that one second is.
    pub pace: f32,
    /// In turns.
    pub angle: f32,
    /// In turns a second.
    pub spin: f32,
    pub scale: f32,
}

/// All arrays have the same length. Their items are the fields of a [`Particle`].
#[derive(Clone, Default, PartialEq)]
pub(super) struct Swarm {
    pub positions: Vec<Vec2>,
    pub velocities: Vec<Vec2>,
    pub progresses: Vec<f32>,
    paces: Vec<f32>,
    pub angles: Vec<f32>,
    spins: Vec<f32>,
    pub scales: Vec<f32>,
}

impl Swarm {
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn push(&mut self, particle: Particle) {
        self.positions.push(particle.position);
        self.velocities.push(particle.velocity);
        self.progresses.push(particle.progress);
        self.paces.push(particle.pace);
        self.angles.push(particle.angle);
        self.spins.push(particle.spin);
        self.scales.push(particle.scale);
    }

    /// Moves and ages them all, and drops those whose life is over. `dead` is only room to work in.
    pub fn age(&mut self, seconds: f32, flight: Flight, dead: &mut Vec<usize>) {
        for (progress, pace) in self.progresses.iter_mut().zip(&self.paces) {
            *progress += pace * seconds;
        }
        self.drop_the_dead(dead);
        for (position, velocity) in self.positions.iter_mut().zip(&mut self.velocities) {
            flight.apply(position, velocity);
        }
        for (angle, spin) in self.angles.iter_mut().zip(&self.spins) {
            *angle = wrapped(*angle + spin * seconds);
        }
    }

    /// The rest keep their order, since overlapping particles would flicker if they changed places.
    fn drop_the_dead(&mut self, dead: &mut Vec<usize>) {
        dead.clear();
        let progresses = self.progresses.iter().enumerate();
        dead.extend(progresses.filter(|&(_, &progress)| progress >= 1.0).map(|(place, _)| place));
        remove(&mut self.positions, dead);
        remove(&mut self.velocities, dead);
        remove(&mut self.progresses, dead);
        remove(&mut self.paces, dead);
        remove(&mut self.angles, dead);
        remove(&mut self.spins, dead);
        remove(&mut self.scales, dead);
    }
}

/// Removes the items at these rising places, by moving each run between them in one piece.
fn remove<T: Copy>(items: &mut Vec<T>, places: &[usize]) {
    for (removed, &place) in places.iter().enumerate() {
        let end = places.get(removed + 1).copied().unwrap_or(items.len());
        if end > place + 1 {
            items.copy_within(place + 1..end, place - removed);
        }
    }
    items.truncate(items.len() - places.len());
}

impl fmt::Debug for Swarm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} particles", self.len())
    }
}
