//! Runs the tweens of entities, and starts and cancels them.

use std::fmt;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::Tween;
use super::target::{Components, WholeEntity};
use super::timeline::Ending;
use crate::base::Symbol;
use crate::features::shape::Shape;
use crate::features::sprite::Sprite;
use crate::features::text::Text;
use crate::space::Transform;

/// An event that is sent to an entity when a tween of it ends, before any despawn. A cancelled tween
/// sends none.
///
/// ```
/// # use runaway::prelude::*;
/// #[on_event]
/// fn fade_after_drop(ended: &TweenEnded, entity: Entity, commands: &mut Commands) {
///     if ended.name == "drop" {
///         commands.tween(entity, Tween::fade_to(0.0, 0.25).despawn());
///     }
/// }
/// ```
#[derive(Event, Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[non_exhaustive]
#[doc(alias = "finished", alias = "OnComplete", alias = "TweenCompleted")]
pub struct TweenEnded {
    /// The tween's name, or `""`.
    pub name: &'static str,
}

/// A derived impl could only read from text that lives for ever.
impl<'de> Deserialize<'de> for TweenEnded {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Saved {
            name: Symbol,
        }
        Ok(TweenEnded { name: Saved::deserialize(deserializer)?.name.text() })
    }
}

/// A component with independent tweens that run on one entity, after its [`Tween`] if it has one.
/// It is removed when the last of them ends. [`Tweening::tween`] adds to it.
///
/// ```
/// # use runaway::prelude::*;
/// # let mut world = World::new();
/// let spin = Tween::rotate_by(std::f32::consts::TAU, 2.0).forever();
/// let grow = Tween::scale_to(2.0, 0.5).named("grow");
/// world.spawn((Transform::at(400.0, 300.0), Tweens::from_iter([spin, grow])));
/// ```
#[derive(Component, Clone, Default, Debug, Serialize, Deserialize)]
pub struct Tweens(Vec<Tween>);

impl FromIterator<Tween> for Tweens {
    fn from_iter<I: IntoIterator<Item = Tween>>(tweens: I) -> Tweens {
        Tweens(tweens.into_iter().collect())
    }
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for runaway::World {}
    impl Sealed for runaway::Commands<'_> {}
}

/// Starts and cancels tweens, on a [`World`] or through [`Commands`]. A dead entity is ignored.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Event)] struct Hit;
/// #[on_event]
/// fn flash(_: &Hit, entity: Entity, commands: &mut Commands) {
///     commands.tween(entity, Tween::color_to(Color::RED, 0.1).starting_at(Color::WHITE).yoyo());
/// }
/// ```
pub trait Tweening: sealed::Sealed {
    /// Starts a tween beside those that the entity has.
    #[doc(alias = "create_tween")]
    fn tween(&mut self, entity: Entity, tween: Tween);

    /// Stops the entity's tweens of this name where they are. The name is only compared, and not kept.
    #[doc(alias = "kill")]
    fn cancel_tween(&mut self, entity: Entity, name: &str);

    /// Stops all the entity's tweens where they are.
    fn cancel_tweens(&mut self, entity: Entity);
}

impl Tweening for World {
    fn tween(&mut self, entity: Entity, tween: Tween) {
        match self.get_mut::<Tweens>(entity) {
            Some(tweens) => tweens.0.push(tween),
            None => _ = self.insert(entity, Tweens(vec![tween])),
        }
    }

    fn cancel_tween(&mut self, entity: Entity, name: &str) {
        remove_where(self, entity, |tween| tween.name.is_some_and(|own| own.text() == name));
    }

    fn cancel_tweens(&mut self, entity: Entity) {
        remove_where(self, entity, |_| true);
    }
}

impl Tweening for Commands<'_> {
    fn tween(&mut self, entity: Entity, tween: Tween) {
        self.run(move |world| world.tween(entity, tween));
    }

    fn cancel_tween(&mut self, entity: Entity, name: &str) {
        let name = name.to_owned();
        self.run(move |world| world.cancel_tween(entity, &name));
    }

    fn cancel_tweens(&mut self, entity: Entity) {
        self.run(move |world| world.cancel_tweens(entity));
    }
}

fn remove_where(world: &mut World, entity: Entity, should_remove: impl Fn(&Tween) -> bool) {
    if world.get(entity).is_some_and(&should_remove) {
        _ = world.remove::<Tween>(entity);
    }
    if let Some(Tweens(tweens)) = world.get_mut(entity) {
        tweens.retain(|tween| !should_remove(tween));
        if tweens.is_empty() {
            world.remove::<Tweens>(entity);
        }
    }
}

/// Finished tweens are removed first, so that a listener can start the next.
fn send_endings(world: &mut World, entity: Entity, endings: Vec<Ending>) {
    remove_where(world, entity, Tween::is_finished);
    for Ending { name, despawn } in endings {
        world.send_to(entity, TweenEnded { name: name.map_or("", Symbol::text) });
        if despawn {
            world.despawn(entity);
        }
    }
}

/// A component that holds tweens.
trait TweenHolder: Component + Default {
    fn tweens(&mut self) -> &mut [Tween];
}

impl TweenHolder for Tween {
    fn tweens(&mut self) -> &mut [Tween] {
        std::slice::from_mut(self)
    }
}

impl TweenHolder for Tweens {
    fn tweens(&mut self) -> &mut [Tween] {
        &mut self.0
    }
}

/// Each tween points to the code that plays it, so a game that makes none links none of it.
#[derive(Clone, Copy)]
pub(super) struct Player(&'static Steps);

struct Steps {
    advance: fn(&mut Tween, f32, &mut Components, &mut Vec<Ending>),
    finish: fn(Tweener, &mut World, f32),
}

impl Default for Player {
    fn default() -> Player {
        Player(&Steps {
            advance: |tween, dt, target, endings| tween.advance(dt, target, endings),
            finish: Tweener::finish_in,
        })
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// Advances all tweens, and only then reports their ends: a tween that a listener starts must not be
/// given the time of a frame that the old one has used.
#[derive(Default)]
pub(crate) struct Tweener {
    /// The entities whose `Tween` needs the whole world.
    deferred_tween: Vec<Entity>,
    /// The entities whose `Tweens` need it too, or must run after a deferred `Tween`.
    deferred_tweens: Vec<Entity>,
    ended: Vec<(Entity, Vec<Ending>)>,
    /// It is set whenever one of the lists has anything.
    finisher: Option<Player>,
}

#[system]
impl Tweener {
    #[late_update]
    fn run_tween(
        &mut self,
        entity: Entity,
        tween: &mut Tween,
        transform: Option<&mut Transform>,
        sprite: Option<&mut Sprite>,
        shape: Option<&mut Shape>,
        text: Option<&mut Text>,
        dt: f32,
    ) {
        if tween.needs_world() {
            self.deferred_tween.push(entity);
            self.finisher = Some(tween.player);
            return;
        }
        self.advance_in_place(entity, tween, Components { transform, sprite, shape, text }, dt);
    }

    #[late_update]
    fn run_tweens(
        &mut self,
        entity: Entity,
        tweens: &mut Tweens,
        first: Option<&Tween>,
        transform: Option<&mut Transform>,
        sprite: Option<&mut Sprite>,
        shape: Option<&mut Shape>,
        text: Option<&mut Text>,
        dt: f32,
    ) {
        if let Some(tween) = tweens.0.iter().chain(first).find(|tween| tween.needs_world()) {
            self.deferred_tweens.push(entity);
            self.finisher = Some(tween.player);
            return;
        }
        self.advance_in_place(entity, tweens, Components { transform, sprite, shape, text }, dt);
    }

    #[late_update]
    fn finish_tweens(&mut self, commands: &mut Commands, dt: f32) {
        let Some(Player(steps)) = self.finisher else { return };
        let pending = std::mem::take(self);
        commands.run(move |world| (steps.finish)(pending, world, dt));
    }

    fn finish_in(mut self, world: &mut World, dt: f32) {
        for entity in std::mem::take(&mut self.deferred_tween) {
            self.advance_in::<Tween>(world, entity, dt);
        }
        for entity in std::mem::take(&mut self.deferred_tweens) {
            self.advance_in::<Tweens>(world, entity, dt);
        }
        for (entity, endings) in self.ended {
            send_endings(world, entity, endings);
        }
    }

    /// Such a tween may reach any component, so it is lifted out of the world while it runs.
    fn advance_in<H: TweenHolder>(&mut self, world: &mut World, entity: Entity, dt: f32) {
        let Some(mut holder) = world.get_mut::<H>(entity).map(std::mem::take) else { return };
        let mut target = WholeEntity { world, entity };
        self.advance(entity, &mut holder, |tween, endings| tween.advance(dt, &mut target, endings));
        if let Some(place) = world.get_mut(entity) {
            *place = holder;
        }
    }

    #[inline]
    fn advance_in_place(
        &mut self,
        entity: Entity,
        holder: &mut impl TweenHolder,
        mut target: Components,
        dt: f32,
    ) {
        self.advance(entity, holder, |tween, endings| {
            (tween.player.0.advance)(tween, dt, &mut target, endings);
        });
    }

    #[inline]
    fn advance(
        &mut self,
        entity: Entity,
        holder: &mut impl TweenHolder,
        mut play: impl FnMut(&mut Tween, &mut Vec<Ending>),
    ) {
        let mut endings = Vec::new();
        let tweens = holder.tweens();
        for tween in &mut *tweens {
            play(tween, &mut endings);
        }
        if !endings.is_empty() {
            self.ended.push((entity, endings));
            self.finisher = Some(tweens[0].player);
        }
    }
}
