//! Runs the tweens of entities, and starts and cancels them.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::Tween;
use super::timeline::{Components, Ending, Subject};
use crate::base::Symbol;
use crate::features::shape::Shape;
use crate::features::sprite::Sprite;
use crate::features::text::Text;
use crate::space::Transform;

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

/// Advances all tweens, and only then reports their ends: a tween that a listener starts must not be
/// given the time of a frame that the old one has used.
#[derive(Default)]
pub(crate) struct Tweener {
    /// The entities whose `Tween`, and whose `Tweens`, wait for the whole world because of a closure.
    waiting: [Vec<Entity>; 2],
    ended: Vec<(Entity, Vec<Ending>)>,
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
        if tween.has_closure() {
            return self.waiting[0].push(entity);
        }
        self.advance(entity, tween, Components { transform, sprite, shape, text }, dt);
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
        if tweens.0.iter().chain(first).any(Tween::has_closure) {
            return self.waiting[1].push(entity);
        }
        self.advance(entity, tweens, Components { transform, sprite, shape, text }, dt);
    }

    #[late_update]
    fn finish_tweens(&mut self, commands: &mut Commands, dt: f32) {
        if self.ended.is_empty() && self.waiting.iter().all(Vec::is_empty) {
            return;
        }
        let mut rest = std::mem::take(self);
        commands.run(move |world| {
            let [single, several] = std::mem::take(&mut rest.waiting);
            single.into_iter().for_each(|entity| rest.advance_in::<Tween>(world, entity, dt));
            several.into_iter().for_each(|entity| rest.advance_in::<Tweens>(world, entity, dt));
            rest.ended.into_iter().for_each(|(entity, endings)| end(world, entity, endings));
        });
    }

    /// A closure may reach any component, so its tween is lifted out of the world while it runs.
    fn advance_in<H: Holder>(&mut self, world: &mut World, entity: Entity, dt: f32) {
        let Some(mut holder) = world.get_mut::<H>(entity).map(std::mem::take) else { return };
        self.advance(entity, &mut holder, (&mut *world, entity), dt);
        if let Some(place) = world.get_mut(entity) {
            *place = holder;
        }
    }

    #[inline]
    fn advance(
        &mut self,
        entity: Entity,
        holder: &mut impl Holder,
        mut subject: impl Subject,
        dt: f32,
    ) {
        let mut endings = Vec::new();
        holder.tweens().iter_mut().for_each(|tween| tween.advance(dt, &mut subject, &mut endings));
        if !endings.is_empty() {
            self.ended.push((entity, endings));
        }
    }
}
