//! Moves a scene's emitters on by one frame.

use std::ops::Range;

use runaway::Reporter;
use runaway::prelude::*;

use super::birth;
use super::check::check;
use super::emitter::Emitter;
use super::history::History;
use super::maths::{Flight, mix, seed_of};
use super::place::{Path, place_of};
use super::swarm::Swarm;
use crate::space::{Placements, Transform};

/// What a running emitter has that no save holds.
#[derive(Clone, Default, PartialEq, Debug)]
pub(super) struct Live {
    pub swarm: Swarm,
    /// The entity on which it last ran. It is `None` for one that is new or has just been loaded.
    pub owner: Option<Entity>,
    /// Where it was at the end of the last frame, unless it has jumped from there.
    pub place: Option<Transform>,
    /// Whether its settings have been found absurd, and not mended since.
    is_refused: bool,
}

#[derive(Resource, Default)]
pub(super) struct Advancer {
    /// How many more particles the scene may have.
    room: usize,
    entities: Vec<Entity>,
    dead: Vec<usize>,
    reporter: Reporter,
}

impl Advancer {
    pub fn advance_all(&mut self, world: &mut World, seconds: f32) {
        let mut entities = std::mem::take(&mut self.entities);
        self.room = Emitter::MAX_PARTICLES;
        for (entity, emitter) in world.view::<(Entity, &Emitter)>() {
            self.room = self.room.saturating_sub(emitter.count());
            entities.push(entity);
        }
        for entity in entities.drain(..) {
            let place = place_of(entity, world);
            let was_active = world.resource::<Placements>().get(entity).is_some();
            // A despawned parent, or its hooks, may have taken this one away.
            let Some(emitter) = world.get_mut::<Emitter>(entity) else { continue };
            if !was_active {
                emitter.teleport();
            }
            self.advance(emitter, entity, place, seconds);
            if emitter.despawn && (emitter.live.is_refused || emitter.is_done()) {
                world.despawn(entity);
            }
        }
        self.entities = entities;
    }

    fn advance(&mut self, emitter: &mut Emitter, entity: Entity, place: Transform, seconds: f32) {
        let last_owner = emitter.live.owner.replace(entity);
        if !self.accepts(emitter) {
            return;
        }
        // They are taken out, so that the settings can be read while they change.
        let mut history = std::mem::take(&mut emitter.history);
        let mut swarm = std::mem::take(&mut emitter.live.swarm);

        let is_copy = last_owner.is_some_and(|owner| owner != entity);
        let warm_up = if history.seed.is_none() { emitter.warm_up } else { 0.0 };
        if history.seed.is_none() || is_copy {
            history.seed = Some(seed_of(entity));
        }
        let to = if emitter.local { Transform::IDENTITY } else { place };
        let from = emitter.live.place.replace(to).filter(|_| !is_copy).unwrap_or(to);
        let start = history.time;
        let path = Path { from, to, start, end: start + f64::from(warm_up) + f64::from(seconds) };

        if seconds > 0.0 {
            let before = swarm.len();
            swarm.age(seconds, Flight::new(seconds, emitter.gravity, emitter.drag), &mut self.dead);
            self.room += before - swarm.len();
        }
        if last_owner.is_none() {
            // A loaded emitter makes its particles again.
            let numbers = 0..history.flow.next_at(start);
            self.bear(emitter, &mut history, numbers, 0, &path, &mut swarm);
        }
        let (first_number, first_shot) = (history.flow.next_at(start), history.shots.len());
        history.extend(emitter, &path, self.room + 1);
        history.grant_request(to);
        let numbers = first_number..history.flow.next_at(path.end);
        self.bear(emitter, &mut history, numbers, first_shot, &path, &mut swarm);

        let oldest = path.end - f64::from(emitter.life.most());
        history.shots.retain(|shot| shot.time > oldest && shot.count > 0);
        emitter.history = history;
        emitter.live.swarm = swarm;
    }

    /// An emitter that is not accepted loses its particles, and is reported once.
    fn accepts(&mut self, emitter: &mut Emitter) -> bool {
        if !emitter.history.is_sound() {
            self.reporter
                .error("an `Emitter` was loaded with a damaged `history`, and starts anew");
            emitter.history = History::default();
        }
        let verdict = check(emitter);
        if let Err(problem) = &verdict {
            if !emitter.live.is_refused {
                self.reporter.error(format_args!("an `Emitter` emits nothing, because {problem}"));
            }
            emitter.clear();
            emitter.teleport();
        }
        emitter.live.is_refused = verdict.is_err();
        verdict.is_ok()
    }

    /// Adds these particles of the flow, and those of the bursts from `first_shot` on, in the order
    /// of their births and as they are at the end of the path.
    fn bear(
        &mut self,
        emitter: &Emitter,
        history: &mut History,
        numbers: Range<u64>,
        first_shot: usize,
        path: &Path,
        swarm: &mut Swarm,
    ) {
        let seed = mix(emitter.seed.or(history.seed).unwrap_or(0), 0);
        let History { flow, shots, .. } = history;
        let mut add = |luck: u64, place: &Transform, time: f64| {
            let age = (path.end - time).max(0.0) as f32;
            if let Some(particle) = birth::particle(emitter, luck, place, age) {
                swarm.push(particle);
            }
        };
        let oldest = path.end - f64::from(emitter.life.most());
        let mut next = numbers.start.max(flow.next_at(oldest));
        for shot in shots[first_shot..].iter_mut().map(Some).chain([None]) {
            let end =
                shot.as_ref().map_or(numbers.end, |shot| flow.next_at(shot.time).min(numbers.end));
            if self.take_room(end.saturating_sub(next)) {
                for number in next..end {
                    let time = flow.birth_time(number);
                    add(mix(seed, number), &path.at(time), time);
                }
            }
            next = next.max(end);
            if let Some(shot) = shot {
                if !self.take_room(shot.count.into()) {
                    shot.count = 0;
                }
                let seed = mix(!seed, shot.luck);
                for number in 0..shot.count {
                    add(mix(seed, number.into()), &shot.place, shot.time);
                }
            }
        }
    }

    fn take_room(&mut self, count: u64) -> bool {
        let fits = count <= self.room as u64;
        if fits {
            self.room -= count as usize;
        } else {
            self.reporter.error(format_args!(
                "an `Emitter` has left out particles, because a scene holds at most {}; use smaller \
                 bursts, or a lower `rate` or `life`",
                Emitter::MAX_PARTICLES
            ));
        }
        fits
    }
}
