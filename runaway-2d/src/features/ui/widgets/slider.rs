//! Sliders, over any type of number.

use std::ops::RangeInclusive;
use std::panic::Location;

use runaway::prelude::*;

use crate::features::text::{Align, Text};
use crate::features::ui::response::Started;
use crate::features::ui::tree::{Content, Node, Part, Role, Sizing};
use crate::features::ui::{Response, Surface, Ui};

/// Left and Right cross a slider in this many presses.
const STEPS: f64 = 20.0;

/// A number that a [slider](Ui::slider) can change: a float or an integer.
pub trait SliderValue: Copy + PartialEq + sealed::Number {}

mod sealed {
    pub trait Number {
        const IS_WHOLE: bool;

        fn to_f64(self) -> f64;

        fn from_f64(value: f64) -> Self;
    }
}

macro_rules! slider_values {
    ($is_whole:literal: $($Number:ty)*) => {$(
        impl SliderValue for $Number {}

        impl sealed::Number for $Number {
            const IS_WHOLE: bool = $is_whole;

            fn to_f64(self) -> f64 {
                self as f64
            }

            fn from_f64(value: f64) -> $Number {
                value as $Number
            }
        }
    )*};
}

slider_values!(false: f32 f64);
slider_values!(true: u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// A slider's range. It may run from high to low.
#[derive(Clone, Copy)]
struct Scale {
    start: f64,
    end: f64,
    is_whole: bool,
}

impl Scale {
    fn fraction(self, value: f64) -> f64 {
        let fraction = (value - self.start) / (self.end - self.start);
        if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) }
    }

    fn value(self, fraction: f64) -> f64 {
        let value = self.start + (self.end - self.start) * fraction.clamp(0.0, 1.0);
        if self.is_whole { value.round() } else { value }
    }

    fn stepped(self, value: f64, steps: i32) -> f64 {
        let length = (self.end - self.start).abs();
        let step =
            if self.is_whole { (length / STEPS).round().max(1.0) / length } else { STEPS.recip() };
        let place = (self.fraction(value) + step * f64::from(steps)) * STEPS;
        // Twenty steps of a rounded value must still reach the end.
        let is_on_step = !self.is_whole && (place - place.round()).abs() < 1e-3;
        self.value(if is_on_step { place.round() } else { place } / STEPS)
    }

    fn describe(self, value: f64) -> String {
        let length = (self.end - self.start).abs();
        match length {
            1.0 if self.start == 0.0 && !self.is_whole => format!("{:.0}%", value * 100.0),
            _ if self.is_whole || length >= STEPS => format!("{value:.0}"),
            2.0.. => format!("{value:.1}"),
            _ => format!("{value:.2}"),
        }
    }
}

impl Ui {
    /// A slider over a range. Left and Right move it by a twentieth, and an integer by at least 1. A range
    /// from 0 to 1 is shown as a percentage.
    #[track_caller]
    pub fn slider<N: SliderValue>(
        &mut self,
        label: impl Into<Text>,
        value: &mut N,
        range: RangeInclusive<N>,
    ) -> Response {
        let scale = Scale {
            start: range.start().to_f64(),
            end: range.end().to_f64(),
            is_whole: N::IS_WHOLE,
        };
        let (mut response, moved) =
            self.add_slider(Location::caller(), label.into(), value.to_f64(), scale);
        if let Some(moved) = moved.map(N::from_f64) {
            response.is_changed = std::mem::replace(value, moved) != moved;
        }
        self.builder.last = response;
        response
    }

    fn add_slider(
        &mut self,
        site: &Location,
        label: Text,
        value: f64,
        scale: Scale,
    ) -> (Response, Option<f64>) {
        let Started { node, next, response, .. } = self.start_widget(
            site,
            label.whole_string(),
            Role::Adjustable,
            Surface::NONE,
            self.row_sizing(),
        );
        let mut moved = response.pointer.map(|point| scale.value(point.x.into()));
        if response.steps != 0 {
            moved = Some(scale.stepped(moved.unwrap_or(value), response.steps));
        }
        let moved = moved.filter(|moved| moved.is_finite());
        let value = moved.unwrap_or(value);

        self.open(Node { level: Some(scale.fraction(value) as f32), ..node });
        let has_label = self.add_setting_label(label);
        let sizing = Sizing { gap: self.em(0.3), ..self.control_sizing(has_label) };
        self.open(Node { sizing, ..Node::default() });
        // The knob needs room at both ends of the grip.
        let knob_room = Sizing { width: Some(self.em(0.15)), ..Sizing::default() };
        self.add(Node { sizing: knob_room, ..Node::default() });
        self.add(Node {
            sizing: Sizing {
                spreads: true,
                least: vec2(self.em(2.0), self.em(1.4)),
                ..Sizing::default()
            },
            part: Part::Grip,
            content: Content::Slider(next.color.unwrap_or(self.theme.accent)),
            ..Node::default()
        });
        let number = Text::new(scale.describe(value)).size(self.small_text_size());
        let sizing = Sizing { least: vec2(self.em(2.9), 0.0), ..Sizing::default() };
        self.add_text(number, self.theme.dim_text, Align::Right, sizing);
        self.close();
        (self.end_widget(response), moved)
    }
}
