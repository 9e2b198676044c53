//! A column that owns its values, for those that are outside any store.
#![allow(unsafe_code)]

use std::ptr::NonNull;

use super::column::Column;
use super::type_info::TypeInfo;

/// Values of one type. The first `len` rows of the column are live.
pub(super) struct Values {
    column: Column,
    len: usize,
}

impl Values {
    pub fn new(info: &'static TypeInfo) -> Values {
        Values { column: Column::new(info), len: 0 }
    }

    /// # Safety
    /// The first `len` rows of the column are live, and nothing else will drop them.
    pub unsafe fn from_column(column: Column, len: usize) -> Values {
        Values { column, len }
    }

    /// Gives up the column. Whoever takes it must drop its values.
    pub fn into_column(mut self) -> Column {
        self.len = 0;
        let empty = Column::new(self.column.info);
        std::mem::replace(&mut self.column, empty)
    }

    pub fn info(&self) -> &'static TypeInfo {
        self.column.info
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn allocated_bytes(&self) -> usize {
        self.column.capacity() * self.column.size
    }

    /// Its capacity if that is enough for `len` values, and otherwise a little more than that.
    pub fn capacity_for(&self, len: usize) -> usize {
        if len <= self.column.capacity() { self.column.capacity() } else { len + len / 8 }
    }

    pub fn start(&self) -> NonNull<u8> {
        self.column.start()
    }

    /// Drops the values, and keeps the memory.
    pub fn clear(&mut self) {
        let len = std::mem::take(&mut self.len);
        // SAFETY: those rows were live, and are forgotten first in case a drop panics.
        unsafe { self.column.drop_values(len) }
    }

    /// Drops the values, and makes room for exactly `capacity` of this type.
    pub fn reset(&mut self, info: &'static TypeInfo, capacity: usize) {
        self.clear();
        // Growing in place would copy bytes that nobody needs.
        if self.column.info.id != info.id || self.column.capacity() < capacity {
            self.column = Column::new(info);
        }
        self.column.set_capacity(capacity);
    }

    /// Takes the bytes of values that are `Copy`, which runs no user code. It holds no values itself, or
    /// ones of that type.
    pub fn copy_from(&mut self, source: &Values, capacity: usize) {
        assert!(source.info().is_copy, "only values that are `Copy` can be copied as bytes");
        self.reset(source.info(), capacity.max(source.len));
        let bytes = source.len * source.column.size;
        // SAFETY: both columns have that many bytes, and a copy of such a value is a value too.
        unsafe { self.column.base().copy_from_nonoverlapping(source.column.base(), bytes) };
        self.len = source.len;
    }

    /// Like [`reset`](Values::reset), and then clones `len` values in. If a clone panics, it is left
    /// empty.
    ///
    /// # Safety
    /// `from` points to `len` live values of the type that `info` describes, outside this column.
    pub unsafe fn clone_from_raw(
        &mut self,
        info: &'static TypeInfo,
        from: NonNull<u8>,
        len: usize,
        capacity: usize,
    ) {
        self.reset(info, capacity.max(len));
        if len != 0 {
            let clone_slice = info.clone_slice.expect("the caller has checked that it is `Clone`");
            // SAFETY: the column has room for them, and the rest is passed on from the caller.
            unsafe { clone_slice(from.as_ptr(), self.column.base(), len) };
            self.len = len;
        }
    }
}

impl Drop for Values {
    fn drop(&mut self) {
        self.clear();
    }
}
