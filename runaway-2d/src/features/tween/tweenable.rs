//! The values that a tween can change, each as up to four numbers.

use runaway::prelude::*;

use crate::base::Color;

/// Gives exactly `from` at 0 and exactly `to` at 1. A part that is equal in both stays as it is.
#[inline]
pub(super) fn blend(from: Vec4, to: Vec4, progress: f32) -> Vec4 {
    if progress == 1.0 { to } else { from + (to - from) * progress }
}

/// A value of up to four numbers, which [`Tween::field`](crate::Tween::field) can change.
///
/// ```
/// # use runaway::prelude::*;
/// struct Percent(u8);
///
/// impl runaway::Tweenable for Percent {
///     fn parts(&self) -> Vec4 {
///         vec4(self.0.into(), 0.0, 0.0, 0.0)
///     }
///
///     fn from_parts(parts: Vec4) -> Percent {
///         Percent(parts.x.round() as u8)
///     }
/// }
///
/// #[derive(Component)]
/// struct Battery(Percent);
///
/// let charge = Tween::field(|battery: &mut Battery| &mut battery.0, Percent(100), 3.0);
/// ```
#[doc(alias = "Animatable", alias = "Lerp")]
pub trait Tweenable: Send + Sync + 'static {
    /// Its numbers. The parts that it does not use are 0.
    fn parts(&self) -> Vec4;

    /// The value with these numbers.
    fn from_parts(parts: Vec4) -> Self;
}

impl Tweenable for f32 {
    #[inline]
    fn parts(&self) -> Vec4 {
        vec4(*self, 0.0, 0.0, 0.0)
    }

    #[inline]
    fn from_parts(parts: Vec4) -> f32 {
        parts.x
    }
}

impl Tweenable for Vec2 {
    #[inline]
    fn parts(&self) -> Vec4 {
        vec4(self.x, self.y, 0.0, 0.0)
    }

    #[inline]
    fn from_parts(parts: Vec4) -> Vec2 {
        vec2(parts.x, parts.y)
    }
}

impl Tweenable for Vec3 {
    #[inline]
    fn parts(&self) -> Vec4 {
        self.extend(0.0)
    }

    #[inline]
    fn from_parts(parts: Vec4) -> Vec3 {
        parts.truncate()
    }
}

impl Tweenable for Vec4 {
    #[inline]
    fn parts(&self) -> Vec4 {
        *self
    }

    #[inline]
    fn from_parts(parts: Vec4) -> Vec4 {
        parts
    }
}

impl Tweenable for Color {
    #[inline]
    fn parts(&self) -> Vec4 {
        vec4(self.r, self.g, self.b, self.a)
    }

    #[inline]
    fn from_parts(parts: Vec4) -> Color {
        Color::rgba(parts.x, parts.y, parts.z, parts.w)
    }
}
