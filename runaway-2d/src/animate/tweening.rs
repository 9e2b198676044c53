//! Runs the tweens of entities, and starts and cancels them.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::Tween;
use super::timeline::{Components, Ending};
use crate::assets::Symbol;
use crate::{Shape, Sprite, Text, Transform};

/// An event that is sent to an entity when a tween of it ends, before any despawn. A cancelled tween
/// sends none.
#[derive(Event, Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct TweenEnded {
    /// The tween's name, or `""`.
    pub name: &'static str,
}

/// Tweens that run on one entity, each by itself, after its [`Tween`] component if it has one. The
/// component goes with the last of them. [`Tweening::tween`] adds to it.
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
///     commands.tween(entity, Tween::color_to(Color::RED, 0.1).yoyo());
/// }
/// ```
pub trait Tweening: sealed::Sealed {
    /// Starts a tween beside those that the entity has.
    fn tween(&mut self, entity: Entity, tween: Tween);

    /// Stops the entity's tweens of this name where they are.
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

fn remove_where(world: &mut World, entity: Entity, goes: impl Fn(&Tween) -> bool) {
    if world.get(entity).is_some_and(&goes) {
        _ = world.remove::<Tween>(entity);
    }
    if let Some(Tweens(tweens)) = world.get_mut(entity) {
        tweens.retain(|tween| !goes(tween));
        if tweens.is_empty() {
            world.remove::<Tweens>(entity);
        }
    }
}

/// Finished tweens go first, so that a listener can start the next.
fn end(world: &mut World, entity: Entity, endings: Vec<Ending>) {
    remove_where(world, entity, Tween::is_finished);
    for Ending { name, despawn } in endings {
        world.send_to(entity, TweenEnded { name: name.map_or("", Symbol::text) });
        if despawn {
            world.despawn(entity);
        }
    }
}

/// A component that holds tweens.
trait Holder: Component + Default {
    fn tweens(&mut self) -> &mut [Tween];
}

impl Holder for Tween {
    fn tweens(&mut self) -> &mut [Tween] {
        std::slice::from_mut(self)
    }
}

impl Holder for Tweens {
    fn tweens(&mut self) -> &mut [Tween] {
        &mut self.0
    }
}

#[inline]
fn advance<H: Holder>(
    entity: Entity,
    holder: &mut H,
    mut subject: Components,
    commands: &mut Commands,
    dt: f32,
) {
    if holder.tweens().iter().any(Tween::has_closure) {
        return commands.run(move |world| advance_in_world::<H>(world, entity, dt));
    }
    let mut endings = Vec::new();
    holder.tweens().iter_mut().for_each(|tween| tween.advance(dt, &mut subject, &mut endings));
    if !endings.is_empty() {
        commands.run(move |world| end(world, entity, endings));
    }
}

/// A closure may reach any component, so its tween is lifted out of the world while it runs.
fn advance_in_world<H: Holder>(world: &mut World, entity: Entity, dt: f32) {
    let Some(mut holder) = world.get_mut::<H>(entity).map(std::mem::take) else { return };
    let mut endings = Vec::new();
    holder
        .tweens()
        .iter_mut()
        .for_each(|tween| tween.advance(dt, &mut (&mut *world, entity), &mut endings));
    if let Some(place) = world.get_mut(entity) {
        *place = holder;
    }
    end(world, entity, endings);
}

macro_rules! runner {
    ($name:ident, $Holder:ty) => {
        #[late_update]
        pub(super) fn $name(
            entity: Entity,
            holder: &mut $Holder,
            transform: Option<&mut Transform>,
            sprite: Option<&mut Sprite>,
            shape: Option<&mut Shape>,
            text: Option<&mut Text>,
            commands: &mut Commands,
            dt: f32,
        ) {
            advance(entity, holder, Components { transform, sprite, shape, text }, commands, dt);
        }
    };
}

runner!(run_tween, Tween);
runner!(run_tweens, Tweens);
