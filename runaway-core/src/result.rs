//! The result type of game code, in which errors of many kinds meet.

/// A result that takes any error by `?`.
///
/// ```
/// # use runaway::prelude::*;
/// fn start(world: &mut World) -> runaway::Result {
///     world.load(r#"(prefabs: {"rock": ()})"#)?;
///     world.spawn_prefab("rock", ())?;
///     Ok(())
/// }
/// # start(&mut World::new()).unwrap();
/// ```
pub type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;
