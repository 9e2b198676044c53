//! The pages of `docs/`, included so that `cargo test` compiles and runs their code.

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/introduction.md")]
mod introduction {}

#[doc = include_str!("../docs/from-bevy.md")]
mod from_bevy {}

#[doc = include_str!("../docs/from-hecs.md")]
mod from_hecs {}

#[doc = include_str!("../docs/from-echoes.md")]
mod from_echoes {}

#[doc = include_str!("../docs/entities.md")]
mod entities {}

#[doc = include_str!("../docs/functions.md")]
mod functions {}

#[doc = include_str!("../docs/systems.md")]
mod systems {}

#[doc = include_str!("../docs/time.md")]
mod time {}

#[doc = include_str!("../docs/hooks-and-events.md")]
mod hooks_and_events {}

#[doc = include_str!("../docs/changes.md")]
mod changes {}

#[doc = include_str!("../docs/snapshots.md")]
mod snapshots {}

#[doc = include_str!("../docs/files.md")]
mod files {}

#[doc = include_str!("../docs/prefabs.md")]
mod prefabs {}

// Its section on `Storage` needs the 2D layer.
#[cfg(feature = "2d")]
#[doc = include_str!("../docs/levels.md")]
mod levels {}

#[doc = include_str!("../docs/replays.md")]
mod replays {}

#[doc = include_str!("../docs/testing.md")]
mod testing {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/game.md")]
mod game {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/menus.md")]
mod menus {}

#[doc = include_str!("../docs/drawing.md")]
mod drawing {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/text.md")]
mod text {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/cameras.md")]
mod cameras {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/scenes.md")]
mod scenes {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/input.md")]
mod input {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/controls.md")]
mod controls {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/assets.md")]
mod assets {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/animation.md")]
mod animation {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/tweens.md")]
mod tweens {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/shaders.md")]
mod shaders {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/effects.md")]
mod effects {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/collision.md")]
mod collision {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/physics.md")]
mod physics {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/tile-maps.md")]
mod tile_maps {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/maps.md")]
mod maps {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/ldtk.md")]
mod ldtk {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/tiled.md")]
mod tiled {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/paths.md")]
mod paths {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/particles.md")]
mod particles {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/lights.md")]
mod lights {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/sound.md")]
mod sound {}

#[cfg(feature = "rollback")]
#[doc = include_str!("../docs/rollback.md")]
mod rollback {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/plugins.md")]
mod plugins {}

#[cfg(feature = "2d")]
#[doc = include_str!("../docs/web.md")]
mod web {}

#[doc = include_str!("../docs/architecture.md")]
mod architecture {}
