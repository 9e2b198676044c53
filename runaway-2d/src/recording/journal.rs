//! Writes down the frame that is running, and in a replay gives the game the recorded answers.
//!
//! It keeps a model of the store: what the game has read or written. Only an answer that the model does not
//! foretell is noted, so reading a save in every frame adds nothing.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use runaway::Reporter;

use super::decoder::MOST_ITEMS;
use super::encoder::Encoder;
use super::frame::{FrameRecord, Header, Note, Outcome};
use super::{MOST_BYTES, MOST_FRAMES, Recording};
use crate::base::{Map, Set};
use crate::host::Witness;

pub(crate) struct Journal {
    header: Header,
    encoder: Encoder,
    /// Frame 0 is counted too.
    frames: u64,
    seconds: f64,
    /// Whether frames are no longer written down.
    is_closed: bool,
    /// The frame that is running.
    current: Option<FrameRecord>,
    /// In a replay, the notes of that frame that have not been used yet.
    script: Option<Vec<Note>>,
    /// Whether the real store is neither read nor written, even outside a replayed frame.
    is_sandboxed: bool,
    stored: Map<String, Option<Vec<u8>>>,
    /// How often the running frame has used each key.
    uses: Map<String, u64>,
    arrived: Set<&'static str>,
    extra_loads: u64,
}

impl Journal {
    pub fn new(header: Header, is_sandboxed: bool) -> Journal {
        Journal {
            encoder: Encoder::new(&header),
            header,
            frames: 0,
            seconds: 0.0,
            is_closed: false,
            current: None,
            script: None,
            is_sandboxed,
            stored: Map::default(),
            uses: Map::default(),
            arrived: Set::default(),
            extra_loads: 0,
        }
    }

    /// `script` has the recorded notes, if the frame is a replayed one.
    pub fn start_frame(&mut self, frame: FrameRecord, script: Option<Vec<Note>>) {
        self.current = Some(frame);
        self.script = script;
    }

    pub fn note(&mut self, note: Note) {
        if let Some(frame) = &mut self.current {
            frame.notes.push(note);
        }
    }

    /// A frame that a panic has ended is finished too, with no checksum.
    pub fn finish_frame(&mut self, checksum: Option<u16>) {
        if self.extra_loads > 0 {
            let count = std::mem::take(&mut self.extra_loads);
            self.note(Note::ExtraLoads(count));
        }
        // Code that has changed may ask in a later frame.
        for note in self.script.take().into_iter().flatten() {
            if let Note::Answer { key, outcome: Ok(value), .. } = &note
                && !self.uses.contains_key(key)
            {
                self.stored.insert(key.clone(), value.clone());
                self.note(note);
            }
        }
        self.uses.clear();
        if let Some(frame) = self.current.take().filter(|_| !self.is_closed) {
            self.write(FrameRecord { checksum, ..frame });
        }
    }

    fn write(&mut self, frame: FrameRecord) {
        let before = self.encoder.bytes.len();
        self.encoder.frame(&frame);
        let is_absurd = frame.dt.is_nan()
            || frame.dt < 0.0
            || (frame.events.len() + frame.notes.len()) as u64 > MOST_ITEMS;
        if self.encoder.bytes.len() > MOST_BYTES || self.frames > MOST_FRAMES || is_absurd {
            self.encoder.bytes.truncate(before);
            return self.close("it has reached a limit");
        }
        self.frames += 1;
        self.seconds += f64::from(frame.dt);
    }

    pub fn close(&mut self, reason: &str) {
        if !std::mem::replace(&mut self.is_closed, true) {
            let last = self.frames.saturating_sub(1);
            Reporter::default()
                .warning(format_args!("the recording ends at frame {last}, because {reason}"));
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.encoder.bytes
    }

    pub fn recording(&self) -> Recording {
        let (header, bytes) = (self.header.clone(), self.bytes().into());
        Recording {
            header,
            bytes,
            frames: self.frames.saturating_sub(1),
            seconds: self.seconds,
            is_complete: true,
            is_repeat: self.script.is_some(),
        }
    }

    fn take_from_script(&mut self, is_wanted: impl Fn(&Note) -> bool) -> Option<Note> {
        let script = self.script.as_mut()?;
        Some(script.remove(script.iter().position(is_wanted)?))
    }

    /// Counts a use of a key, and gives its number and the recorded answer to it, if there is one.
    fn use_key(&mut self, key: &str) -> (u64, Option<Outcome>) {
        let uses = self.uses.entry(key.into()).or_default();
        let number = std::mem::replace(uses, *uses + 1);
        let is_wanted = |note: &Note| matches!(note, Note::Answer { key: own, nth, .. } if own == key && *nth == number);
        match self.take_from_script(is_wanted) {
            Some(Note::Answer { outcome, .. }) => (number, Some(outcome)),
            _ => (number, None),
        }
    }

    fn read(&mut self, key: &str, real: &dyn Fn() -> io::Result<Option<Vec<u8>>>) -> Outcome {
        let known = self.stored.get(key).cloned();
        let unscripted = match &known {
            _ if self.is_sandboxed => Ok(known.clone().flatten()),
            Some(value) if self.script.is_some() => Ok(value.clone()),
            _ => real().map_err(|error| error.to_string()),
        };
        if self.current.is_none() {
            return unscripted;
        }
        let (nth, scripted) = self.use_key(key);
        let outcome = scripted.unwrap_or(unscripted);
        if outcome.as_ref().ok() != known.as_ref() || outcome.is_err() {
            self.note(Note::Answer { key: key.into(), nth, outcome: outcome.clone() });
        }
        if let Ok(value) = &outcome {
            self.stored.insert(key.into(), value.clone());
        }
        outcome
    }

    fn change(
        &mut self,
        key: &str,
        value: Option<&[u8]>,
        real: &dyn Fn() -> io::Result<()>,
    ) -> Result<(), String> {
        let is_real = !self.is_sandboxed && self.script.is_none();
        let mut outcome = if is_real { real().map_err(|error| error.to_string()) } else { Ok(()) };
        if self.current.is_some() {
            let (nth, scripted) = self.use_key(key);
            outcome = scripted.map_or(outcome, |scripted| scripted.map(drop));
            if let Err(problem) = &outcome {
                self.note(Note::Answer { key: key.into(), nth, outcome: Err(problem.clone()) });
            }
        }
        // A test that writes between frames is outside the game, like another program.
        if outcome.is_ok() && (self.current.is_some() || self.is_sandboxed) {
            self.stored.insert(key.into(), value.map(<[u8]>::to_vec));
        }
        outcome
    }

    fn has_arrived(&mut self, path: &'static str, real: &mut dyn FnMut() -> bool) -> bool {
        let is_new = !self.arrived.contains(path);
        let is_held_back = is_new
            && self.script.is_some()
            && self.header.waits_for_files
            && self
                .take_from_script(|note| matches!(note, Note::File(own) if own == path))
                .is_none();
        let has_arrived = !is_held_back && real();
        if has_arrived && is_new && self.current.is_some() {
            self.arrived.insert(path);
            self.note(Note::File(path.into()));
        }
        has_arrived
    }

    fn has_time_to_load(&mut self, real: bool) -> bool {
        let is_recorded =
            |note: &Note| matches!(note, Note::ExtraLoads(count) if *count > self.extra_loads);
        let has_time = self.script.as_ref().map_or(real, |script| script.iter().any(is_recorded));
        self.extra_loads += u64::from(has_time);
        has_time
    }
}

pub(crate) struct SharedJournal(pub Mutex<Journal>);

impl SharedJournal {
    pub fn lock(&self) -> MutexGuard<'_, Journal> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Witness for SharedJournal {
    fn read(
        &self,
        key: &str,
        real: &dyn Fn() -> io::Result<Option<Vec<u8>>>,
    ) -> io::Result<Option<Vec<u8>>> {
        self.lock().read(key, real).map_err(io::Error::other)
    }

    fn change(
        &self,
        key: &str,
        value: Option<&[u8]>,
        real: &dyn Fn() -> io::Result<()>,
    ) -> io::Result<()> {
        self.lock().change(key, value, real).map_err(io::Error::other)
    }

    fn has_arrived(&self, path: &'static str, real: &mut dyn FnMut() -> bool) -> bool {
        self.lock().has_arrived(path, real)
    }

    /// A replay on the web has fetched all of its files ahead, and keeps them.
    fn forget_arrivals(&self) -> bool {
        let mut journal = self.lock();
        if journal.header.waits_for_files {
            journal.arrived.clear();
        }
        journal.script.is_none()
    }

    fn has_time_to_load(&self, real: bool) -> bool {
        self.lock().has_time_to_load(real)
    }
}
