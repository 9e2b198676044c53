//! The slots of an inventory, between which things are dragged.

use std::hash::Hash;
use std::panic::Location;
use std::sync::Arc;

use crate::features::ui::Ui;
use crate::features::ui::input::Signal;
use crate::features::ui::response::Started;
use crate::features::ui::tree::{Role, Sizing};

impl Ui {
    /// A square place for a thing that can be dragged to another. If the player has dropped a slot with the
    /// same type of key on this one, it returns that slot's key, and the game moves the thing.
    ///
    /// A slot in which `contents` shows nothing is empty, and cannot be picked up. Without dragging, one
    /// click picks a slot up and the next puts it down, so keys and pads work too. For the slot's
    /// response, call [`last_response`](Ui::last_response).
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # use runaway::ui::*;
    /// fn bag(ui: &mut Ui, items: &mut [Option<Sprite>]) {
    ///     ui.grid(4, |ui| {
    ///         for index in 0..items.len() {
    ///             let dropped = ui.slot(index, |ui| {
    ///                 if let Some(sprite) = &items[index] {
    ///                     ui.image(sprite.clone(), vec2(40.0, 40.0));
    ///                 }
    ///             });
    ///             if let Some(from) = dropped {
    ///                 items.swap(from, index);
    ///             }
    ///         }
    ///     });
    /// }
    /// ```
    #[track_caller]
    #[doc(alias = "drag_and_drop", alias = "inventory")]
    pub fn slot<K: Clone + Hash + Send + Sync + 'static>(
        &mut self,
        key: K,
        contents: impl FnOnce(&mut Ui),
    ) -> Option<K> {
        let side = self.em(3.0);
        let sizing = Sizing {
            least: [side; 2].into(),
            padding: [self.em(0.2); 2].into(),
            centers: true,
            ..Sizing::default()
        };
        let role = Role::Slot(Arc::new(key.clone()));
        let Started { node, mut response, signals, .. } =
            self.start_widget(Location::caller(), key, role, self.theme.well, sizing);
        let dropped = signals.iter().find_map(|signal| match signal {
            Signal::Drop(from) => from.downcast_ref::<K>().cloned(),
            _ => None,
        });
        response.is_changed = dropped.is_some();
        self.open(node);
        contents(self);
        self.end_widget(response);
        dropped
    }
}
