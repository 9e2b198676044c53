//! What a game, or whoever starts it, has asked to have recorded or replayed.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use runaway::prelude::*;

use super::Deck;
use super::playback::{Pace, Playback};
use crate::app::session::Tape;
use crate::app::{Game, Headless};
use crate::host::outside;
use crate::plugin::Setup;
use crate::recording::{Recorder, Recording};
use crate::scene::SceneResult;

/// The seconds between two writes to the file of `RUNAWAY_RECORD`, which are all that a killed game loses.
const WRITING_PERIOD: f32 = 0.5;

/// The game's random seed. A replay sets it before the first scene asks for it.
#[derive(Clone, Default)]
pub(super) struct Seed(Arc<Mutex<Option<u64>>>);

impl Seed {
    pub fn get(&self) -> u64 {
        *self
            .0
            .lock()
            .expect("nothing panics under this lock")
            .get_or_insert_with(outside::random_seed)
    }

    pub fn set(&self, seed: u64) {
        *self.0.lock().expect("nothing panics under this lock") = Some(seed);
    }
}

pub(super) enum Source {
    Given(Recording),
    File(PathBuf, Pace),
}

type MakeTape = fn(Taping, &mut Setup) -> Box<dyn Tape>;

#[derive(Default)]
pub(in crate::app) struct Taping {
    pub(super) title: String,
    pub(super) seed: Seed,
    pub(super) source: Option<Source>,
    /// The file to write as the game runs, and the seconds between two writes.
    live_file: Option<(PathBuf, f32)>,
    /// Whether the next run goes on from the end of that file.
    pub(super) continues: bool,
    panic_file: Option<PathBuf>,
    /// It is set by each call that needs a tape, and so a game that makes none of them links none.
    make_tape: Option<MakeTape>,
}

impl Taping {
    pub fn into_tape(self, title: &str, setup: &mut Setup) -> Option<Box<dyn Tape>> {
        Some(self.make_tape?(Taping { title: title.into(), ..self }, setup))
    }

    pub fn follow_variables(&mut self) {
        if let Some(path) = outside::variable("RUNAWAY_RECORD") {
            self.live_file = Some((path, WRITING_PERIOD));
        }
        if let Some(path) = outside::variable("RUNAWAY_REPLAY") {
            self.source = Some(Source::File(path, Pace::Watching));
        } else if let Some(path) = outside::variable("RUNAWAY_CONTINUE") {
            self.source = path.exists().then(|| Source::File(path.clone(), Pace::CatchingUp));
            self.live_file = Some((path, 0.0));
            self.continues = true;
        }
        if self.live_file.is_some() || self.source.is_some() {
            self.make_tape = Some(Deck::boxed);
        }
    }

    pub(super) fn live_file(&self) -> Option<(PathBuf, f32)> {
        self.live_file.clone()
    }

    /// A replay that panics must not put its part of a recording in place of the whole.
    pub(super) fn files_for_panic(&self, is_live: bool) -> Vec<PathBuf> {
        let files = self.panic_file.iter().chain(self.live_file.iter().map(|(path, _)| path));
        files.filter(|_| is_live).cloned().collect()
    }

    /// It gives `None` while the file is on its way.
    pub(super) fn take_playback(&mut self) -> runaway::Result<Option<Playback>> {
        let (recording, pace) = match &self.source {
            Some(Source::Given(recording)) => (Some(recording.clone()), Pace::Test),
            Some(Source::File(path, pace)) => (Recording::fetch(path)?, *pace),
            None => return Ok(None),
        };
        let Some(recording) = recording else { return Ok(None) };
        self.source = None;
        if recording.title() != self.title && pace != Pace::CatchingUp {
            let (theirs, ours) = (recording.title(), &self.title);
            return Err(format!(
                "this recording is of another game: its title is {theirs:?}, and not {ours:?}"
            )
            .into());
        }
        Playback::new(&recording, pace).map(Some)
    }
}

impl Game {
    /// Records all that comes into the game from outside, in memory. A headless game gives it out through
    /// [`Headless::recording`], and any game through the resource [`Recorder`].
    ///
    /// A recording holds whatever the player types, so ask before you send one anywhere.
    pub fn record(mut self) -> Game {
        self.taping.make_tape = Some(Deck::boxed);
        self
    }

    /// Like [`record`](Game::record), and a panic saves the recording to this file, with the frame that
    /// panicked. On the web, the page then shows a link from which the player saves it.
    #[doc(alias = "crash_report")]
    pub fn record_panics(mut self, path: impl Into<PathBuf>) -> Game {
        self.taping.panic_file = Some(path.into());
        self.record()
    }

    /// Gives each scene a resource [`Random`] that differs from run to run. A replay gets the numbers that
    /// the recorded game did.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let roll = || -> runaway::Result<u64> {
    ///     let mut game = Game::new("Dice", 800, 600).random_seed().headless(|_| {})?;
    ///     Ok(game.world_mut().resource_mut::<Random>().u64())
    /// };
    /// assert_ne!(roll()?, roll()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "randomize", alias = "entropy")]
    pub fn random_seed(self) -> Game {
        let (seed, source) = (self.taping.seed.clone(), OnceLock::new());
        self.with(move |setup: &mut Setup| {
            setup.each_scene(move |world| {
                let source = source.get_or_init(|| Mutex::new(Random::new(seed.get())));
                world
                    .insert_resource(source.lock().expect("nothing panics under this lock").fork());
            });
        })
    }

    /// Plays a recording with no window, and gives the game after its last frame. The game's real
    /// [`Storage`](crate::Storage) is neither read nor written, then or later.
    ///
    /// # Errors
    /// A [`Divergence`](crate::replay::Divergence) names the first frame at which the world differs from
    /// the recorded one. It also fails if the recording has another title, and wherever
    /// [`Headless::step`] does.
    pub fn replay<R: SceneResult>(
        mut self,
        recording: &Recording,
        scene: impl FnOnce(&mut World) -> R,
    ) -> runaway::Result<Headless> {
        self.taping.source = Some(Source::Given(recording.clone()));
        self.record().headless(scene)
    }
}

impl Headless {
    /// The frames so far, of a game that is being [recorded](Game::record) or was replayed.
    ///
    /// # Panics
    /// If it is neither.
    #[track_caller]
    pub fn recording(&self) -> Recording {
        let recorder = self.world().get_resource::<Recorder>();
        recorder
            .expect("this game is not being recorded; call `.record()` on its `Game`")
            .recording()
    }
}
