//! Lets the layer above the world keep its state in a world that does not know its type.
//!
//! The state is made on first use, so a world that never uses that layer pays nothing for it.

use std::any::Any;
use std::cell::OnceCell;

/// State that lives in a world, and the moments at which the world calls on it.
pub(crate) trait Extension: Any + Send {
    /// Called when the world is about to be cleared.
    fn before_clear(&mut self);

    /// What a snapshot must hold of it, if anything.
    fn capture(&self) -> Option<ExtensionImage>;

    /// Called when the world is restored, with what [`capture`](Extension::capture) gave.
    fn restore(&mut self, image: Option<&ExtensionImage>);

    /// Called at the start of each update. The world then runs the function that this returns.
    #[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
    fn due_upkeep(&mut self) -> Option<fn(&mut super::World)>;
}

pub(crate) type ExtensionImage = Box<dyn Any + Send + Sync>;

/// Holds a world's one extension. Unlike a resource, users cannot see or remove it, and it can be
/// made through `&World`.
#[derive(Default)]
pub(crate) struct ExtensionSlot(OnceCell<Box<dyn Extension>>);

const ONE_TYPE: &str = "a world has only one type of extension";

impl ExtensionSlot {
    #[inline]
    pub fn get_or_default<E: Extension + Default>(&self) -> &E {
        let extension: &dyn Any = &**self.0.get_or_init(|| Box::new(E::default()));
        extension.downcast_ref().expect(ONE_TYPE)
    }

    pub fn get_or_default_mut<E: Extension + Default>(&mut self) -> &mut E {
        self.0.get_or_init(|| Box::new(E::default()));
        let extension: &mut dyn Any = self.existing().expect("it has just been made");
        extension.downcast_mut().expect(ONE_TYPE)
    }

    pub(super) fn capture(&self) -> Option<ExtensionImage> {
        self.0.get()?.capture()
    }

    #[inline]
    pub(super) fn existing(&mut self) -> Option<&mut dyn Extension> {
        Some(&mut **self.0.get_mut()?)
    }
}
