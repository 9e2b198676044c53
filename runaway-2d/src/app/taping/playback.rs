//! Reads a recording frame by frame, says when each is due, and checks the world against it.

use std::collections::VecDeque;

use runaway::Reporter;

use super::Fit;
use crate::app::engine::Engine;
use crate::assets::Assets;
use crate::base::Symbol;
use crate::input::{Input, KeyLabels};
use crate::recording::{Decoder, Divergence, FrameRecord, Header, Note, Recording};
use crate::screen::Screen;

/// After a stall, a replay that is being watched makes up for at most this many seconds.
const MOST_BANKED: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// All frames run at once, and a difference is an error.
    Test,
    /// Frames take their recorded time.
    Watching,
    /// All frames run at once, unseen and unheard, and the real store is used afterwards.
    CatchingUp,
}

pub(super) struct Playback {
    pub pace: Pace,
    pub header: Header,
    decoder: Decoder,
    /// The next two frames.
    ahead: VecDeque<FrameRecord>,
    /// How many frames have been taken.
    taken: u64,
    /// The time of those frames.
    seconds: f64,
    banked: f32,
    window: Option<Fit>,
    key_labels: KeyLabels,
    is_fullscreen: Option<bool>,
    last_agreed: Option<u64>,
    is_checking: bool,
    /// The files that have yet to be fetched.
    files: Vec<&'static str>,
}

impl Playback {
    pub fn new(recording: &Recording, pace: Pace) -> runaway::Result<Playback> {
        let header = recording.header.clone();
        if !header.can_be_checked() {
            Reporter::default().warning("this recording's checksums are from another release of Runaway, so it plays unchecked");
        }
        let mut playback = Playback {
            pace,
            is_checking: header.can_be_checked(),
            header,
            decoder: recording.decoder(),
            ahead: VecDeque::new(),
            taken: 0,
            seconds: 0.0,
            banked: 0.0,
            window: None,
            key_labels: KeyLabels::default(),
            is_fullscreen: None,
            last_agreed: None,
            files: if cfg!(target_family = "wasm") { files_of(recording)? } else { Vec::new() },
        };
        playback.read_ahead();
        playback.read_ahead();
        Ok(playback)
    }

    fn read_ahead(&mut self) {
        self.ahead.extend(self.decoder.next_frame().expect("it has been read once"));
    }

    pub fn has_its_files(&mut self, assets: &mut Assets) -> bool {
        self.files.retain(|path| !assets.prefetch(path));
        self.files.is_empty()
    }

    pub fn pass(&mut self, dt: f32) {
        self.banked += dt.min(MOST_BANKED);
    }

    /// The seconds that the next frames take. A long stall of the recorded game is cut short.
    fn time_of(&self, count: usize) -> f32 {
        self.ahead.iter().take(count).map(|frame| frame.dt.min(MOST_BANKED)).sum()
    }

    fn are_due(&self, count: usize) -> bool {
        self.ahead.len() >= count
            && (self.pace != Pace::Watching || self.time_of(count) <= self.banked)
    }

    pub fn is_due(&self) -> bool {
        self.are_due(1)
    }

    pub fn is_last_due(&self) -> bool {
        !self.are_due(2)
    }

    pub fn is_over(&self) -> bool {
        self.ahead.is_empty()
    }

    pub fn take_frame(&mut self) -> FrameRecord {
        self.banked -= self.time_of(1);
        let frame = self.ahead.pop_front().unwrap_or_default();
        self.read_ahead();
        self.taken += 1;
        self.seconds += f64::from(frame.dt);
        for note in &frame.notes {
            match *note {
                Note::Window(size, dpi_scale) => self.window = Some((size, dpi_scale)),
                Note::KeyLabels(labels) => self.key_labels = labels,
                Note::Fullscreen(is_on) => self.is_fullscreen = Some(is_on),
                _ => {}
            }
        }
        frame
    }

    pub fn fit_screen(&self, engine: &mut Engine) {
        if let Some((size, dpi_scale)) = self.window {
            engine.world_mut().resource_mut::<Screen>().fit(size, dpi_scale);
        }
    }

    /// Drops what the last frame has asked of the computer, where doing it again would do harm.
    pub fn drop_requests(&self, engine: &mut Engine) {
        let requests = &mut engine.world_mut().resource_mut::<Screen>().requests;
        requests.copied = None;
        match self.pace {
            // Each would get a picture of the last frame.
            Pace::CatchingUp => requests.screenshots.clear(),
            // The recording has the sizes that the window really had.
            Pace::Test | Pace::Watching => requests.size = None,
        }
    }

    /// Gives the frame that was last taken the recorded keyboard, and the full screen as it was.
    pub fn restore_devices(&self, engine: &mut Engine) {
        let world = engine.world_mut();
        world.resource_mut::<Input>().set_key_labels(self.key_labels);
        if let Some(is_on) = self.is_fullscreen {
            world.resource_mut::<Screen>().note_fullscreen(is_on);
        }
    }

    /// Checks the frame that was last taken. Only the first difference is given.
    pub fn compare(&mut self, recorded: Option<u16>, found: Option<u16>) -> Option<Divergence> {
        let frame = self.taken - 1;
        if !self.is_checking || recorded.is_none() {
            return None;
        }
        if recorded == found {
            self.last_agreed = Some(frame);
            return None;
        }
        self.is_checking = false;
        Some(Divergence { frame, last_agreed: self.last_agreed })
    }

    pub fn report_new_course(&self, Divergence { frame, last_agreed }: Divergence) {
        let place = match last_agreed {
            None if frame == 0 => "as its first scene is filled".into(),
            None => format!("{:.1} s into the game", self.seconds),
            Some(agreed) => {
                format!("{:.1} s into the game; it was the same at frame {agreed}", self.seconds)
            }
        };
        Reporter::default().warning(format_args!(
            "the edited game takes another course at frame {frame}, {place}"
        ));
    }

    pub fn report_early_end(&self) {
        Reporter::default().warning(format_args!(
            "the game has ended at frame {}, while it was catching up; change the code, or start afresh",
            self.taken - 1
        ));
    }

    /// It is a warning so that it is seen with no logger.
    pub fn report_end(&self) {
        let (frames, verdict) =
            (self.taken - 1, if self.is_checking { ", all as recorded" } else { "" });
        if self.pace == Pace::Watching {
            Reporter::default().warning(format_args!(
                "the replay has ended after {frames} frames{verdict}; you have control, and nothing is stored"
            ));
        }
    }
}

fn files_of(recording: &Recording) -> runaway::Result<Vec<&'static str>> {
    let (mut decoder, mut files) = (recording.decoder(), Vec::new());
    while let Ok(Some(frame)) = decoder.next_frame() {
        for note in frame.notes {
            if let Note::File(path) = note {
                files.push(Symbol::try_new(&path)?.text());
            }
        }
    }
    Ok(files)
}
