//! The component that follows an entity, and how it reads and writes the world.

use runaway::Reporter;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::chase::{Chase, Lens};
use super::lineage::{smoothed, summed_rotation, to_world};
use crate::base::sort_by_key;
use crate::screen::Screen;
use crate::space::{Camera, Placements, Transform};

/// Moves a camera after another entity, by setting the position of its [`Transform`] after each
/// frame's updates. It follows the place at which the target is drawn, with parents and
/// [`Smooth`](crate::Smooth) applied, and its path does not depend on the frame rate.
///
/// A new camera starts on its target. One that has been drawn already glides there. While the
/// target is dead or inactive, the camera stays where it is.
///
/// ```
/// use runaway::cameras::Follow;
/// use runaway::prelude::*;
///
/// let mut game = Game::new("Chase", 800, 600).headless(|world| {
///     let hero = world.spawn((Transform::at(5000.0, 70.0), Shape::rect(20.0, 20.0, Color::RED)));
///     world.spawn((Camera::default(), Follow::new(hero).smoothing(0.2).dead_zone(60.0, 120.0)));
/// })?;
/// let hero = game.step(0.0)?.quads().next().unwrap();
/// assert_eq!(hero.bounds().center(), vec2(400.0, 300.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[component(plugin = super::install_following)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "Cinemachine", alias = "startFollow", alias = "position_smoothing")]
pub struct Follow {
    /// The entity that it follows. If you change this, the camera glides to the new one.
    pub target: Entity,
    /// From the target to the point that it looks at, in the world's units.
    pub offset: Vec2,
    /// The seconds by which it trails a target at a steady speed. At 0, the default, it keeps up.
    #[doc(alias = "damping", alias = "lerp")]
    pub smoothing: f32,
    /// The size of a box at the centre, in the world's units, within which the target moves alone.
    #[doc(alias = "drag_margin", alias = "deadzone")]
    pub dead_zone: Vec2,
    /// For each axis, it looks at where the target will be in this many seconds at its recent speed.
    /// It looks at most a third of its viewport ahead.
    #[doc(alias = "lookahead", alias = "lead")]
    pub look_ahead: Vec2,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    jump: bool,
    /// It is `None` until the target has been seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    chase: Option<Chase>,
}

impl Default for Follow {
    /// Follows nothing.
    fn default() -> Follow {
        Follow::new(Entity::DEAD)
    }
}

impl Follow {
    /// Keeps this entity at the centre.
    pub fn new(target: Entity) -> Follow {
        Follow {
            target,
            offset: Vec2::ZERO,
            smoothing: 0.0,
            dead_zone: Vec2::ZERO,
            look_ahead: Vec2::ZERO,
            jump: false,
            chase: None,
        }
    }

    /// Sets [`offset`](Self::offset).
    #[must_use]
    pub fn offset(self, x: f32, y: f32) -> Follow {
        Follow { offset: vec2(x, y), ..self }
    }

    /// Sets [`smoothing`](Self::smoothing).
    #[must_use]
    pub fn smoothing(self, seconds: f32) -> Follow {
        Follow { smoothing: seconds, ..self }
    }

    /// Sets [`dead_zone`](Self::dead_zone).
    #[must_use]
    pub fn dead_zone(self, w: f32, h: f32) -> Follow {
        Follow { dead_zone: vec2(w, h), ..self }
    }

    /// Sets [`look_ahead`](Self::look_ahead).
    #[must_use]
    pub fn look_ahead(self, x_seconds: f32, y_seconds: f32) -> Follow {
        Follow { look_ahead: vec2(x_seconds, y_seconds), ..self }
    }

    /// Cuts to the target in this frame, without gliding there. Call it when the target respawns.
    #[doc(alias = "reset_smoothing", alias = "cut")]
    pub fn teleport(&mut self) {
        self.jump = true;
    }

    fn is_starting(&self) -> bool {
        self.jump || self.chase.is_none()
    }

    fn is_sound(&self) -> bool {
        let vectors = [self.offset, self.look_ahead];
        vectors.iter().all(|vector| vector.is_finite())
            && !self.smoothing.is_nan()
            && !self.dead_zone.is_nan()
    }
}

/// Places the followers that have been added, or told to teleport, since the last update.
pub(super) fn start_new(world: &mut World) {
    for entity in followers(world, Follow::is_starting) {
        advance(world, entity, 0.0);
    }
}

pub(super) fn advance_all(world: &mut World, dt: f32, reporter: &Reporter) {
    for entity in followers(world, |_| true) {
        if world.get(entity).is_some_and(Follow::is_sound) {
            advance(world, entity, dt);
        } else {
            reporter.error(
                "a `Follow` has a setting that is not a finite number, so its camera stays where \
                 it is; check `offset`, `smoothing`, `dead_zone` and `look_ahead`",
            );
        }
    }
}

/// They are in spawn order, so that one that follows an earlier follower sees where that has moved.
fn followers(world: &World, is_wanted: fn(&Follow) -> bool) -> Vec<Entity> {
    let mut found = Vec::new();
    for (entity, follow) in world.view::<(Entity, &Follow)>() {
        if is_wanted(follow) {
            found.push(entity);
        }
    }
    sort_by_key(&mut found, |&entity| world.spawn_order(entity));
    found
}

fn advance(world: &mut World, entity: Entity, dt: f32) {
    let Some(follow) = world.get::<Follow>(entity) else { return };
    let Some((chase, position)) = next_chase(world, entity, follow, dt) else {
        // What the target does meanwhile must not count as speed.
        if let Some(Follow { chase: Some(chase), .. }) = world.get_mut(entity) {
            chase.lose_sight();
        }
        return;
    };
    if let Some(follow) = world.get_mut::<Follow>(entity) {
        follow.chase = Some(chase);
        follow.jump = false;
    }
    match world.get_mut::<Transform>(entity) {
        Some(transform) => transform.position = position,
        None => _ = world.insert(entity, Transform::from(position)),
    }
}

/// The state after `dt`, and the position for the follower's transform. It is `None` if there is
/// nothing to follow.
fn next_chase(world: &World, entity: Entity, follow: &Follow, dt: f32) -> Option<(Chase, Vec2)> {
    let place = |entity| to_world(world, entity, |entity| smoothed(world, entity));
    let target = world.is_active(follow.target).then(|| place(Some(follow.target)).translation)?;
    if !target.is_finite() || !follow.is_sound() {
        return None;
    }
    let lens = Lens {
        camera: world.get::<Camera>(entity),
        rotation: summed_rotation(world, entity),
        view_size: world.resource::<Screen>().size(),
    };
    let has_been_drawn = || world.get_resource::<Placements>()?.position(entity);
    let mut chase = match follow.chase {
        _ if follow.jump => Chase::at(lens.keep_in_bounds(target + follow.offset)),
        Some(chase) => chase,
        None if has_been_drawn().is_some() => Chase::at(place(Some(entity)).translation),
        None => Chase::at(lens.keep_in_bounds(target + follow.offset)),
    };
    let in_world = chase.advance(follow, target, &lens, dt);
    if !in_world.is_finite() {
        // Numbers so large that they overflow must not spoil the camera for good.
        chase = Chase::at(target);
        return Some((chase, target));
    }
    let position = place(world.parent(entity)).inverse().transform_point2(in_world);
    position.is_finite().then_some((chase, position))
}
