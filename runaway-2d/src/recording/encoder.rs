//! Turns frames into bytes. Whole numbers take seven bits a byte, from the lowest, with the top bit set on all
//! but the last.

use runaway::prelude::*;
use runaway::values::to_text;

use super::frame::{FrameRecord, Header, MOST_KNOWN_AXES, Note, flag, tag};
use super::numbers::{STEPS_AN_AXIS, Track, Tracks};
use crate::input::{Button, InputEvent, PadAxis, PadId};

pub(super) struct Encoder {
    pub bytes: Vec<u8>,
    tracks: Tracks,
    /// A button is written by its name once, and then by its place here. So new keys change no old file.
    buttons: Vec<Button>,
    axes: Vec<(PadId, PadAxis, Track)>,
}

impl Encoder {
    pub fn new(header: &Header) -> Encoder {
        let mut encoder = Encoder {
            bytes: Vec::new(),
            tracks: Tracks::new(),
            buttons: Vec::new(),
            axes: Vec::new(),
        };
        encoder.blob(header.title.as_bytes());
        for number in [header.seed, header.waits_for_files.into(), header.checksum_kind] {
            encoder.number(number);
        }
        encoder
    }

    pub fn frame(&mut self, frame: &FrameRecord) {
        let (events, pointer) = match frame.events.split_last() {
            Some((&InputEvent::PointerMoved(point), rest)) => (rest, Some(point)),
            _ => (&frame.events[..], None),
        };
        let count = events.len() + frame.notes.len();
        let has_new_dt = frame.dt.to_bits() != self.tracks.dt.last.to_bits();
        let short_count = count.min(flag::MANY.into()) as u8;
        let mut first = short_count << flag::COUNT_SHIFT;
        for (is_set, bit) in [
            (has_new_dt, flag::NEW_DT),
            (frame.checksum.is_some(), flag::CHECKSUM),
            (pointer.is_some(), flag::POINTER),
        ] {
            first |= if is_set { bit } else { 0 };
        }
        self.bytes.push(first);
        if short_count == flag::MANY {
            self.number(count as u64);
        }
        if has_new_dt {
            let code = self.tracks.dt.encode(frame.dt);
            self.number(code);
        }
        for &event in events {
            self.event(event);
        }
        for note in &frame.notes {
            self.note(note);
        }
        if let Some(point) = pointer {
            self.point(point, |tracks| &mut tracks.pointer);
        }
        self.bytes.extend(frame.checksum.iter().flat_map(|sum| sum.to_le_bytes()));
    }

    fn event(&mut self, event: InputEvent) {
        match event {
            InputEvent::Pressed(button) => self.tag(tag::PRESSED).button(button),
            InputEvent::Released(button) => self.tag(tag::RELEASED).button(button),
            InputEvent::Repeated(key) => self.tag(tag::REPEATED).button(key.into()),
            InputEvent::PointerMoved(point) => {
                self.tag(tag::POINTER_MOVED).point(point, |it| &mut it.pointer)
            }
            InputEvent::Wheel(turn) => self.tag(tag::WHEEL).point(turn, |it| &mut it.wheel),
            InputEvent::Typed(letter) => self.tag(tag::TYPED).number(letter.into()),
            InputEvent::TouchStarted(id, point) => self.tag(tag::TOUCH_STARTED).touch(id, point),
            InputEvent::TouchMoved(id, point) => self.tag(tag::TOUCH_MOVED).touch(id, point),
            InputEvent::TouchEnded(id, point) => self.tag(tag::TOUCH_ENDED).touch(id, point),
            InputEvent::FocusLost => self.bytes.push(tag::FOCUS_LOST),
            InputEvent::PadConnected(pad) => self.bytes.extend([tag::PAD_CONNECTED, pad.0]),
            InputEvent::PadDisconnected(pad) => self.bytes.extend([tag::PAD_DISCONNECTED, pad.0]),
            InputEvent::PadPressed(pad, button) => {
                self.tag(tag::PAD_PRESSED).tag(pad.0).button(button.into())
            }
            InputEvent::PadReleased(pad, button) => {
                self.tag(tag::PAD_RELEASED).tag(pad.0).button(button.into())
            }
            InputEvent::PadMoved(pad, axis, value) => self.axis(pad, axis, value),
        }
    }

    fn note(&mut self, note: &Note) {
        match note {
            Note::Window(size, dpi_scale) => {
                self.tag(tag::WINDOW);
                for number in [size.x, size.y, dpi_scale.to_bits()] {
                    self.number(number.into());
                }
            }
            Note::KeyLabels(labels) => self.tag(tag::KEY_LABELS).blob(labels.to_text().as_bytes()),
            Note::Fullscreen(is_on) => self.bytes.extend([tag::FULLSCREEN, u8::from(*is_on)]),
            Note::ExtraLoads(count) => self.tag(tag::EXTRA_LOADS).number(*count),
            Note::File(path) => self.tag(tag::FILE).blob(path.as_bytes()),
            Note::DrawingLoaded => self.bytes.push(tag::DRAWING_LOADED),
            Note::Answer { key, nth, outcome } => {
                let (tag, bytes) = match outcome {
                    Ok(None) => (tag::STORED_NOTHING, &[][..]),
                    Ok(Some(value)) => (tag::STORED_VALUE, &value[..]),
                    Err(problem) => (tag::STORE_FAILED, problem.as_bytes()),
                };
                self.tag(tag).blob(key.as_bytes());
                self.number(*nth);
                self.blob(bytes);
            }
        }
    }

    fn axis(&mut self, pad: PadId, axis: PadAxis, value: f32) {
        let code = match self.axes.iter().position(|known| (known.0, known.1) == (pad, axis)) {
            Some(place) => self.tag(tag::KNOWN_AXIS + place as u8).axes[place].2.encode(value),
            None => {
                let name = to_text(&axis).expect("an axis is a plain name");
                self.tag(tag::PAD_MOVED).tag(pad.0).blob(name.trim().as_bytes());
                let mut track = Track::new(STEPS_AN_AXIS);
                let code = track.encode(value);
                if self.axes.len() < MOST_KNOWN_AXES {
                    self.axes.push((pad, axis, track));
                }
                code
            }
        };
        self.number(code);
    }

    fn button(&mut self, button: Button) {
        let known = self.buttons.iter().position(|&known| known == button);
        self.number(known.unwrap_or(self.buttons.len()) as u64);
        if known.is_none() {
            self.buttons.push(button);
            self.blob(to_text(&button).expect("a button is a plain name").trim().as_bytes());
        }
    }

    fn touch(&mut self, id: u64, point: Vec2) {
        self.number(id);
        self.point(point, |tracks| tracks.touch(id));
    }

    fn point(&mut self, point: Vec2, choose: impl Fn(&mut Tracks) -> &mut [Track; 2]) {
        for axis in 0..2 {
            let code = choose(&mut self.tracks)[axis].encode(point[axis]);
            self.number(code);
        }
    }

    fn tag(&mut self, tag: u8) -> &mut Encoder {
        self.bytes.push(tag);
        self
    }

    fn blob(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.bytes.extend_from_slice(bytes);
    }

    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}
