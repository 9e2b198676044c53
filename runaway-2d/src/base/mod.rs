//! Plain values that every other layer uses. Nothing here knows a world, a file or a window.

mod color;
mod curves;
mod ease;
mod entity_map;
mod play_mode;
mod rect;
mod sampling;
mod symbol;

pub use color::Color;
pub use ease::Ease;
pub(crate) use entity_map::EntityMap;
pub use play_mode::PlayMode;
pub use rect::Rect;
pub(crate) use runaway::__private::{Map, Set, sort_by, sort_by_key};
pub use sampling::Sampling;
pub use symbol::Symbol;
