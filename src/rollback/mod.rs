//! Play over a network with rollback, on [ggrs](https://docs.rs/ggrs). It needs the feature `rollback`.
//!
//! The game's rules run in a world of their own, the *simulation*, and only that world ever goes back.
//! The scene shows it. So cameras, particles, tweens, sounds and menus work as in any other game.
//!
//! ```
//! use runaway::{controls::*, prelude::*, rollback::*};
//!
//! #[derive(Component, Controls, Clone, Default)]
//! struct Pad {
//!     #[bind(Stick::WASD, Stick::ARROWS)]
//!     walk: Vec2,
//! }
//!
//! #[update]
//! fn walk(pad: &Pad, transform: &mut Transform) {
//!     transform.position += pad.walk;
//! }
//!
//! fn rules(world: &mut World) -> runaway::Result<SystemList> {
//!     world.spawn((Seat(0), Pad::default(), Transform::default()));
//!     Ok(systems![walk])
//! }
//!
//! let mut game = Game::new("Walk", 800, 600)
//!     .headless(|world| Rollback::<Pad>::new(rules).start(world, Players::local([Devices::ANY])))?;
//! game.press(Key::D).step(0.11)?;
//! assert_eq!(game.world().view::<&Transform>().single().unwrap().position.x, 6.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod driver;
mod events;
mod link;
mod mirror;
mod players;
mod session;
mod simulation;

use std::any::TypeId;
use std::marker::PhantomData;
use std::time::Duration;

pub use players::Players;
pub use session::{Session, Status};
pub use simulation::Seat;

use self::driver::Driver;
use self::events::{Ledger, Tell, Timing};
use self::link::Link;
use self::mirror::Mirror;
use self::simulation::Simulation;
use crate::Result;
use crate::controls::Controls;
use crate::prelude::*;

/// How many ticks a simulation runs in a second.
pub const TICKS_PER_SECOND: u32 = 60;

/// The most ticks that a game runs ahead of the input that it has from its peer.
const MAX_PREDICTION: usize = 8;
const MAX_INPUT_DELAY: usize = 30;

type Rules = Box<dyn FnOnce(&mut World) -> Result<SystemList>>;

/// Describes a game whose players have the controls `C`, and starts it in a scene.
#[must_use = "nothing runs until `start` is called"]
#[doc(alias = "multiplayer", alias = "netcode", alias = "GGPO")]
pub struct Rollback<C> {
    rules: Rules,
    mirror: Mirror,
    ledgers: Vec<(TypeId, Box<dyn Tell>)>,
    input_delay: usize,
    timeout: Duration,
    controls: PhantomData<C>,
}

impl<C: Controls + Default> Rollback<C> {
    /// `rules` fills the simulation, and returns the functions of one tick.
    pub fn new(rules: impl FnOnce(&mut World) -> Result<SystemList> + 'static) -> Rollback<C> {
        let rollback = Rollback {
            rules: Box::new(rules),
            mirror: Mirror::default(),
            ledgers: Vec::new(),
            input_delay: 2,
            timeout: Duration::from_secs(5),
            controls: PhantomData,
        };
        rollback.show::<Transform>().show::<Seat>()
    }

    /// Copies this component to the scene in each frame. `Transform` and [`Seat`] always are.
    ///
    /// An entity that has a shown component gets a *twin* in the scene, which the scene may give more.
    pub fn show<T: Component + Clone>(mut self) -> Rollback<C> {
        self.mirror.add_component::<T>();
        self
    }

    /// Copies this resource to the scene in each frame.
    pub fn show_resource<R: Resource + Clone>(mut self) -> Rollback<C> {
        self.mirror.add_resource::<R>();
        self
    }

    /// Sends the simulation's events of this type in the scene too, at once, and only once however often
    /// their tick is run. An event may come from a guess that later proves wrong.
    ///
    /// An event is taken for one that a rollback has undone if the two are equal, and at most 8 ticks
    /// apart. So it should hold what happened and to whom, and not the exact place.
    pub fn tell<E: Event + Clone + PartialEq>(self) -> Rollback<C> {
        self.with_ledger::<E>(Timing::AtOnce)
    }

    /// Like [`tell`](Self::tell), but waits until no rollback can undo the event.
    pub fn tell_confirmed<E: Event + Clone + PartialEq>(self) -> Rollback<C> {
        self.with_ledger::<E>(Timing::Confirmed)
    }

    /// The last call for a type decides.
    fn with_ledger<E: Event + Clone + PartialEq>(mut self, timing: Timing) -> Rollback<C> {
        self.ledgers.retain(|(known, _)| *known != TypeId::of::<E>());
        self.ledgers.push((TypeId::of::<E>(), Box::new(Ledger::<E>::new(timing))));
        self
    }

    /// Online, local input takes effect this many ticks late: 2 by default, and at most 30. More makes
    /// rollbacks shorter, and the controls slower.
    pub fn input_delay(self, ticks: usize) -> Rollback<C> {
        Rollback { input_delay: ticks, ..self }
    }

    /// A peer that has been silent for this long is disconnected; 5 seconds by default.
    pub fn timeout(self, timeout: Duration) -> Rollback<C> {
        // ggrs adds it to the present time, which a longer one could overflow.
        let a_year = Duration::from_secs(365 * 86_400);
        Rollback { timeout: timeout.min(a_year), ..self }
    }

    /// Starts the game in a scene, which gets the resource [`Session`]. It ends with the scene.
    ///
    /// # Errors
    /// If the rules fail or hold something that is not `Clone`, if there is no player, if the input delay
    /// is too long, or if the scene has a session already.
    pub fn start(self, scene: &mut World, players: Players) -> Result {
        if scene.get_resource::<Session>().is_some() {
            return Err("this scene has a rollback session already; start a new scene".into());
        }
        if self.input_delay > MAX_INPUT_DELAY {
            let delay = self.input_delay;
            return Err(
                format!("`input_delay` is at most {MAX_INPUT_DELAY} ticks, not {delay}").into()
            );
        }
        if players.seats.is_empty() {
            return Err("a rollback session needs a player; give `Players` some `Devices`".into());
        }
        let mut world = World::new();
        crate::register_2d(&mut world);
        let rules = with_assets(scene, &mut world, self.rules)?;
        let ledgers = self.ledgers.into_iter().map(|(_, ledger)| ledger).collect();
        let simulation = Simulation::new(world, rules, ledgers, self.mirror)?;
        let link =
            Link::<C>::open(players.connection, self.input_delay, self.timeout, &players.seats)?;
        Driver::install(scene, simulation, link, players.seats);
        Ok(())
    }
}

/// Lends the scene's assets for loading levels. Ticks do without, since files arrive at any time.
fn with_assets(scene: &mut World, simulation: &mut World, rules: Rules) -> Result<SystemList> {
    let move_assets = |from: &mut World, to: &mut World| {
        if let Some(assets) = from.remove_resource::<Assets>() {
            to.insert_resource(assets);
        }
    };
    move_assets(scene, simulation);
    let list = rules(simulation);
    move_assets(simulation, scene);
    list
}
