//! The sounds of a theme.

use serde::{Deserialize, Deserializer};

use crate::assets::Handle;
use crate::features::sound::{Sound, Sounds};

/// What the UI plays, as effects. In a file each is a path.
#[derive(Clone, Copy, Default, PartialEq, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ThemeSounds {
    /// The player moved the focus.
    pub focus: Option<ThemeSound>,
    /// A widget was clicked.
    pub click: Option<ThemeSound>,
    /// A slider or a chooser moved by a step.
    pub step: Option<ThemeSound>,
    /// A dialogue showed more letters.
    pub letter: Option<ThemeSound>,
}

/// One of the [`ThemeSounds`]. It converts from a path.
#[derive(Clone, Copy, Debug)]
pub struct ThemeSound {
    sound: Handle<Sound>,
    /// Holding this keeps the mixer out of a game whose menus are silent.
    play: fn(&mut Sounds, Handle<Sound>),
}

impl From<Handle<Sound>> for ThemeSound {
    fn from(sound: Handle<Sound>) -> ThemeSound {
        ThemeSound { sound, play: |sounds, sound| _ = sounds.play(sound) }
    }
}

impl From<&str> for ThemeSound {
    fn from(path: &str) -> ThemeSound {
        Handle::new(path).into()
    }
}

impl PartialEq for ThemeSound {
    fn eq(&self, other: &ThemeSound) -> bool {
        self.sound == other.sound
    }
}

impl<'de> Deserialize<'de> for ThemeSound {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<ThemeSound, D::Error> {
        Handle::deserialize(deserializer).map(ThemeSound::from)
    }
}

/// An occasion for a sound.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::features::ui) enum Cue {
    Focus,
    Click,
    Step,
    Letter,
}

impl ThemeSounds {
    pub(in crate::features::ui) fn play(&self, cue: Cue, sounds: &mut Sounds) {
        let chosen = match cue {
            Cue::Focus => self.focus,
            Cue::Click => self.click,
            Cue::Step => self.step,
            Cue::Letter => self.letter,
        };
        if let Some(ThemeSound { sound, play }) = chosen {
            play(sounds, sound);
        }
    }
}
