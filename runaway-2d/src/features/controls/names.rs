//! The names that players see.

use std::fmt;

use super::binding::{Binding, Stick, Wheel};
use crate::input::{Key, KeyLabels, PadButton};

/// The words for the rows of a `Vec2`, in their order.
pub(super) const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];

const STICKS: [(Stick, &str); 4] = [
    (Stick::ARROWS, "Arrows"),
    (Stick::LEFT, "Left stick"),
    (Stick::RIGHT, "Right stick"),
    (Stick::DPAD, "D-pad"),
];

/// It has the names of an American keyboard; [`name_of`](super::BindingTable::name_of) gives the player's.
impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name(KeyLabels::default()))
    }
}

impl Binding {
    /// Its name on a keyboard with these labels.
    pub(super) fn name(self, labels: KeyLabels) -> String {
        match self {
            Binding::Key(key) => match labels.get(key) {
                Some(label) if Some(label) != KeyLabels::default().get(key) => label.into(),
                _ => key_name(key),
            },
            Binding::Mouse(button) => format!("{button:?} click"),
            Binding::Wheel(way) => sentence(&format!("Wheel {way:?}")),
            Binding::Pad(button) => pad_name(button),
        }
    }
}

fn key_name(key: Key) -> String {
    let name = spaced(&format!("{key:?}"));
    match key {
        Key::Up | Key::Down | Key::Left | Key::Right => name + " Arrow",
        _ => name.trim_start_matches("Digit ").replace("Control", "Ctrl"),
    }
}

/// Face buttons get the letters of an Xbox pad, which most pads for computers share.
fn pad_name(button: PadButton) -> String {
    let name = sentence(&spaced(&format!("{button:?}")));
    match button {
        PadButton::South => "Pad A".into(),
        PadButton::East => "Pad B".into(),
        PadButton::West => "Pad X".into(),
        PadButton::North => "Pad Y".into(),
        PadButton::LeftStick | PadButton::RightStick => name + " click",
        PadButton::Up | PadButton::Down | PadButton::Left | PadButton::Right => {
            sentence(&format!("D-pad {name}"))
        }
        _ => name.replace("shoulder", "bumper"),
    }
}

/// `PageUp` becomes "Page Up" and `Numpad7` "Numpad 7", but `F7` stays.
fn spaced(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if !letter.is_lowercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

/// `open_map` becomes "Open map".
pub(super) fn sentence(words: &str) -> String {
    let words = words.trim_matches('_').replace('_', " ").to_lowercase();
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The direction that a binding suggests, if it suggests one.
pub(super) fn direction_of(binding: Binding) -> Option<&'static str> {
    let wheel = [Wheel::Up, Wheel::Down, Wheel::Left, Wheel::Right].map(Binding::Wheel);
    let mut groups =
        STICKS.iter().map(|(stick, _)| stick.bindings()).chain([Stick::WASD.bindings(), wheel]);
    let place = groups.find_map(|group| group.iter().position(|&it| it == binding))?;
    Some(DIRECTIONS[place])
}

/// One name for a binding from each row of a field, such as "WASD" or "Q/E".
pub(super) fn name_of_group(bindings: &[Binding], labels: KeyLabels) -> String {
    let is_stick = |stick: &Stick| match *bindings {
        [a @ Binding::Pad(_), b] => {
            [stick.x(), stick.y()].iter().any(|&it| it == (a, b) || it == (b, a))
        }
        _ => bindings == stick.bindings(),
    };
    if let Some((_, name)) = STICKS.iter().find(|(stick, _)| is_stick(stick)) {
        return (*name).into();
    }
    let mut names: Vec<_> = bindings.iter().map(|binding| binding.name(labels)).collect();
    if names.len() == DIRECTIONS.len() {
        // Players know four keys in the order of W, A, S and D.
        names.swap(1, 2);
    }
    names.join(if bindings == Stick::WASD.bindings() { "" } else { "/" })
}
