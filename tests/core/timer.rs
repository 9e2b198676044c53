//! `Timer`, once and repeating.

use crate::support::*;

#[test]
fn a_one_shot_timer_finishes_once() {
    let mut timer = Timer::once(1.0);
    assert_eq!([0.5, 0.5, 5.0].map(|dt| timer.tick(dt)), [false, true, false]);
    assert_eq!((timer.is_finished(), timer.remaining(), timer.fraction()), (true, 0.0, 1.0));
}

#[test]
fn a_repeating_timer_carries_leftover_time_over() {
    let mut timer = Timer::repeating(1.0);
    assert!(timer.tick(3.25));
    assert_eq!(
        (timer.times_finished(), timer.elapsed(), timer.remaining(), timer.fraction()),
        (3, 0.25, 0.75, 0.25)
    );
    assert_eq!([0.5, 0.25].map(|dt| timer.tick(dt)), [false, true]);
}

#[test]
#[cfg_attr(miri, ignore = "too long")]
fn a_repeating_timer_does_not_drift() {
    for (rate, seconds, period) in [(60, 1.0, 60), (144, 0.5, 72), (50, 0.1, 5), (60, 0.1, 6)] {
        let mut timer = Timer::repeating(seconds);
        for frame in 1..=3600 * rate {
            assert_eq!(
                timer.tick(1.0 / rate as f32),
                frame % period == 0,
                "frame {frame} at {rate} Hz"
            );
        }
    }
}

#[test]
fn a_timer_of_no_length_finishes_on_its_first_tick() {
    let mut timer = Timer::once(0.0);
    assert_eq!([timer.tick(0.0), timer.tick(0.0)], [true, false]);
}

#[test]
fn reset_starts_a_timer_again() {
    let mut timer = Timer::once(1.0);
    timer.tick(2.0);
    timer.reset();
    assert_eq!(timer, Timer::once(1.0));
}

#[test]
fn a_negative_or_non_finite_dt_counts_as_zero() {
    let mut timer = Timer::once(1.0);
    assert_eq!([0.5, -1.0, f32::NAN, f32::INFINITY].map(|dt| timer.tick(dt)), [false; 4]);
    assert_eq!(timer.elapsed(), 0.5);
}

#[test]
fn an_impossible_duration_panics() {
    assert_panics(&["duration"], || Timer::once(-1.0));
    assert_panics(&["duration"], || Timer::once(f32::NAN));
    assert_panics(&["positive"], || Timer::repeating(0.0));
}
