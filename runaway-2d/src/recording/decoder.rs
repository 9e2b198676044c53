//! Turns bytes back into frames, and refuses what no game could have recorded.

use std::sync::Arc;

use runaway::prelude::*;
use runaway::values::from_text;
use serde::de::DeserializeOwned;

use super::frame::{FrameRecord, Header, MOST_KNOWN_AXES, Note, flag, tag};
use super::numbers::{STEPS_AN_AXIS, Track, Tracks};
use crate::input::{Button, InputEvent, KeyLabels, PadAxis, PadButton, PadId};

/// No window has a longer side.
const LONGEST_SIDE: u64 = 1 << 16;

/// A frame has at most this many events and notes, and a name or a path this many bytes.
pub(super) const MOST_ITEMS: u64 = 1 << 20;
const LONGEST_NAME: usize = 4096;

#[derive(Debug)]
pub(crate) enum Fault {
    Ended,
    Absurd(String),
}

impl Fault {
    pub(super) fn describe(&self, frame: u64) -> String {
        match self {
            Fault::Ended if frame == 0 => "it is cut short before its first frame".into(),
            Fault::Ended => format!("it is damaged: frame {frame} has no end"),
            Fault::Absurd(what) => format!(
                "it is damaged, or from a later version of Runaway: frame {frame} has {what}"
            ),
        }
    }
}

fn absurd<T>(what: impl Into<String>) -> Result<T, Fault> {
    Err(Fault::Absurd(what.into()))
}

pub(crate) struct Decoder {
    bytes: Arc<[u8]>,
    position: usize,
    tracks: Tracks,
    buttons: Vec<Button>,
    axes: Vec<(PadId, PadAxis, Track)>,
}

impl Decoder {
    pub(super) fn new(bytes: Arc<[u8]>) -> Result<(Header, Decoder), Fault> {
        let mut decoder = Decoder {
            bytes,
            position: 0,
            tracks: Tracks::new(),
            buttons: Vec::new(),
            axes: Vec::new(),
        };
        let header = Header {
            title: String::from_utf8_lossy(decoder.blob()?).into(),
            seed: decoder.number()?,
            waits_for_files: decoder.number()? != 0,
            checksum_kind: decoder.number()?,
        };
        Ok((header, decoder))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    pub fn next_frame(&mut self) -> Result<Option<FrameRecord>, Fault> {
        if self.position == self.bytes.len() {
            return Ok(None);
        }
        let first = self.byte()?;
        let count = match first >> flag::COUNT_SHIFT {
            flag::MANY => self.number()?,
            count => count.into(),
        };
        if count > MOST_ITEMS {
            return absurd(format!("{count} events, and the limit is {MOST_ITEMS}"));
        }
        if first & flag::NEW_DT != 0 {
            let code = self.number()?;
            self.tracks.dt.decode(code);
        }
        let mut frame = FrameRecord { dt: self.tracks.dt.last, ..FrameRecord::default() };
        if frame.dt.is_nan() || frame.dt < 0.0 {
            return absurd(format!("a time of {} seconds", frame.dt));
        }
        for _ in 0..count {
            match self.byte()? {
                tag @ tag::WINDOW..tag::KNOWN_AXIS => frame.notes.push(self.note(tag)?),
                tag => frame.events.push(self.event(tag)?),
            }
        }
        if first & flag::POINTER != 0 {
            frame.events.push(self.event(tag::POINTER_MOVED)?);
        }
        if first & flag::CHECKSUM != 0 {
            frame.checksum = Some(u16::from_le_bytes([self.byte()?, self.byte()?]));
        }
        Ok(Some(frame))
    }

    fn event(&mut self, tag: u8) -> Result<InputEvent, Fault> {
        Ok(match tag {
            tag::PRESSED => InputEvent::Pressed(self.button()?),
            tag::RELEASED => InputEvent::Released(self.button()?),
            tag::REPEATED => match self.button()? {
                Button::Key(key) => InputEvent::Repeated(key),
                _ => return absurd("a repeat of something that is no key"),
            },
            tag::POINTER_MOVED => InputEvent::PointerMoved(self.point(|it| &mut it.pointer)?),
            tag::WHEEL => InputEvent::Wheel(self.point(|it| &mut it.wheel)?),
            tag::TYPED => match u32::try_from(self.number()?).ok().and_then(char::from_u32) {
                Some(letter) => InputEvent::Typed(letter),
                None => return absurd("a letter that does not exist"),
            },
            tag::TOUCH_STARTED => self.touch(InputEvent::TouchStarted)?,
            tag::TOUCH_MOVED => self.touch(InputEvent::TouchMoved)?,
            tag::TOUCH_ENDED => self.touch(InputEvent::TouchEnded)?,
            tag::FOCUS_LOST => InputEvent::FocusLost,
            tag::PAD_CONNECTED => InputEvent::PadConnected(PadId(self.byte()?)),
            tag::PAD_DISCONNECTED => InputEvent::PadDisconnected(PadId(self.byte()?)),
            tag::PAD_PRESSED => InputEvent::PadPressed(PadId(self.byte()?), self.pad_button()?),
            tag::PAD_RELEASED => InputEvent::PadReleased(PadId(self.byte()?), self.pad_button()?),
            tag::PAD_MOVED => {
                let (pad, axis, mut track) =
                    (PadId(self.byte()?), self.named()?, Track::new(STEPS_AN_AXIS));
                let value = track.decode(self.number()?);
                if self.axes.len() < MOST_KNOWN_AXES {
                    self.axes.push((pad, axis, track));
                }
                InputEvent::PadMoved(pad, axis, value)
            }
            tag::KNOWN_AXIS.. => {
                let code = self.number()?;
                match self.axes.get_mut(usize::from(tag - tag::KNOWN_AXIS)) {
                    Some((pad, axis, track)) => {
                        InputEvent::PadMoved(*pad, *axis, track.decode(code))
                    }
                    None => return absurd("an axis that has not been named"),
                }
            }
            _ => return absurd(format!("an event of the unknown kind {tag}")),
        })
    }

    fn note(&mut self, tag: u8) -> Result<Note, Fault> {
        Ok(match tag {
            tag::WINDOW => {
                let (width, height) = (self.number()?, self.number()?);
                let dpi_scale = f32::from_bits(self.number()? as u32);
                if width.max(height) > LONGEST_SIDE || !(1e-3..=1e3).contains(&dpi_scale) {
                    return absurd(format!(
                        "a window of {width}×{height} with a DPI factor of {dpi_scale}"
                    ));
                }
                Note::Window(uvec2(width as u32, height as u32), dpi_scale)
            }
            tag::KEY_LABELS => match KeyLabels::from_text(&self.name()?) {
                Some(labels) => Note::KeyLabels(labels),
                None => return absurd("a keyboard with the wrong number of labels"),
            },
            tag::FULLSCREEN => Note::Fullscreen(self.byte()? != 0),
            tag::EXTRA_LOADS => Note::ExtraLoads(self.number()?),
            tag::FILE => Note::File(self.name()?),
            tag::DRAWING_LOADED => Note::DrawingLoaded,
            tag::STORED_NOTHING | tag::STORED_VALUE | tag::STORE_FAILED => {
                let (key, nth, bytes) = (self.name()?, self.number()?, self.blob()?);
                let outcome = match tag {
                    tag::STORED_NOTHING => Ok(None),
                    tag::STORED_VALUE => Ok(Some(bytes.to_vec())),
                    _ => Err(String::from_utf8_lossy(bytes).into()),
                };
                Note::Answer { key, nth, outcome }
            }
            _ => return absurd(format!("a note of the unknown kind {tag}")),
        })
    }

    fn button(&mut self) -> Result<Button, Fault> {
        let place = self.number()?;
        if place == self.buttons.len() as u64 {
            let button = self.named()?;
            self.buttons.push(button);
        }
        let known = usize::try_from(place).ok().and_then(|place| self.buttons.get(place));
        known.copied().map_or_else(|| absurd("a button that has not been named"), Ok)
    }

    fn pad_button(&mut self) -> Result<PadButton, Fault> {
        match self.button()? {
            Button::Pad(button) => Ok(button),
            _ => absurd("a pad's press of something that is not on a pad"),
        }
    }

    fn named<T: DeserializeOwned>(&mut self) -> Result<T, Fault> {
        let name = self.name()?;
        from_text(&name).or_else(|_| absurd(format!("the unknown button or axis {name:?}")))
    }

    fn name(&mut self) -> Result<String, Fault> {
        match str::from_utf8(self.blob()?) {
            Ok(name) if name.len() <= LONGEST_NAME => Ok(name.into()),
            _ => absurd(format!("a name that is no text of up to {LONGEST_NAME} bytes")),
        }
    }

    fn touch(&mut self, event: fn(u64, Vec2) -> InputEvent) -> Result<InputEvent, Fault> {
        let id = self.number()?;
        Ok(event(id, self.point(|tracks| tracks.touch(id))?))
    }

    fn point(&mut self, choose: impl Fn(&mut Tracks) -> &mut [Track; 2]) -> Result<Vec2, Fault> {
        let (x, y) = (self.number()?, self.number()?);
        let tracks = choose(&mut self.tracks);
        Ok(vec2(tracks[0].decode(x), tracks[1].decode(y)))
    }

    fn blob(&mut self) -> Result<&[u8], Fault> {
        let length = usize::try_from(self.number()?).unwrap_or(usize::MAX);
        let blob = self.bytes[self.position..].get(..length).ok_or(Fault::Ended)?;
        self.position += length;
        Ok(blob)
    }

    fn number(&mut self) -> Result<u64, Fault> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        absurd("a number with no end")
    }

    fn byte(&mut self) -> Result<u8, Fault> {
        let &byte = self.bytes.get(self.position).ok_or(Fault::Ended)?;
        self.position += 1;
        Ok(byte)
    }
}
