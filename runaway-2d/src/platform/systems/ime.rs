//! Decides when the input method is on. It lets a player type Japanese or Chinese, but swallows the
//! keys of one who only wants to walk.

use std::time::Duration;

/// A game with a fixed step does not read its text in every frame.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Ime {
    last_read: Option<Duration>,
    is_on: Option<bool>,
}

impl Ime {
    /// The state to switch to, if it changes. A game that reads typed text wants it, even if it does
    /// not say that it takes text.
    pub fn update(&mut self, takes_text: bool, has_read_text: bool, now: Duration) -> Option<bool> {
        if has_read_text {
            self.last_read = Some(now);
        }
        let is_on = takes_text || self.last_read.is_some_and(|read| now < read + PATIENCE);
        (self.is_on.replace(is_on) != Some(is_on)).then_some(is_on)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_on_while_a_game_takes_text_or_has_read_some_within_a_second() {
        let mut ime = Ime::default();
        let mut at = |millis, takes, reads| ime.update(takes, reads, Duration::from_millis(millis));
        assert_eq!([at(0, false, false), at(10, false, false)], [Some(false), None]);
        assert_eq!([at(20, true, false), at(30, false, false)], [Some(true), Some(false)]);
        assert_eq!([at(40, false, true), at(1000, false, false)], [Some(true), None]);
        assert_eq!(at(1040, false, false), Some(false));
    }
}
