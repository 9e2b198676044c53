//! What a watch says about one change.

use std::fmt;

use super::ValueId;
use crate::schedule::SystemId;

/// The most that a report keeps of each of its two texts.
const MAX_TEXT_BYTES: usize = 400;

/// One change of a [watched](crate::World::watch) value. Print it with `{}`.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct WatchReport {
    /// The value.
    pub value: ValueId,
    /// What happened to it.
    pub change: Change,
    /// Who did it.
    pub by: Changer,
    /// How many updates the world had started. A restore does not take this back.
    pub frame: u64,
    /// The list whose update function was running, or had set off the change. There is none for a
    /// function that simply runs once a frame, in no list with a name or a pace.
    pub list: Option<ListTick>,
    /// The value's text before, if it was there. Of a text over 400 bytes, this is the part around
    /// the first difference, with `…` where it is cut.
    pub before: Option<String>,
    /// The same for the text after.
    pub after: Option<String>,
}

/// What happened to a watched value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Change {
    /// It was not there, and now is.
    Added,
    /// It has another text.
    Changed,
    /// It is gone, though its entity is alive or it is a resource.
    Removed,
    /// Its entity is gone.
    Despawned,
}

/// Who changed a watched value. Each name is that of a function.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Changer {
    /// An update, late update or draw function.
    Function(String),
    /// An `#[on_add]` or `#[on_remove]` hook.
    Hook(String),
    /// An `#[on_event]` listener.
    Listener(String),
    /// A command that this function, hook or listener queued.
    Command(String),
    /// [`World::restore`](crate::World::restore), or the resuming of a save.
    Restore,
    /// [`World::set_field`](crate::World::set_field).
    Edit,
    /// Code that the world did not call, such as `main`, a plugin's stage or another scene.
    Outside,
}

/// One tick of a list. A struct system, and a list with no name and no pace of its own, count as part
/// of the list around them.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct ListTick {
    /// The list.
    pub id: SystemId,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// The tick of its clock.
    pub tick: u64,
}

/// Cuts two long texts to where they first differ.
pub(super) fn excerpts(texts: [Option<&str>; 2]) -> [Option<String>; 2] {
    let [one, other] = texts.map(|text| text.unwrap_or_default().bytes());
    let same = one.zip(other).take_while(|(a, b)| a == b).count();
    let are_short = texts.iter().flatten().all(|text| text.len() <= MAX_TEXT_BYTES);
    let start = if are_short { 0 } else { same.saturating_sub(MAX_TEXT_BYTES / 4) };
    texts.map(|text| {
        let text = text?;
        let start = text.floor_char_boundary(start);
        let end = text.floor_char_boundary(start + MAX_TEXT_BYTES);
        let dots = |is_cut| if is_cut { "…" } else { "" };
        Some([dots(start != 0), &text[start..end], dots(end != text.len())].concat())
    })
}

impl fmt::Display for Changer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Changer::Function(name) => write!(f, "`{name}`"),
            Changer::Hook(name) => write!(f, "the hook `{name}`"),
            Changer::Listener(name) => write!(f, "the listener `{name}`"),
            Changer::Command(name) => write!(f, "a command of `{name}`"),
            Changer::Restore => f.write_str("a restore"),
            Changer::Edit => f.write_str("an edit"),
            Changer::Outside => f.write_str("code outside any function"),
        }
    }
}

impl fmt::Display for WatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let WatchReport { value, by, frame, .. } = self;
        write!(f, "frame {frame}")?;
        match &self.list {
            Some(ListTick { name: Some(name), tick, .. }) => {
                write!(f, ", tick {tick} of `{name}`")?
            }
            Some(ListTick { tick, .. }) => write!(f, ", tick {tick}")?,
            None => {}
        }
        let [before, after] =
            [&self.before, &self.after].map(|it| it.as_deref().unwrap_or("nothing"));
        match self.change {
            Change::Added => write!(f, ": {by} added {value} as {after}"),
            Change::Changed => write!(f, ": {by} changed {value} from {before} to {after}"),
            Change::Removed => write!(f, ": {by} removed {value}, which was {before}"),
            Change::Despawned => write!(f, ": {by} despawned {value}, which was {before}"),
        }
    }
}
