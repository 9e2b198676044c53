//! What turns one type of component into quads.

use super::painter::Painter;
use super::stamp::Stamp;
use super::textures::Textures;
use crate::assets::Assets;
use crate::base::Rect;

/// Turns each `C` into quads. Any function that takes `&C` and `&mut Painter` is one. Implement the
/// trait for a struct to keep something from frame to frame, such as a cache, or to give bounds.
///
/// One drawer serves all scenes. See [`Painter`] for an example, and
/// [`Setup::draw`](crate::plugins::Setup::draw) to add one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot draw `{C}`",
    label = "a drawer is a function that takes `&{C}` and `&mut Painter`, or a type that implements `Drawer`"
)]
#[doc(alias = "Renderer", alias = "CanvasItem")]
#[expect(unused_variables, reason = "the names are for the documentation")]
pub trait Drawer<C>: Send + Sync + 'static {
    /// Gives the painter the quads of one thing.
    fn draw(&mut self, thing: &C, painter: &mut Painter);

    /// A rectangle in the entity's coordinates that holds all that [`draw`](Drawer::draw) gives, to within
    /// two pixels of the window. With bounds, things that are out of sight can be skipped.
    ///
    /// It is kept until the thing or an asset may have changed, so it must depend on nothing else. The
    /// painter is only there for its pictures and assets. By default there are no bounds.
    fn bounds(&mut self, thing: &C, painter: &mut Painter) -> Option<Rect> {
        None
    }

    /// If all that [`draw`](Drawer::draw) does for this thing is one call of [`Painter::picture`], the
    /// arguments of that call. The thing is then drawn from them, which is quicker.
    ///
    /// They are kept as [`bounds`](Drawer::bounds) are, so they must depend on nothing else either.
    fn stamp(&mut self, thing: &C, painter: &mut Painter) -> Option<Stamp> {
        None
    }

    /// Runs before anything is drawn in a frame. This is the time to drop what is out of date, since
    /// no quad refers to a texture yet.
    fn start_frame(&mut self, assets: &Assets, textures: &mut Textures) {}
}

impl<C, F: FnMut(&C, &mut Painter) + Send + Sync + 'static> Drawer<C> for F {
    #[inline(always)]
    fn draw(&mut self, thing: &C, painter: &mut Painter) {
        self(thing, painter);
    }
}
