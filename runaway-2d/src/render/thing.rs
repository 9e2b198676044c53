//! A run of quads that takes one place in the drawing order.

use runaway::prelude::*;

use crate::space::Layer;

/// The quads of one component or one call on the canvas, or else a call of a `#[draw]` function that has
/// yet to be made. Its quads start where those of the thing before it end.
#[derive(Clone, Copy)]
pub(super) struct Thing {
    /// `Entity::DEAD` if it belongs to no entity.
    pub entity: Entity,
    pub layer: Layer,
    /// The y by which it is y-sorted.
    pub height: f32,
    pub end: u32,
    /// The place of the one camera that it was made for, or `NONE`.
    pub sight: u16,
    /// The place of its `#[draw]` function, or `NONE`.
    pub function: u16,
}

impl Thing {
    pub const NONE: u16 = u16::MAX;

    /// For quads that are drawn as soon as they are made.
    pub const UNSORTED: Thing = Thing {
        entity: Entity::DEAD,
        layer: Layer(0),
        height: 0.0,
        end: 0,
        sight: Thing::NONE,
        function: Thing::NONE,
    };

    #[inline(always)]
    pub fn is_for(&self, sight: u16) -> bool {
        self.sight == Thing::NONE || self.sight == sight
    }

    pub fn function(&self) -> Option<usize> {
        (self.function != Thing::NONE).then_some(self.function.into())
    }
}
