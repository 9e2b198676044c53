//! Turns a scene into a [`Frame`]: plain quads for each camera, in order, in batches.
//!
//! Everything becomes quads: a sprite is one, a letter is one, and a circle is a fan of them.
//! Nothing here touches the GPU.

mod brush;
mod canvas;
mod effect;
mod frame;
mod glyphs;
mod order;
mod painter;
mod pictures;
mod shapes;
mod sprites;
mod textures;

pub use canvas::Canvas;
pub(crate) use effect::Effect;
pub(crate) use frame::{Batch, Content, QUADS_PER_BUFFER, Quad, Style};
pub use frame::{DrawnQuad, Frame, Pass};
pub(crate) use order::DrawOrder;
pub(crate) use painter::Painter;
pub(crate) use textures::{TextureId, TextureOp};
