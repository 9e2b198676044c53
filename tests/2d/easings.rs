//! Easings, against Robert Penner's formulas.

use std::f64::consts::{FRAC_PI_2, TAU};

use runaway::Ease::{self, *};

fn back(t: f64, overshoot: f64) -> f64 {
    t * t * ((overshoot + 1.0) * t - overshoot)
}

fn elastic(t: f64, period: f64) -> f64 {
    -(10.0 * (t - 1.0)).exp2() * ((t - 1.0 - period / 4.0) * TAU / period).sin()
}

fn bounce_out(t: f64) -> f64 {
    let (middle, height) = match t * 2.75 {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    7.5625 * (t - middle / 2.75).powi(2) + height
}

/// It looks at every sixteenth, so both halves of a formula and every bounce are seen.
#[track_caller]
fn assert_follows(ease: Ease, formula: impl Fn(f64) -> f64) {
    assert_eq!([ease.at(0.0), ease.at(1.0)], [0.0, 1.0], "{ease:?}");
    for t in (1..16).map(|n| f64::from(n) / 16.0) {
        let (found, expected) = (f64::from(ease.at(t as f32)), formula(t));
        assert!((found - expected).abs() < 1e-5, "{ease:?} at {t} is {found}, not {expected}");
    }
}

/// `Out` is `In` turned about the centre, and `InOut` is `half` followed by its own such turn.
#[track_caller]
fn assert_family([start, end, both]: [Ease; 3], formula: fn(f64) -> f64, half: fn(f64) -> f64) {
    assert_follows(start, formula);
    assert_follows(end, |t| 1.0 - formula(1.0 - t));
    assert_follows(both, |t| {
        if t < 0.5 { half(2.0 * t) / 2.0 } else { 1.0 - half(2.0 - 2.0 * t) / 2.0 }
    });
}

macro_rules! families {
    ($($test:ident: $eases:expr, $formula:expr;)*) => {$(
        #[test]
        fn $test() {
            assert_family($eases, $formula, $formula);
        }
    )*};
}

families! {
    sine_is_a_quarter_wave: [SineIn, SineOut, SineInOut], |t| 1.0 - (t * FRAC_PI_2).cos();
    quad_is_the_square: [QuadIn, QuadOut, QuadInOut], |t| t.powi(2);
    cubic_is_the_cube: [CubicIn, CubicOut, CubicInOut], |t| t.powi(3);
    quart_is_the_fourth_power: [QuartIn, QuartOut, QuartInOut], |t| t.powi(4);
    quint_is_the_fifth_power: [QuintIn, QuintOut, QuintInOut], |t| t.powi(5);
    expo_doubles_ten_times: [ExpoIn, ExpoOut, ExpoInOut], |t| (10.0 * (t - 1.0)).exp2();
    circ_is_a_quarter_circle: [CircIn, CircOut, CircInOut], |t| 1.0 - (1.0 - t * t).sqrt();
    bounce_is_four_parabolas: [BounceIn, BounceOut, BounceInOut], |t| 1.0 - bounce_out(1.0 - t);
}

#[test]
fn linear_is_the_time() {
    assert_follows(Linear, |t| t);
}

#[test]
fn back_overshoots_by_a_tenth() {
    assert_family([BackIn, BackOut, BackInOut], |t| back(t, 1.70158), |t| back(t, 1.70158 * 1.525));
}

#[test]
fn elastic_is_a_growing_wave() {
    assert_family([ElasticIn, ElasticOut, ElasticInOut], |t| elastic(t, 0.3), |t| elastic(t, 0.45));
}

#[test]
fn steps_jump_at_the_end_of_each_part() {
    assert_eq!([0.2, 0.25, 0.99, 1.0].map(|t| Steps(4).at(t)), [0.0, 0.25, 0.75, 1.0]);
}

#[test]
fn a_custom_easing_is_its_function_between_exact_ends() {
    assert_follows(Custom(|t| 0.25 + t / 2.0), |t| 0.25 + t / 2.0);
}
