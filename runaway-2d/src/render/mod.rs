//! Turns a scene into a [`Frame`]: plain quads for each camera, in order, in batches.
//!
//! This layer knows no sprite, letter or shape. Features give it a [`Drawer`] for each of their
//! components, which makes the quads. Nothing here touches the GPU.

mod appearance;
mod batch;
mod binding;
mod builder;
mod canvas;
mod clip;
mod culling;
mod drawer;
mod drawers;
mod effect;
mod entities;
mod flash;
mod frame;
mod kept_pictures;
mod lighting;
mod material;
mod order;
mod painter;
mod parallax;
mod picture;
mod pictures;
mod quad;
mod sight;
mod stamp;
mod strokes;
mod textures;
mod thing;

pub use appearance::{Blend, Opacity, Visible};
pub(crate) use batch::{Batch, Content, QUADS_PER_BUFFER};
pub(crate) use binding::Binding;
pub(crate) use builder::{FrameBuilder, Look};
pub use canvas::Canvas;
pub use drawer::Drawer;
pub(crate) use effect::Effect;
pub use flash::Flash;
pub use frame::{DrawnQuad, Frame, Pass};
pub use lighting::Lighting;
pub use material::Material;
pub use painter::Painter;
pub use parallax::Parallax;
pub use picture::Picture;
pub(crate) use quad::{Colors, Corners, Fill, Quads, Texels, VertexFill};
pub use stamp::Stamp;
pub use textures::{Pages, Patch, Textures};
pub(crate) use textures::{TextureId, TextureOp};

use crate::plugin::Setup;

pub(crate) fn install(setup: &mut Setup) {
    setup.scene_resource::<Canvas>();
    setup.register::<(Blend, Opacity, Visible, Flash, Material, Parallax, Lighting)>();
    setup.add(flash::install);
    setup.each_scene(|world| {
        world.leave_out_of_snapshots::<Canvas>();
        world.leave_out_of_snapshots::<builder::SceneCaches>();
    });
}
