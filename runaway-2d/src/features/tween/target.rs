//! Sets the value that a tween animates, on the components of its entity.

use runaway::prelude::*;

use super::start::Start;
use super::tweenable::{Tweenable, blend};
use super::{Action, Tween};
use crate::base::Color;
use crate::features::shape::Shape;
use crate::features::sprite::Sprite;
use crate::features::text::Text;
use crate::render::{Flash, Opacity};
use crate::space::Transform;

/// A component that has a colour.
#[derive(Clone, Copy)]
pub(super) enum Colored {
    Sprite,
    Shape,
    Text,
}

impl Colored {
    /// `color_to` changes the first that the entity has, and a fade saves opacities in this order.
    const ALL: [Colored; 3] = [Colored::Sprite, Colored::Shape, Colored::Text];
}

/// The entity that a tween plays on.
pub(super) trait Target {
    fn transform(&mut self) -> Option<&mut Transform>;

    fn color(&mut self, component: Colored) -> Option<&mut Color>;

    /// Only a tween that runs a closure, or may add a component, needs this.
    fn world(&mut self) -> Option<(&mut World, Entity)>;
}

/// All that a tween can change without its world.
pub(super) struct Components<'a> {
    pub transform: Option<&'a mut Transform>,
    pub sprite: Option<&'a mut Sprite>,
    pub shape: Option<&'a mut Shape>,
    pub text: Option<&'a mut Text>,
}

impl Target for Components<'_> {
    fn transform(&mut self) -> Option<&mut Transform> {
        self.transform.as_deref_mut()
    }

    fn color(&mut self, component: Colored) -> Option<&mut Color> {
        Some(match component {
            Colored::Sprite => &mut self.sprite.as_mut()?.tint,
            Colored::Shape => &mut self.shape.as_mut()?.color,
            Colored::Text => &mut self.text.as_mut()?.color,
        })
    }

    fn world(&mut self) -> Option<(&mut World, Entity)> {
        None
    }
}

/// An entity with its world, through which a closure can reach any of its components.
pub(super) struct WholeEntity<'a> {
    pub world: &'a mut World,
    pub entity: Entity,
}

impl Target for WholeEntity<'_> {
    fn transform(&mut self) -> Option<&mut Transform> {
        self.world.get_mut(self.entity)
    }

    fn color(&mut self, component: Colored) -> Option<&mut Color> {
        Some(match component {
            Colored::Sprite => &mut self.world.get_mut::<Sprite>(self.entity)?.tint,
            Colored::Shape => &mut self.world.get_mut::<Shape>(self.entity)?.color,
            Colored::Text => &mut self.world.get_mut::<Text>(self.entity)?.color,
        })
    }

    fn world(&mut self) -> Option<(&mut World, Entity)> {
        Some((self.world, self.entity))
    }
}

impl Tween {
    /// Sets its value to this progress. A sequence or a group has no value of its own.
    #[inline]
    pub(super) fn set_value(&mut self, progress: f32, target: &mut impl Target) {
        let from = &mut self.from;
        match self.action {
            Action::MoveTo(x, y) => {
                let position = target.transform().map(|transform| &mut transform.position);
                change(position, from, |_| vec2(x, y), progress);
            }
            Action::MoveBy(x, y) => {
                let position = target.transform().map(|transform| &mut transform.position);
                change(position, from, |start| start + vec2(x, y), progress);
            }
            Action::RotateTo(radians) => {
                let rotation = target.transform().map(|transform| &mut transform.rotation);
                change(rotation, from, |_| radians, progress);
            }
            Action::RotateBy(radians) => {
                let rotation = target.transform().map(|transform| &mut transform.rotation);
                change(rotation, from, |start| start + radians, progress);
            }
            Action::ScaleTo(x, y) => {
                let scale = target.transform().map(|transform| &mut transform.scale);
                change(scale, from, |_| vec2(x, y), progress);
            }
            Action::ColorTo(color) => change(first_color(target), from, |_| color, progress),
            Action::FadeTo(alpha) => fade(target, from, alpha, progress),
            Action::OpacityTo(end) => {
                let opacity = get_or_insert(target, Opacity(1.0));
                change(opacity.map(|opacity| &mut opacity.0), from, |_| end, progress);
            }
            Action::FlashTo(end) => {
                let flash = get_or_insert(target, Flash::new(Color::WHITE).amount(0.0));
                change(flash.map(|flash| &mut flash.amount), from, |_| end, progress);
            }
            Action::Closure(ref closure) => {
                if let Some((world, entity)) = target.world() {
                    let mut start = from.map(Start::parts);
                    closure.0(world, entity, &mut start, progress);
                    *from = start.map(Start::new);
                }
            }
            Action::Wait | Action::Sequence(_) | Action::Group(_) => {}
        }
    }
}

/// The first call notes the starting value in `from`. `end_for` gives the final value for that start.
fn change<V: Tweenable>(
    value: Option<&mut V>,
    from: &mut Option<Start>,
    end_for: impl Fn(V) -> V,
    progress: f32,
) {
    if let Some(value) = value {
        let start = from.get_or_insert(Start::new(value.parts())).parts();
        let end = end_for(V::from_parts(start)).parts();
        *value = V::from_parts(blend(start, end, progress));
    }
}

fn get_or_insert<C: Component>(target: &mut impl Target, missing: C) -> Option<&mut C> {
    let (world, entity) = target.world()?;
    if !world.has::<C>(entity) {
        world.insert(entity, missing).ok()?;
    }
    world.get_mut(entity)
}

#[inline]
fn first_color(target: &mut impl Target) -> Option<&mut Color> {
    let first = Colored::ALL.into_iter().find(|&component| target.color(component).is_some())?;
    target.color(first)
}

/// Each component fades from its own opacity.
#[inline]
fn fade(target: &mut impl Target, from: &mut Option<Start>, alpha: f32, progress: f32) {
    let start = *from.get_or_insert_with(|| {
        let [sprite, shape, text] =
            Colored::ALL.map(|component| target.color(component).map_or(0.0, |color| color.a));
        // The fourth number is only there to fill the array.
        Start::new(vec4(sprite, shape, text, text))
    });
    let alphas = blend(start.parts(), Vec4::splat(alpha), progress).to_array();
    for (component, alpha) in Colored::ALL.into_iter().zip(alphas) {
        if let Some(color) = target.color(component) {
            color.a = alpha;
        }
    }
}
