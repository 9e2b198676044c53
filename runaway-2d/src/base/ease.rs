//! Easings: how a tween's progress follows its time.

use serde::{Deserialize, Serialize};

use super::curves;

macro_rules! eases {
    ($($Ease:ident $function:ident)*) => {
        /// How a [`Tween`](crate::Tween) speeds up and slows down: Robert Penner's 31 easings, and
        /// your own. `In` starts slowly, `Out` ends slowly, and `InOut` does both.
        ///
        /// ```
        /// # use runaway::prelude::*;
        /// assert_eq!(Ease::QuadIn.at(0.5), 0.25);
        /// let pop_up = Tween::scale_to(1.0, 0.3).ease(Ease::BackOut);
        /// ```
        #[derive(Clone, Copy, Default, Debug, Serialize, Deserialize)]
        #[non_exhaustive]
        #[doc(alias = "EaseFunction", alias = "TransitionType", alias = "easing")]
        pub enum Ease {
            /// At a constant speed.
            #[default]
            Linear,
            $(#[doc = concat!("Penner's `", stringify!($function), "`.")] $Ease,)*
            /// In this many equal jumps, the last at the end.
            Steps(u32),
            /// Any function from time to progress, both from 0 to 1. A save holds `Linear` instead.
            #[serde(skip)]
            Custom(fn(f32) -> f32),
        }

        impl Ease {
            /// The progress at time `t`. It is exactly 0 up to time 0, and 1 from time 1.
            #[inline]
            pub fn at(self, t: f32) -> f32 {
                let is_under_way = t > 0.0 && t < 1.0;
                if !is_under_way {
                    return if t >= 1.0 { 1.0 } else { 0.0 };
                }
                match self {
                    Ease::Linear => t,
                    $(Ease::$Ease => curves::$function(t),)*
                    Ease::Steps(steps) => (t * steps as f32).floor() / steps.max(1) as f32,
                    Ease::Custom(function) => function(t),
                }
            }
        }
    };
}

eases! {
    SineIn sine_in SineOut sine_out SineInOut sine_in_out
    QuadIn quad_in QuadOut quad_out QuadInOut quad_in_out
    CubicIn cubic_in CubicOut cubic_out CubicInOut cubic_in_out
    QuartIn quart_in QuartOut quart_out QuartInOut quart_in_out
    QuintIn quint_in QuintOut quint_out QuintInOut quint_in_out
    ExpoIn expo_in ExpoOut expo_out ExpoInOut expo_in_out
    CircIn circ_in CircOut circ_out CircInOut circ_in_out
    BackIn back_in BackOut back_out BackInOut back_in_out
    ElasticIn elastic_in ElasticOut elastic_out ElasticInOut elastic_in_out
    BounceIn bounce_in BounceOut bounce_out BounceInOut bounce_in_out
}
