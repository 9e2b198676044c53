//! Records a game's frames as they run, and runs the frames of a recording.
//!
//! A replayed frame is recorded like any other, so a game can go on from the end of a replay.

mod options;
mod output;
mod playback;

use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(super) use options::Taping;
use runaway::Reporter;
use runaway::prelude::*;

use self::output::{LiveFile, PanicGuard};
use self::playback::{Pace, Playback};
use super::engine::Engine;
use super::session::{Fill, Tape};
use crate::assets::Assets;
use crate::features::sound::Sounds;
use crate::host::{Witnessing, now};
use crate::input::{Input, InputEvent, KeyLabels};
use crate::plugin::Setup;
use crate::recording::{FrameRecord, Header, Journal, Note, Recorder, Rounding, SharedJournal};
use crate::scene::Scenes;
use crate::screen::Screen;
use crate::storage::Storage;

/// In a window, checksums lie at least this far apart, and this many times as far as one takes.
const CHECKSUM_PERIOD: Duration = Duration::from_millis(50);
const CHECKSUM_RARITY: u32 = 100;

type Fit = (UVec2, f32);

struct Deck {
    options: Taping,
    journal: Arc<SharedJournal>,
    playback: Option<Playback>,
    file: Option<LiveFile>,
    rounding: Rounding,
    /// The window of the last frame that was written down.
    window: Option<Fit>,
    key_labels: KeyLabels,
    is_fullscreen: bool,
    next_checksum: Duration,
    /// The events with which the player's next frame starts, after a replay.
    handover: Vec<InputEvent>,
    /// In a window, the stores that a game makes for itself are also watched as its scenes end.
    witnessing: Option<Witnessing>,
    /// The error with which a game in a window ends, if its replay took another course.
    failure: Option<String>,
}

impl Deck {
    fn boxed(options: Taping, setup: &mut Setup) -> Box<dyn Tape> {
        let journal = Journal::new(Header::new(&options.title, options.seed.get()), false);
        let journal = Arc::new(SharedJournal(Mutex::new(journal)));
        setup.share(Recorder(journal.clone()));
        Box::new(Deck {
            journal,
            options,
            playback: None,
            file: None,
            rounding: Rounding::default(),
            window: None,
            key_labels: KeyLabels::default(),
            is_fullscreen: false,
            next_checksum: Duration::ZERO,
            handover: Vec::new(),
            witnessing: None,
            failure: None,
        })
    }

    /// Runs a frame through `work`, and writes it down. `script` has the notes of a replayed one.
    fn record(
        &mut self,
        engine: &mut Engine,
        mut frame: FrameRecord,
        script: Option<Vec<Note>>,
        work: impl FnOnce(&mut Engine, &SharedJournal) -> runaway::Result,
    ) -> (runaway::Result, Option<u16>) {
        let fit = fit_of(engine);
        if self.window.replace(fit) != Some(fit) {
            frame.notes.push(Note::Window(fit.0, fit.1));
        }
        let labels = engine.world().resource::<Input>().key_labels();
        if std::mem::replace(&mut self.key_labels, labels) != labels {
            frame.notes.push(Note::KeyLabels(labels));
        }
        let is_fullscreen = engine.world().resource::<Screen>().is_fullscreen();
        if std::mem::replace(&mut self.is_fullscreen, is_fullscreen) != is_fullscreen {
            frame.notes.push(Note::Fullscreen(is_fullscreen));
        }
        let is_live = script.is_none();
        let has_checksum = frame.checksum.is_some();
        self.journal.lock().start_frame(frame, script);
        let guard = PanicGuard::new(&self.journal, self.options.files_for_panic(is_live));
        let outcome = {
            let _witnessing = Witnessing::start(self.journal.clone());
            work(engine, &self.journal)
        };
        drop(guard);

        let is_due = if is_live {
            !engine.has_window() || now() >= self.next_checksum
        } else {
            has_checksum
        };
        let checksum = is_due.then(|| self.checksum(engine));
        self.journal.lock().finish_frame(checksum);
        (outcome, checksum)
    }

    fn checksum(&mut self, engine: &Engine) -> u16 {
        let started = engine.has_window().then(now);
        let world = engine.world();
        let scenes = world.resource::<Scenes>().depth() + usize::from(engine.is_running());
        let checksum = world.checksum().wrapping_add(scenes as u64) as u16;
        if let Some(started) = started {
            self.next_checksum = started + CHECKSUM_PERIOD.max((now() - started) * CHECKSUM_RARITY);
        }
        checksum
    }

    fn run_players_frame(
        &mut self,
        engine: &mut Engine,
        events: &[InputEvent],
        dt: f32,
    ) -> runaway::Result {
        let mut frame = FrameRecord {
            dt,
            events: self.handover.drain(..).chain(events.iter().copied()).collect(),
            ..FrameRecord::default()
        };
        if engine.has_window() {
            frame.dt = self.rounding.time(dt);
            frame.events = Rounding::events(frame.events);
        }
        let (events, dt) = (frame.events.clone(), frame.dt);
        let (outcome, _) = self
            .record(engine, frame, None, |engine, journal| run(engine, &events, dt, true, journal));
        // A game that went on from this frame would only end again.
        if self.options.continues && outcome.is_ok() && !engine.is_running() {
            self.file = None;
        }
        if let Some(file) = &mut self.file {
            file.pass(dt, &self.journal.lock());
        }
        outcome
    }

    /// Runs the recording's next frame, in the recorded window. `fill` is for frame 0.
    fn replay_frame(
        &mut self,
        engine: &mut Engine,
        fill: Option<Fill>,
        is_shown: bool,
    ) -> runaway::Result {
        let Some(playback) = &mut self.playback else { return Ok(()) };
        let mut frame = playback.take_frame();
        playback.fit_screen(engine);
        playback.restore_devices(engine);
        let script = std::mem::take(&mut frame.notes);
        let is_drawn = is_shown || script.contains(&Note::DrawingLoaded);
        let (events, dt, recorded) = (frame.events.clone(), frame.dt, frame.checksum);
        let (outcome, checksum) =
            self.record(engine, frame, Some(script), |engine, journal| match fill {
                Some(fill) => engine.start(fill),
                None => run(engine, &events, dt, is_drawn, journal),
            });
        let playback = self.playback.as_mut().expect("it was there above");
        playback.drop_requests(engine);
        if let Some(divergence) = playback.compare(recorded, checksum) {
            match playback.pace {
                Pace::Test => return outcome.and(Err(divergence.into())),
                Pace::Watching => {
                    Reporter::default().error(divergence);
                    self.failure = Some(divergence.to_string());
                }
                Pace::CatchingUp => playback.report_new_course(divergence),
            }
        }
        outcome
    }

    /// Runs the frames that are due within `dt`, and draws the last. Then the real window is put back.
    fn replay(&mut self, engine: &mut Engine, dt: f32) -> runaway::Result {
        let window = fit_of(engine);
        let mut is_drawn = false;
        let mut outcome = Ok(());
        self.playback.as_mut().expect("it is replaying").pass(dt);
        while let Some(playback) =
            self.playback.as_mut().filter(|it| it.is_due() && outcome.is_ok())
        {
            is_drawn = playback.is_last_due() || playback.pace == Pace::Test;
            outcome = self.replay_frame(engine, None, is_drawn);
            if !engine.is_running() && engine.has_window() {
                break;
            }
        }
        let playback = self.playback.as_mut().expect("it is replaying");
        if !engine.is_running() && playback.pace == Pace::CatchingUp {
            // Its file stays as it is, for the next edit.
            playback.report_early_end();
            return outcome;
        }
        if !is_drawn {
            playback.fit_screen(engine);
            engine.draw(0.0);
        }
        if engine.has_window() {
            let (builder, world) = engine.builder();
            let screen = world.resource_mut::<Screen>();
            builder.refit(screen.window_size(), window.0);
            screen.fit(window.0, window.1);
        }
        if playback.is_over() {
            self.end_playback(engine)?;
        }
        outcome
    }

    fn end_playback(&mut self, engine: &mut Engine) -> runaway::Result {
        if let Some(playback) = self.playback.take() {
            // It lets go of what the recording held.
            self.handover.extend((playback.pace != Pace::Test).then_some(InputEvent::FocusLost));
            if playback.pace == Pace::CatchingUp {
                engine.world_mut().resource_mut::<Sounds>().set_suppressed(false);
            }
            playback.report_end();
        }
        if let Some((path, period)) = self.options.live_file() {
            self.file = Some(LiveFile::create(path, period, &self.journal.lock())?);
        }
        Ok(())
    }
}

impl Tape for Deck {
    fn is_ready(&mut self, engine: &mut Engine) -> runaway::Result<bool> {
        if self.options.source.is_some() {
            let Some(playback) = self.options.take_playback()? else { return Ok(false) };
            self.options.seed.set(playback.header.seed);
            let mut header = Header::new(&self.options.title, playback.header.seed);
            header.waits_for_files = playback.header.waits_for_files;
            *self.journal.lock() = Journal::new(header, playback.pace != Pace::CatchingUp);
            self.playback = Some(playback);
        }
        let assets = engine.world_mut().resource_mut::<Assets>();
        Ok(self.playback.as_mut().is_none_or(|playback| playback.has_its_files(assets)))
    }

    fn start(&mut self, engine: &mut Engine, fill: Fill) -> runaway::Result {
        self.witnessing = engine.has_window().then(|| Witnessing::start(self.journal.clone()));
        let world = engine.world_mut();
        world.resource_mut::<Storage>().set_witness(self.journal.clone());
        world.resource_mut::<Assets>().set_witness(self.journal.clone());
        let Some(playback) = &self.playback else {
            self.record(engine, FrameRecord::default(), None, |engine, _| engine.start(fill)).0?;
            return self.end_playback(engine);
        };
        let pace = playback.pace;
        world.resource_mut::<Sounds>().set_suppressed(pace == Pace::CatchingUp);
        self.replay_frame(engine, Some(fill), false)?;
        // Catching up ends before the first frame starts, so that no frame's time includes it.
        if pace == Pace::Watching { Ok(()) } else { self.replay(engine, 0.0) }
    }

    fn step(&mut self, engine: &mut Engine, events: &[InputEvent], dt: f32) -> runaway::Result {
        if self.playback.is_some() {
            // A pad says only once that it is there.
            self.handover.extend(events.iter().filter(|event| {
                matches!(event, InputEvent::PadConnected(_) | InputEvent::PadDisconnected(_))
            }));
            self.replay(engine, dt)
        } else {
            self.run_players_frame(engine, events, dt)
        }
    }

    fn interrupt(&mut self, reason: &str) {
        self.journal.lock().close(reason);
        self.handover.extend(self.playback.take().map(|_| InputEvent::FocusLost));
    }

    fn finish(&mut self) -> runaway::Result {
        if let Some(file) = self.file.take() {
            file.finish(&self.journal.lock())?;
        }
        self.failure.take().map_or(Ok(()), |failure| Err(failure.into()))
    }
}

fn fit_of(engine: &Engine) -> Fit {
    let screen = engine.world().resource::<Screen>();
    (screen.window_size(), screen.dpi_scale())
}

fn run(
    engine: &mut Engine,
    events: &[InputEvent],
    dt: f32,
    is_drawn: bool,
    journal: &SharedJournal,
) -> runaway::Result {
    let outcome = engine.update(events, dt);
    let activity = |engine: &Engine| engine.world().resource::<Assets>().activity();
    let before = activity(engine);
    if is_drawn {
        engine.draw(dt);
    } else {
        engine.skip_drawing(dt);
    }
    if activity(engine) != before {
        journal.lock().note(Note::DrawingLoaded);
    }
    outcome
}
