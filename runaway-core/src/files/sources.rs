//! Where levels come from: files, a generator, or one after the other.

use std::path::PathBuf;
use std::sync::Arc;

use super::import::Importer;
use super::watch::{Origin, WatchedFile, WatchedText};
use crate::random::Random;
use crate::result::Result;
use crate::world::World;

type Build<'a, T = ()> = Box<dyn FnOnce(&mut World) -> Result<T> + 'a>;

pub(super) enum Recipe<'a> {
    Watched(Origin),
    Text(PathBuf, String),
    Fetched(PathBuf, Build<'a, String>),
    Built(Build<'a>),
}

/// One level that has yet to be loaded. Making one does no work.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::Level;
///
/// let mut world = World::new();
/// world.change_level(Level::text("cave", "(entities: [(Position: (1, 0, 0))])"))?;
/// assert_eq!(world.view::<&InLevel>().count(), 1);
/// # Ok::<(), LoadError>(())
/// ```
pub struct Level<'a>(pub(super) Recipe<'a>);

impl<'a> Level<'a> {
    /// The level in a file.
    pub fn file(path: impl Into<PathBuf>) -> Level<'a> {
        Level::watched(WatchedFile(path.into()))
    }

    /// The level in a text that is loaded again when it is edited, as a file is.
    pub fn watched(source: impl WatchedText) -> Level<'a> {
        Level(Recipe::Watched(Origin::Text(Arc::new(source))))
    }

    /// A level of another format than RON.
    pub fn imported(importer: impl Importer) -> Level<'a> {
        Level(Recipe::Watched(Origin::imported(importer)))
    }

    /// The level in a text. Its errors name it as `name`.
    pub fn text(name: impl Into<PathBuf>, text: impl Into<String>) -> Level<'a> {
        Level(Recipe::Text(name.into(), text.into()))
    }

    /// Like [`text`](Level::text), for a text that `fetch` finds in the world when the level loads.
    pub fn fetched(
        name: impl Into<PathBuf>,
        fetch: impl FnOnce(&mut World) -> Result<String> + 'a,
    ) -> Level<'a> {
        Level(Recipe::Fetched(name.into(), Box::new(fetch)))
    }

    /// The level that `build` spawns. It runs before the current level is despawned. If it fails,
    /// what it has spawned is despawned, and the current level stays.
    pub fn generated(build: impl FnOnce(&mut World) -> Result + 'a) -> Level<'a> {
        Level(Recipe::Built(Box::new(build)))
    }
}

/// Gives a game's levels. `Outcome` is the game's own type for how a level went.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::Level;
///
/// /// A win leads to the boss, and a loss ends the game.
/// struct Branch;
///
/// impl LevelSource<bool> for Branch {
///     fn level<'a>(&'a mut self, number: usize, won: Option<&'a bool>) -> Option<Level<'a>> {
///         match (number, won) {
///             (0, _) => Some(Level::file("assets/levels/start.ron")),
///             (1, Some(true)) => Some(Level::file("assets/levels/boss.ron")),
///             _ => None,
///         }
///     }
/// }
/// ```
pub trait LevelSource<Outcome>: Send + 'static {
    /// Level `number`, from 0, given how the one before went; or `None` if there are no more.
    ///
    /// It may be asked for any number, and more than once: after a failed load, or a saved game.
    fn level<'a>(&'a mut self, number: usize, previous: Option<&'a Outcome>) -> Option<Level<'a>>;
}

/// A fixed list of level files.
///
/// ```no_run
/// # use runaway::prelude::*;
/// let mut world = World::new();
/// world.start_levels::<()>(LevelFiles::new(["levels/1.ron", "levels/2.ron"]))?;
/// world.next_level(&())?;
/// # Ok::<(), LoadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LevelFiles(Vec<PathBuf>);

impl LevelFiles {
    /// These files, in this order.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> LevelFiles {
        LevelFiles(paths.into_iter().map(Into::into).collect())
    }

    /// These levels, and then those of `next`.
    pub fn then<Next>(self, next: Next) -> LevelChain<LevelFiles, Next> {
        LevelChain::new(self, next)
    }
}

impl<Outcome> LevelSource<Outcome> for LevelFiles {
    fn level<'a>(&'a mut self, number: usize, _: Option<&'a Outcome>) -> Option<Level<'a>> {
        self.0.get(number).map(Level::file)
    }
}

type Generate<Outcome> =
    Box<dyn FnMut(&mut World, &mut Random, usize, Option<&Outcome>) -> Result + Send>;

/// An endless series of procedural levels, each spawned by a closure.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct Rock { x: f32 }
/// let caves = LevelGenerator::<()>::new(7, |world, random, number, _| {
///     for _ in 0..=number {
///         world.spawn(Rock { x: random.range(0.0..800.0) });
///     }
///     Ok(())
/// });
/// let mut world = World::new();
/// world.start_levels(caves)?;
/// world.next_level(&())?;
/// assert_eq!(world.view::<&Rock>().count(), 2);
/// # Ok::<(), LoadError>(())
/// ```
pub struct LevelGenerator<Outcome> {
    seed: u64,
    generate: Generate<Outcome>,
}

impl<Outcome> LevelGenerator<Outcome> {
    /// `generate` gets the world, a source of random numbers, the level's number (from 0), and the
    /// outcome of the level before. The random numbers depend only on the seed and the level's
    /// number.
    pub fn new(
        seed: u64,
        generate: impl FnMut(&mut World, &mut Random, usize, Option<&Outcome>) -> Result
        + Send
        + 'static,
    ) -> LevelGenerator<Outcome> {
        LevelGenerator { seed, generate: Box::new(generate) }
    }
}

impl<Outcome: 'static> LevelSource<Outcome> for LevelGenerator<Outcome> {
    fn level<'a>(&'a mut self, number: usize, previous: Option<&'a Outcome>) -> Option<Level<'a>> {
        // With a plain `seed + number`, level 1 of one seed would be level 0 of the next seed.
        let scrambled_seed = Random::new(self.seed).u64();
        let mut random = Random::new(scrambled_seed.wrapping_add(number as u64)).fork();
        Some(Level::generated(move |world| (self.generate)(world, &mut random, number, previous)))
    }
}

/// The levels of one source, and then those of another, which counts its own from 0.
pub struct LevelChain<First, Next> {
    first: First,
    next: Next,
    /// How many levels the first has, once it has run out.
    first_len: Option<usize>,
}

impl<First, Next> LevelChain<First, Next> {
    /// The levels of `first`, and then those of `next`.
    pub fn new(first: First, next: Next) -> LevelChain<First, Next> {
        LevelChain { first, next, first_len: None }
    }

    /// These levels, and then those of `next`.
    pub fn then<Last>(self, next: Last) -> LevelChain<Self, Last> {
        LevelChain::new(self, next)
    }
}

impl<Outcome, First: LevelSource<Outcome>, Next: LevelSource<Outcome>> LevelSource<Outcome>
    for LevelChain<First, Next>
{
    fn level<'a>(&'a mut self, number: usize, previous: Option<&'a Outcome>) -> Option<Level<'a>> {
        self.first_len = self.first_len.filter(|&len| len <= number);
        if self.first_len.is_none() && self.first.level(number, previous).is_none() {
            // A saved game may resume far into the second source.
            let last = (0..number).rfind(|&earlier| self.first.level(earlier, previous).is_some());
            self.first_len = Some(last.map_or(0, |last| last + 1));
        }
        match self.first_len {
            None => self.first.level(number, previous),
            Some(len) => self.next.level(number - len, previous),
        }
    }
}
