//! What storage knows of a type that it does not name: how to move, drop, clone and print it.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::any::TypeId;
use std::{fmt, ptr, slice};

use super::packed_queue::{Consume, drop_unaligned};
use crate::kind::{Data, short_name};
use crate::plugin::Install;

pub struct TypeInfo {
    pub(crate) id: TypeId,
    pub(super) layout: Layout,
    pub(crate) full_name: fn() -> &'static str,
    /// Whether saves leave it out.
    pub(crate) is_transient: bool,
    pub(crate) is_plain: bool,
    pub(crate) plugin: Option<Install>,
    /// Both are `None` where dropping does nothing.
    pub(super) drop_slice: Option<unsafe fn(*mut u8, usize)>,
    pub(super) drop_packed: Option<Consume<()>>,
    /// These come from the type's [`Abilities`](crate::abilities::Abilities).
    pub(super) clone_slice: Option<CloneSlice>,
    pub(super) is_copy: bool,
    pub(super) print: Option<Print>,
}

type CloneSlice = unsafe fn(*const u8, *mut u8, usize);
type Print = unsafe fn(*const u8, &mut fmt::Formatter<'_>) -> fmt::Result;

/// # Safety
/// There are `len` live values of `T` at `first`, and the caller gives them up.
unsafe fn drop_slice<T>(first: *mut u8, len: usize) {
    // SAFETY: passed on from the caller.
    unsafe { ptr::slice_from_raw_parts_mut(first.cast::<T>(), len).drop_in_place() }
}

/// Unless it panics, it leaves `len` live values at `to`.
///
/// # Safety
/// There are `len` live values of `T` at `from`, and other room for as many at `to`.
unsafe fn clone_slice<T: Data>(from: *const u8, to: *mut u8, len: usize) {
    let cloner = T::ABILITIES.clone.expect("only a type that is `Clone` has this function");
    // SAFETY: passed on from the caller.
    unsafe {
        let room = slice::from_raw_parts_mut(to.cast(), len);
        (cloner.slice)(slice::from_raw_parts(from.cast(), len), room);
    }
}

/// # Safety
/// There is a live value of `T` at `value`.
unsafe fn print<T: Data>(value: *const u8, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let print = T::ABILITIES.print.expect("only a type that is `Debug` has this function");
    // SAFETY: passed on from the caller.
    print(unsafe { &*value.cast() }, f)
}

impl TypeInfo {
    /// For a pool that holds nothing.
    pub(super) const BLANK: &'static TypeInfo = &TypeInfo::plain::<()>();

    pub(crate) const fn of<T: Data>() -> &'static TypeInfo {
        &const {
            TypeInfo {
                is_transient: T::IS_TRANSIENT,
                is_plain: T::IS_PLAIN,
                plugin: T::PLUGIN,
                clone_slice: if T::ABILITIES.clone.is_some() {
                    Some(clone_slice::<T>)
                } else {
                    None
                },
                is_copy: T::ABILITIES.copy.is_some(),
                print: if T::ABILITIES.print.is_some() { Some(print::<T>) } else { None },
                ..TypeInfo::plain::<T>()
            }
        }
    }

    const fn plain<T: 'static>() -> TypeInfo {
        let drops = std::mem::needs_drop::<T>();
        TypeInfo {
            id: TypeId::of::<T>(),
            layout: Layout::new::<T>(),
            full_name: std::any::type_name::<T>,
            is_transient: false,
            is_plain: false,
            plugin: None,
            drop_slice: if drops { Some(drop_slice::<T>) } else { None },
            drop_packed: if drops { Some(drop_unaligned::<T>) } else { None },
            clone_slice: None,
            is_copy: false,
            print: None,
        }
    }

    pub(crate) fn name(&self) -> String {
        short_name((self.full_name)())
    }

    pub(crate) fn is_zero_sized(&self) -> bool {
        self.layout.size() == 0
    }

    pub(crate) fn is_debug(&self) -> bool {
        self.print.is_some()
    }

    pub(crate) fn is_clone(&self) -> bool {
        self.clone_slice.is_some()
    }

    pub(super) const fn size(&self) -> usize {
        self.layout.size()
    }
}
