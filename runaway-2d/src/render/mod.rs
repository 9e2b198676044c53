//! Turns a scene into a [`Frame`]: plain quads for each camera, in order, in batches.
//!
//! This layer knows no sprite, letter or shape. Features give it a [`Drawer`] for each of their
//! components, which makes the quads. Nothing here touches the GPU.

mod batch;
mod builder;
mod canvas;
mod drawer;
mod effect;
mod frame;
mod order;
mod painter;
mod picture;
mod pictures;
mod quad;
mod textures;

pub(crate) use batch::{Batch, Content, QUADS_PER_BUFFER};
pub(crate) use builder::{FrameBuilder, Look};
pub use canvas::Canvas;
pub use drawer::Drawer;
pub(crate) use effect::Effect;
pub use frame::{DrawnQuad, Frame, Pass};
pub use painter::Painter;
pub use picture::Picture;
pub(crate) use quad::{Quad, Style};
pub use textures::{Pages, Patch, Textures};
pub(crate) use textures::{TextureId, TextureOp};

use crate::plugin::Setup;

pub(crate) fn install(setup: &mut Setup) {
    setup.scene_resource::<Canvas>();
    setup.each_scene(|world| {
        world.leave_out_of_snapshots::<Canvas>();
        world.leave_out_of_snapshots::<order::DrawOrder>();
    });
}
