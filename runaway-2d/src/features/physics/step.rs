//! Moves all of a world's bodies by one tick.
//!
//! Solid bodies go first and in spawn order, since each is in the way of the next. The rest then follow all
//! that has moved, and cannot affect each other.

use runaway::Reporter;
use runaway::prelude::*;

use super::body::{Body, State};
use super::events::Report;
use super::motion::{Before, Motion};
use super::movers::{Drive, Movers};
use super::space::Space;
use crate::base::Map;
use crate::features::collision::{Collisions, Index, Slot};
use crate::space::Transform;

/// Through how many solid bodies in a row a push or a ride is passed on in one tick.
const LONGEST_CHAIN: usize = 64;

/// What `move_bodies` keeps from tick to tick. None of it bears on the game.
#[derive(Resource, Default)]
#[resource(transient)]
pub(super) struct Step {
    pub reporter: Reporter,
    solid: Vec<Moving>,
    others: Vec<Moving>,
}

/// A body that has been copied out of the world for the tick.
struct Moving {
    entity: Entity,
    body: Body,
    before: Before,
    /// It is `None` without a collider.
    slot: Option<Slot>,
    /// Its new position in the world, if it has moved.
    position: Option<Vec2>,
    /// How far its parent has moved it since the last tick.
    inherited: Vec2,
}

/// What the bodies of one tick share.
struct Tick<'a> {
    world: &'a World,
    dt: f64,
    reports: Vec<(Entity, Report)>,
}

impl Step {
    pub fn run(
        &mut self,
        world: &mut World,
        collisions: &mut Collisions,
        dt: f32,
    ) -> Vec<(Entity, Report)> {
        self.copy_bodies(world, collisions);
        let index = &mut collisions.index;
        index.set_bodies(self.solid.iter().chain(&self.others).filter_map(|moving| moving.slot));
        index.finish_changes();

        let mut tick = Tick { world, dt: dt.max(0.0).into(), reports: Vec::new() };
        tick.move_solid_bodies(&mut self.solid, index);
        tick.move_other_bodies(&mut self.others, index);
        let reports = tick.reports;
        for moving in self.solid.drain(..).chain(self.others.drain(..)) {
            moving.write_back(world, dt);
        }
        reports
    }

    fn copy_bodies(&mut self, world: &World, collisions: &mut Collisions) {
        if !world.view::<&Body>().without::<Transform>().is_empty() {
            self.reporter.warning("a `Body` has no `Transform`, so it cannot move; give it one");
        }
        for (entity, body) in world.view::<(Entity, &Body)>().with::<Transform>() {
            let (mut body, before) = (body.clone(), Before::of(body));
            if !(body.velocity.is_finite() && body.gravity.is_finite()) {
                self.reporter.error(
                    "the `velocity` or the `gravity` of a `Body` is not finite, and is set to zero; look \
                     for a division by zero, or for `normalize` where `normalize_or_zero` is needed",
                );
                body.velocity = Vec2::ZERO;
                body.gravity = if body.gravity.is_finite() { body.gravity } else { 0.0 };
            }
            let parent = world.parent(entity).zip(collisions.parent_matrix(entity, world));
            let earlier_parent = body.state.parent;
            body.state =
                State { wall: None, ceiling: None, is_crushed: false, parent, ..body.state };
            let index = &collisions.index;
            let slot = index.slot_of(entity).filter(|&slot| !index.entry(slot).is_ignored());
            let is_solid = slot.is_some_and(|slot| index.entry(slot).collider.is_solid());
            let list = if is_solid { &mut self.solid } else { &mut self.others };
            let position = slot.map_or(Vec2::ZERO, |slot| index.entry(slot).place.translation);
            let inherited = inherited_shift(earlier_parent, parent, position).unwrap_or_default();
            list.push(Moving { entity, body, before, slot, position: None, inherited });
        }
        radsort::sort_by_cached_key(&mut self.solid, |moving| {
            world.spawn_order(moving.entity).unwrap_or(0)
        });
    }
}

/// How far a parent's move from one matrix to another has taken a child that is now at `position`.
fn inherited_shift(
    before: Option<(Entity, Affine2)>,
    now: Option<(Entity, Affine2)>,
    position: Vec2,
) -> Option<Vec2> {
    let ((earlier_parent, from), (parent, to)) =
        before.zip(now).filter(|(before, now)| before != now)?;
    let (from, to, position) = (from.as_daffine2(), to.as_daffine2(), position.as_dvec2());
    let shift = position - from.transform_point2(to.inverse().transform_point2(position));
    (earlier_parent == parent && shift.is_finite()).then(|| shift.as_vec2())
}

impl Tick<'_> {
    fn move_solid_bodies(&mut self, bodies: &mut [Moving], index: &mut Index) {
        if bodies.is_empty() {
            return;
        }
        self.pass_on(index.unfollowed.clone(), Drive::Forced, bodies, index);
        let dt = self.dt;
        let moved = self.move_each(bodies, index, |_, _| true, |motion, _| motion.advance(dt));
        self.pass_on(moved, Drive::Own, bodies, index);
    }

    /// Lets solid bodies follow what has moved, and then each other.
    fn pass_on(
        &mut self,
        mut moved: Map<Entity, Affine2>,
        drive: Drive,
        bodies: &mut [Moving],
        index: &mut Index,
    ) {
        for _ in 0..LONGEST_CHAIN {
            let movers = Movers::new(moved, drive, index);
            if movers.is_empty() {
                return;
            }
            let is_affected = |moving: &Moving, index: &Index| moving.is_near(&movers, index);
            moved = self.move_each(bodies, index, is_affected, |motion, index| {
                motion.follow(&movers, index)
            });
        }
    }

    /// Moves solid bodies one by one, and returns the matrices that those which have moved had before.
    fn move_each(
        &mut self,
        bodies: &mut [Moving],
        index: &mut Index,
        is_affected: impl Fn(&Moving, &Index) -> bool,
        work: impl for<'a> Fn(&mut Motion<'a, '_>, &'a Index),
    ) -> Map<Entity, Affine2> {
        let mut moved = Map::default();
        for moving in bodies {
            // Only the first solids that it follows have moved with its parent.
            let inherited = std::mem::take(&mut moving.inherited);
            let Some(slot) = moving.slot.filter(|_| is_affected(moving, index)) else { continue };
            let (from, mut near) = (index.entry(slot).place, Vec::new());
            let space = Space::new(self.world, index, index.entry(slot), &mut near);
            let mut motion = Motion::new(space, &mut moving.body, moving.before, &mut self.reports);
            motion.inherited = inherited.into();
            work(&mut motion, index);
            if let Some(position) = motion.new_position() {
                drop(near);
                moving.position = Some(position);
                index.move_body(slot, Affine2::from_mat2_translation(from.matrix2, position));
                moved.insert(moving.entity, from);
            }
        }
        moved
    }

    fn move_other_bodies(&mut self, bodies: &mut [Moving], index: &mut Index) {
        let movers = Movers::new(std::mem::take(&mut index.unfollowed), Drive::Forced, index);
        let mut near = Vec::new();
        for moving in bodies {
            let Some(slot) = moving.slot else { continue };
            let is_affected = moving.is_near(&movers, index);
            let space = Space::new(self.world, index, index.entry(slot), &mut near);
            let mut motion = Motion::new(space, &mut moving.body, moving.before, &mut self.reports);
            if is_affected {
                motion.inherited = moving.inherited.into();
                motion.follow(&movers, index);
            }
            motion.advance(self.dt);
            moving.position = motion.new_position();
        }
    }
}

impl Motion<'_, '_> {
    /// `None` if it has not moved, or has gone too far for an `f32`.
    fn new_position(&self) -> Option<Vec2> {
        let from = self.space.own.place.translation;
        let to = (from.as_dvec2() + self.at).as_vec2();
        (to != from && to.is_finite()).then_some(to)
    }
}

impl Moving {
    #[inline]
    fn is_near(&self, movers: &Movers, index: &Index) -> bool {
        let Some(slot) = self.slot.filter(|_| !movers.is_empty()) else { return false };
        let mut is_near = self.body.state.floor.is_some_and(|floor| movers.has(floor.entity));
        movers.within(index.entry(slot).bounds, |entity| is_near |= entity != self.entity);
        is_near
    }

    fn write_back(mut self, world: &mut World, dt: f32) {
        let to_local = self.body.state.parent.map(|(_, matrix)| matrix.inverse());
        let mut shift = Vec2::ZERO;
        if self.slot.is_none() {
            self.body.state = State::default();
            self.body.slow_down(dt.into());
            shift = self.body.fall(dt.into()).as_vec2();
        }
        if (self.position.is_some() || shift != Vec2::ZERO)
            && let Some(Transform { position, .. }) = world.get_mut(self.entity)
        {
            let to_local = to_local.unwrap_or_default();
            let new = match self.position {
                Some(new) => to_local.transform_point2(new),
                None => *position + to_local.transform_vector2(shift),
            };
            *position = if new.is_finite() { new } else { *position };
        }
        if let Some(body) = world.get_mut(self.entity) {
            *body = self.body;
        }
    }
}
