//! Makes a window's input short to write down. The game gets the same rounded input as the recording.

use runaway::prelude::*;

use super::numbers::{STEPS_A_PIXEL, STEPS_A_SECOND, STEPS_AN_AXIS};
use crate::input::InputEvent;

#[derive(Default)]
pub(crate) struct Rounding {
    /// The time that rounding has left over, so that the game's clock does not drift.
    owed: f32,
}

impl Rounding {
    pub fn time(&mut self, dt: f32) -> f32 {
        let rounded = ((dt + self.owed) * STEPS_A_SECOND).floor().max(0.0) / STEPS_A_SECOND;
        self.owed += dt - rounded;
        rounded
    }

    /// A mouse can report a thousand moves a second. Of those in a row, only each thing's last one counts.
    pub fn events(events: Vec<InputEvent>) -> Vec<InputEvent> {
        let mut kept: Vec<InputEvent> = Vec::with_capacity(events.len());
        for event in events.into_iter().map(rounded) {
            let mut moves =
                kept.iter_mut().rev().take_while(|earlier| is_same_move(earlier, earlier));
            match moves.find(|earlier| is_same_move(earlier, &event)) {
                Some(earlier) => *earlier = event,
                None => kept.push(event),
            }
        }
        kept
    }
}

fn is_same_move(a: &InputEvent, b: &InputEvent) -> bool {
    match (a, b) {
        (InputEvent::PointerMoved(_), InputEvent::PointerMoved(_)) => true,
        (InputEvent::TouchMoved(a, _), InputEvent::TouchMoved(b, _)) => a == b,
        (InputEvent::PadMoved(a, a_axis, _), InputEvent::PadMoved(b, b_axis, _)) => {
            (a, a_axis) == (b, b_axis)
        }
        _ => false,
    }
}

fn rounded(event: InputEvent) -> InputEvent {
    // Adding zero turns −0 into 0.
    let point = |point: Vec2| (point * STEPS_A_PIXEL).round() / STEPS_A_PIXEL + 0.0;
    match event {
        InputEvent::PointerMoved(at) => InputEvent::PointerMoved(point(at)),
        InputEvent::TouchStarted(id, at) => InputEvent::TouchStarted(id, point(at)),
        InputEvent::TouchMoved(id, at) => InputEvent::TouchMoved(id, point(at)),
        InputEvent::TouchEnded(id, at) => InputEvent::TouchEnded(id, point(at)),
        InputEvent::PadMoved(pad, axis, value) => {
            InputEvent::PadMoved(pad, axis, (value * STEPS_AN_AXIS).round() / STEPS_AN_AXIS + 0.0)
        }
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::MouseButton;

    #[test]
    fn rounded_times_add_up_to_the_true_time() {
        let mut rounding = Rounding::default();
        let total: f64 = (0..216_000).map(|_| f64::from(rounding.time(1.0 / 60.0))).sum();
        assert!((total - 3600.0).abs() < 1e-3, "{total}");
    }

    #[test]
    fn a_click_keeps_the_move_before_it() {
        let to = |x| InputEvent::PointerMoved(vec2(x, 0.0));
        let click = InputEvent::Pressed(MouseButton::Left.into());
        assert_eq!(
            Rounding::events(vec![to(1.0), to(2.01), click, to(3.0), to(4.1)]),
            [to(2.0), click, to(4.125)]
        );
    }
}
