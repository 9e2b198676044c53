//! Runs a game, builds it again when its source is saved, and starts it from its own recording.
//!
//! The game does the recording and the catching up, because `RUNAWAY_CONTINUE` names a file.

mod game;
mod options;
mod sources;

use std::ffi::OsString;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{io, thread};

use self::game::Game;
use self::options::{Options, USAGE};
use self::sources::Sources;
use crate::Result;
use crate::cargo::{self, Program};

const KEYS: &str =
    "Enter restarts the game where it is, `n` and Enter starts afresh, and `q` and Enter quits.";

/// How often the sources are looked at.
const PERIOD: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Restart,
    StartAfresh,
    Quit,
}

struct Dev {
    options: Options,
    sources: Sources,
    /// It is `None` until a build has succeeded.
    game: Option<Game>,
    /// Whether the next start drops the recording.
    starts_afresh: bool,
}

pub fn run(arguments: Vec<OsString>) -> Result {
    let options = Options::parse(arguments);
    if options.wants_help {
        println!("{USAGE}\n\n{KEYS}");
        return Ok(());
    }
    let orders = read_orders();
    let starts_afresh = !options.continues;
    let mut dev = Dev { options, sources: Sources::default(), game: None, starts_afresh };
    let mut order = None;
    while order != Some(Order::Quit) {
        dev.starts_afresh |= order == Some(Order::StartAfresh);
        let started = Instant::now();
        if let Some(program) = dev.build()? {
            dev.start(&program, order.is_some(), started.elapsed())?;
        }
        order = dev.wait(&orders)?;
    }
    Ok(())
}

impl Dev {
    /// Builds until no file has been saved meanwhile. It gives `None` if the code has errors.
    fn build(&mut self) -> Result<Option<Program>> {
        let is_first = self.sources.is_empty();
        loop {
            let before = self.sources.look();
            let build = cargo::build(&self.options.for_cargo)?;
            // No edit of the code would mend a wrong option or a wrong folder.
            if self.sources.is_empty() && build.packages.is_empty() {
                return Err("cargo could not build the game; see above".into());
            }
            if self.sources.follow(&build, &before) {
                continue;
            }
            match build.program {
                Ok(program) => return Ok(Some(program)),
                Err(cargo::Failure::Choice(problem)) if is_first => return Err(problem.into()),
                Err(cargo::Failure::Choice(problem)) => say(&problem),
                Err(cargo::Failure::Code) if self.game.as_ref().is_some_and(Game::is_running) => {
                    say("The build failed, so the game runs on as it was.");
                }
                Err(cargo::Failure::Code) => say("The build failed. Save a file to try again."),
            }
            return Ok(None);
        }
    }

    fn start(&mut self, program: &Program, is_ordered: bool, build_time: Duration) -> Result {
        let game = match &mut self.game {
            Some(game) => game,
            None => {
                let game = Game::claim(program)?;
                say(&format!("Recording to {}", game.recording().display()));
                say(KEYS);
                self.game.insert(game)
            }
        };
        if game.is_running_this(program) && !is_ordered && !self.starts_afresh {
            say("The program is unchanged.");
            return Ok(());
        }
        if !program.has_debug_tools {
            say(
                "This build cannot record, so it starts afresh; add `--features runaway/debug-tools`.",
            );
        }
        game.stop()?;
        if std::mem::take(&mut self.starts_afresh) {
            game.forget()?;
        }
        let next = if game.recording().exists() { "Catching up" } else { "Starting" };
        say(&format!("Built in {:.1} s. {next}.", build_time.as_secs_f32()));
        game.start(program, &self.options.for_game)
    }

    /// Waits for an order, or gives `None` once a file has been saved.
    fn wait(&mut self, orders: &Receiver<Order>) -> Result<Option<Order>> {
        loop {
            if let Some(status) = self.game.as_mut().map_or(Ok(None), Game::take_end)? {
                let end =
                    if status.success() { "ended".into() } else { format!("failed ({status})") };
                say(&format!("The game has {end}. Save a file to go on from there. {KEYS}"));
            }
            if let Ok(order) = orders.try_recv() {
                return Ok(Some(order));
            }
            if self.sources.have_changed() {
                return Ok(None);
            }
            thread::sleep(PERIOD);
        }
    }
}

/// Without a terminal no order ever comes, and the watching goes on.
fn read_orders() -> Receiver<Order> {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        for line in io::stdin().lines().map_while(io::Result::ok) {
            match line.trim().to_lowercase().as_str() {
                "" => _ = sender.send(Order::Restart),
                "n" => _ = sender.send(Order::StartAfresh),
                "q" => _ = sender.send(Order::Quit),
                _ => say(KEYS),
            }
        }
    });
    receiver
}

/// The mark tells these lines from Cargo's and the game's.
fn say(message: &str) {
    eprintln!("[dev] {message}");
}
