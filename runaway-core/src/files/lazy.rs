//! Remembers built-in types until a world first uses files.
//!
//! Their readers and writers are half a megabyte of wasm. A game that uses no files must not carry
//! them, so on the web only code that makes a registry may ever read a [`ListTypes`] back.

use super::registry::{Registration, Savable};

/// Calls its argument with each type of one tuple.
pub(super) type ListTypes = fn(&mut dyn FnMut(Registration));

pub(super) use platform::LazyTypes;

#[cfg(not(all(target_family = "wasm", not(target_feature = "atomics"))))]
mod platform {
    use super::{ListTypes, Savable};

    /// A tuple of types that has yet to be registered.
    #[derive(Clone, Copy)]
    pub struct LazyTypes(ListTypes);

    impl LazyTypes {
        pub fn of<T: Savable + 'static>() -> LazyTypes {
            LazyTypes(T::each)
        }

        pub fn list(self) -> ListTypes {
            self.0
        }
    }
}

// A page has one thread, so these thread-locals are plain statics. The optimiser removes a static
// that is written and never read, and with it the functions that only it pointed to.
#[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
mod platform {
    use std::any::TypeId;
    use std::cell::{Cell, RefCell};

    use super::{ListTypes, Savable};

    const MAX_TUPLES: usize = 256;

    thread_local! {
        /// It has a fixed size, because the optimiser cannot tell that heap memory is never read.
        static LISTS: [Cell<Option<ListTypes>>; MAX_TUPLES] =
            const { [const { Cell::new(None) }; MAX_TUPLES] };

        /// The tuple that owns each slot of `LISTS`. It is kept apart, because it is read.
        static OWNERS: RefCell<Vec<TypeId>> = const { RefCell::new(Vec::new()) };
    }

    /// A tuple of types that has yet to be registered.
    #[derive(Clone, Copy)]
    pub struct LazyTypes {
        slot: usize,
    }

    impl LazyTypes {
        #[inline(always)]
        #[track_caller]
        pub fn of<T: Savable + 'static>() -> LazyTypes {
            let slot = slot_of(TypeId::of::<T>());
            assert!(
                slot < MAX_TUPLES,
                "on the web, `register_built_in_lazily` takes at most 256 different tuples; put \
                 more types in each tuple, or use `register_built_in`"
            );
            LISTS.with(|lists| lists[slot].set(Some(T::each)));
            LazyTypes { slot }
        }

        pub fn list(self) -> ListTypes {
            LISTS.with(|lists| lists[self.slot].get()).expect("`of` has filled the slot")
        }
    }

    fn slot_of(tuple: TypeId) -> usize {
        OWNERS.with_borrow_mut(|owners| {
            owners.iter().position(|&owner| owner == tuple).unwrap_or_else(|| {
                owners.push(tuple);
                owners.len() - 1
            })
        })
    }
}
