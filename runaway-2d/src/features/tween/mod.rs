//! Tweens. This file describes them, `timeline` works out how far one has got, `target` sets the
//! values, and `tweening` runs the tweens of entities.

mod members;
mod start;
mod target;
mod timeline;
mod tweenable;
mod tweening;

use std::fmt;
use std::sync::Arc;

use runaway::prelude::*;
use serde::{Deserialize, Serialize, Serializer};
pub use tweenable::Tweenable;
pub(crate) use tweening::Tweener;
pub use tweening::{TweenEnded, Tweening, Tweens};

use self::members::Members;
use self::start::Start;
use self::tweenable::blend;
use self::tweening::Player;
use crate::base::{Color, Ease, Symbol};
use crate::plugin::Setup;

/// [`Tweener`] is added by `animation`, since the two run in one list.
pub(crate) fn install(setup: &mut Setup) {
    setup.register::<(Tween, Tweens, TweenEnded)>();
}

/// Sets a value on an entity to some progress, and notes where it started if that is not known.
type Setter = dyn Fn(&mut World, Entity, &mut Option<Vec4>, f32) + Send + Sync;

#[derive(Clone)]
struct Closure(Arc<Setter>);

impl fmt::Debug for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

#[derive(Clone, Default, Debug, Serialize, Deserialize)]
enum Action {
    #[default]
    Wait,
    MoveTo(f32, f32),
    MoveBy(f32, f32),
    RotateTo(f32),
    RotateBy(f32),
    ScaleTo(f32, f32),
    ColorTo(Color),
    FadeTo(f32),
    OpacityTo(f32),
    FlashTo(f32),
    Sequence(Box<Members>),
    Group(Box<Members>),
    #[serde(skip)]
    Closure(Closure),
}

/// A closure cannot be saved. A wait takes its place, so that what follows it keeps its timing.
fn serialize_action<S: Serializer>(action: &Action, serializer: S) -> Result<S::Ok, S::Error> {
    match action {
        Action::Closure(_) => Action::Wait.serialize(serializer),
        _ => action.serialize(serializer),
    }
}

/// A function cannot be saved, so a custom easing is saved as the linear one.
fn serialize_ease<S: Serializer>(ease: &Ease, serializer: S) -> Result<S::Ok, S::Error> {
    match ease {
        Ease::Custom(_) => Ease::Linear.serialize(serializer),
        _ => ease.serialize(serializer),
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Animates a property of its entity, from the value that it has when the tween begins, or from
/// [one that you name](Tween::starting_at).
///
/// It is a component, and is removed when it ends. The entity then gets a [`TweenEnded`]. To run
/// several independent tweens on one entity, see [`Tweening`]. Its progress depends only on the time
/// that has passed, and it ends exactly on its target.
///
/// ```
/// # use runaway::prelude::*;
/// # let mut world = World::new();
/// let rise = Tween::move_by(vec2(0.0, -40.0), 0.5).ease(Ease::QuadOut);
/// let vanish = Tween::fade_to(0.0, 0.3).delay(0.2);
/// world.spawn((Transform::at(400.0, 300.0), Text::new("+1"), rise.with(vanish).despawn()));
/// ```
#[derive(Component, Clone, Default, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[must_use = "a tween does nothing until it is on an entity"]
#[doc(alias = "DOTween", alias = "Tweener", alias = "AnimationCurve", alias = "interpolate")]
pub struct Tween {
    #[serde(serialize_with = "serialize_action")]
    action: Action,
    /// A sequence or a group takes its length from its members.
    #[serde(skip_serializing_if = "is_default")]
    seconds: f32,
    #[serde(serialize_with = "serialize_ease")]
    ease: Ease,
    #[serde(skip_serializing_if = "is_default")]
    delay: f32,
    #[serde(skip_serializing_if = "is_default")]
    repeat: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    forever: bool,
    #[serde(skip_serializing_if = "is_default")]
    yoyo: bool,
    #[serde(skip_serializing_if = "is_default")]
    name: Option<Symbol>,
    #[serde(skip_serializing_if = "is_default")]
    despawn: bool,
    /// The value that it starts from: the one that it was given, or else the one that it found.
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Start>,
    /// Only the outermost tween keeps time. `None` is before its first frame.
    #[serde(skip_serializing_if = "is_default")]
    elapsed: Option<f64>,
    #[serde(skip)]
    player: Player,
}

impl Tween {
    fn new(action: Action, seconds: f32) -> Tween {
        Tween { action, seconds, ..Tween::default() }
    }

    /// Moves its [`Transform`](crate::Transform) to a position.
    pub fn move_to(position: Vec2, seconds: f32) -> Tween {
        Tween::new(Action::MoveTo(position.x, position.y), seconds)
    }

    /// Moves it this far from where it starts.
    pub fn move_by(offset: Vec2, seconds: f32) -> Tween {
        Tween::new(Action::MoveBy(offset.x, offset.y), seconds)
    }

    /// Turns it to this many radians. It does not look for the shortest way round.
    pub fn rotate_to(radians: f32, seconds: f32) -> Tween {
        Tween::new(Action::RotateTo(radians), seconds)
    }

    /// Turns it this far clockwise from where it starts.
    pub fn rotate_by(radians: f32, seconds: f32) -> Tween {
        Tween::new(Action::RotateBy(radians), seconds)
    }

    /// Scales it to an `f32` or a `Vec2`.
    pub fn scale_to<S>(scale: S, seconds: f32) -> Tween
    where
        Vec2: std::ops::Mul<S, Output = Vec2>,
    {
        let scale = Vec2::ONE * scale;
        Tween::new(Action::ScaleTo(scale.x, scale.y), seconds)
    }

    /// Changes the tint of its sprite, or else the colour of its shape, or else of its text.
    pub fn color_to(color: Color, seconds: f32) -> Tween {
        Tween::new(Action::ColorTo(color), seconds)
    }

    /// Changes the opacity of its sprite, shape and text.
    pub fn fade_to(alpha: f32, seconds: f32) -> Tween {
        Tween::new(Action::FadeTo(alpha), seconds)
    }

    /// Changes its [`Opacity`](crate::effects::Opacity), which fades its descendants too. An entity
    /// without one gets one, and starts from 1.
    pub fn opacity_to(opacity: f32, seconds: f32) -> Tween {
        Tween::new(Action::OpacityTo(opacity), seconds)
    }

    /// Changes the amount of its [`Flash`](crate::effects::Flash). An entity without one gets a white
    /// one, and starts from 0.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let blink = Tween::flash_to(1.0, 0.1).starting_at(0.0).yoyo().repeat(3);
    /// ```
    pub fn flash_to(amount: f32, seconds: f32) -> Tween {
        Tween::new(Action::FlashTo(amount), seconds)
    }

    /// Does nothing for a while.
    pub fn wait(seconds: f32) -> Tween {
        Tween::new(Action::Wait, seconds)
    }

    /// Changes any field of any component. A save holds a wait in its place.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let close_in = Tween::field(|camera: &mut Camera| &mut camera.zoom, 2.0, 0.5);
    /// ```
    #[doc(alias = "tween_property")]
    pub fn field<C: Component, V: Tweenable>(
        field: impl Fn(&mut C) -> &mut V + Send + Sync + 'static,
        to: V,
        seconds: f32,
    ) -> Tween {
        let set = move |world: &mut World, entity, from: &mut Option<Vec4>, progress| {
            if let Some(value) = world.get_mut(entity).map(&field) {
                let from = *from.get_or_insert(value.parts());
                *value = V::from_parts(blend(from, to.parts(), progress));
            }
        };
        Tween::new(Action::Closure(Closure(Arc::new(set))), seconds)
    }

    /// Calls `change` on a component with the eased progress. A save holds a wait in its place.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let count_up = Tween::custom(|text: &mut Text, t| text.string = format!("{:.0}", 500.0 * t), 2.0);
    /// ```
    #[doc(alias = "tween_method")]
    pub fn custom<C: Component>(
        change: impl Fn(&mut C, f32) + Send + Sync + 'static,
        seconds: f32,
    ) -> Tween {
        let set = move |world: &mut World, entity, _: &mut Option<Vec4>, progress| {
            if let Some(component) = world.get_mut(entity) {
                change(component, progress);
            }
        };
        Tween::new(Action::Closure(Closure(Arc::new(set))), seconds)
    }

    /// Plays these one after another. Time left over from one goes to the next.
    pub fn sequence(tweens: impl IntoIterator<Item = Tween>) -> Tween {
        Tween::new(Action::Sequence(Box::new(Members::from_iter(tweens))), 0.0)
    }

    /// Plays these together, for as long as the longest.
    pub fn group(tweens: impl IntoIterator<Item = Tween>) -> Tween {
        Tween::new(Action::Group(Box::new(Members::from_iter(tweens))), 0.0)
    }

    /// A [`sequence`](Tween::sequence) of this and `next`.
    #[doc(alias = "chain", alias = "Append")]
    pub fn then(mut self, next: Tween) -> Tween {
        if self.has_no_options()
            && let Action::Sequence(members) = &mut self.action
        {
            members.push(next);
            return self;
        }
        Tween::sequence([self, next])
    }

    /// A [`group`](Tween::group) of this and `other`.
    #[doc(alias = "parallel", alias = "Join")]
    pub fn with(mut self, other: Tween) -> Tween {
        if self.has_no_options()
            && let Action::Group(members) = &mut self.action
        {
            members.push(other);
            return self;
        }
        Tween::group([self, other])
    }

    /// Only then can a member be added in place: any option would apply to the new member too.
    fn has_no_options(&self) -> bool {
        matches!(
            self,
            Tween {
                ease: Ease::Linear,
                delay: 0.0,
                repeat: None,
                forever: false,
                yoyo: false,
                name: None,
                despawn: false,
                ..
            }
        )
    }

    /// Starts from this value, whatever the property is when it begins. So a tween that is started
    /// again half-way still comes back to the same value.
    ///
    /// The value is of the kind that it changes: a `Vec2`, an `f32` or a `Color`. One `f32` stands for
    /// all the parts of a vector. A sequence or a group hands it to its first member.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let hurt = Tween::color_to(Color::RED, 0.1).starting_at(Color::WHITE).yoyo();
    /// let pop_up = Tween::scale_to(1.0, 0.3).starting_at(0.0).ease(Ease::BackOut);
    /// ```
    #[doc(alias = "from", alias = "fromTo")]
    pub fn starting_at(mut self, value: impl Tweenable) -> Tween {
        self.set_start(Start::of(&value));
        self
    }

    fn set_start(&mut self, start: Start) {
        match &mut self.action {
            Action::Sequence(members) | Action::Group(members) => {
                if let Some(first) = members.tweens.first_mut() {
                    first.set_start(start);
                }
            }
            _ => self.from = Some(start),
        }
    }

    /// Sets its easing, which is linear by default. A sequence or a group is eased as a whole.
    pub fn ease(self, ease: Ease) -> Tween {
        Tween { ease, ..self }
    }

    /// Starts this many seconds late. The delay is not repeated.
    pub fn delay(self, delay: f32) -> Tween {
        Tween { delay, ..self }
    }

    /// Plays this many times in all, each time from the same starting value.
    ///
    /// Named members report their end in each repeat. If one frame skips whole repeats, it replays at
    /// most 10,000 members for that, and the remaining repeats send no events.
    #[doc(alias = "set_loops")]
    pub fn repeat(self, times: u32) -> Tween {
        Tween { repeat: Some(times), ..self }
    }

    /// Repeats without end.
    pub fn forever(self) -> Tween {
        Tween { forever: true, ..self }
    }

    /// Makes each play go there and back, which takes twice as long.
    #[doc(alias = "ping_pong")]
    pub fn yoyo(self) -> Tween {
        Tween { yoyo: true, ..self }
    }

    /// Names it, for its [`TweenEnded`](crate::TweenEnded) and for cancelling. A member of a sequence
    /// or group sends an event of its own only if it is named.
    ///
    /// Each distinct name is kept until the process ends, so do not put an id or a counter in it.
    ///
    /// # Panics
    /// If the name is new, and past the [limit on distinct names](crate::plugins::Symbol).
    #[track_caller]
    pub fn named(self, name: &str) -> Tween {
        Tween { name: Some(Symbol::new(name)), ..self }
    }

    /// Despawns the entity at its end.
    pub fn despawn(self) -> Tween {
        Tween { despawn: true, ..self }
    }
}
