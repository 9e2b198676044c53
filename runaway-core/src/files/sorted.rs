//! Wraps a serializer so that hash and tree maps and sets, at any depth, are written in the order
//! of their keys' text. Everything else is passed through.
//!
//! Their own order depends on hash seeds and entity ids, which change with each load; it carries no
//! meaning, unlike that of other collections.

use serde::ser::{self, Serialize, SerializeMap, SerializeSeq, Serializer};

use super::ids::{are_names_held_back, holding_back_names};
use crate::sort;

/// A value, a serializer, or one of a serializer's parts.
pub(super) struct Sorted<X>(pub X);

impl<T: Serialize + ?Sized> Serialize for Sorted<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(Sorted(serializer))
    }
}

pub(super) fn has_no_order<Collection>() -> bool {
    let name = std::any::type_name::<Collection>().trim_start_matches('&');
    ["std::collections::hash::", "alloc::collections::btree::", "hashbrown::"]
        .iter()
        .any(|path| name.starts_with(path))
}

/// Shorter texts come first, so that whole numbers are in numeric order.
type SortKey = (usize, String);

/// An error is ignored here, because it comes up again when the key is really written.
fn sort_key(key: &impl Serialize) -> SortKey {
    let text = super::ron_options().to_string(&Sorted(key)).unwrap_or_default();
    (text.len(), text)
}

/// The places of a collection's entries, in the order in which they are written. It names no type, so that
/// it is compiled once.
///
/// A dead entity is named when it is first written, and the names must not follow a hash order. So the
/// entries whose keys need names are first sorted without them, and then named in that order.
fn written_order(
    needs_sorting: bool,
    len: usize,
    key_at: &dyn Fn(usize) -> SortKey,
    value_at: &dyn Fn(usize) -> SortKey,
) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    if !needs_sorting {
        return order;
    }
    let mut keys: Vec<_> = (0..len).map(|place| holding_back_names(|| key_at(place))).collect();
    // Inside another key or value that is being sorted, no name can be given yet.
    if !are_names_held_back() {
        let mut nameless = Vec::new();
        for (place, (text, dead)) in keys.iter().enumerate().filter(|(_, key)| !key.1.is_empty()) {
            let value = holding_back_names(|| value_at(place)).0;
            nameless.push((text.clone(), value, dead.clone(), place));
        }
        sort::sort(&mut nameless);
        for (.., place) in nameless {
            keys[place].0 = key_at(place);
        }
    }
    sort::sort_by_key(&mut order, |&place| &keys[place]);
    order
}

macro_rules! forward {
    ($($method:ident($($argument:ident: $Type:ty),*))*) => {$(
        fn $method(self, $($argument: $Type),*) -> Result<S::Ok, S::Error> {
            self.0.$method($($argument),*)
        }
    )*};
}

macro_rules! forward_with_value {
    ($($method:ident($($argument:ident: $Type:ty),*))*) => {$(
        fn $method<T: Serialize + ?Sized>(self, $($argument: $Type,)* inner: &T) -> Result<S::Ok, S::Error> {
            self.0.$method($($argument,)* &Sorted(inner))
        }
    )*};
}

macro_rules! forward_compound {
    ($($Part:ident = $method:ident($($argument:ident: $Type:ty),*))*) => {$(
        type $Part = Sorted<S::$Part>;

        fn $method(self, $($argument: $Type),*) -> Result<Self::$Part, S::Error> {
            self.0.$method($($argument),*).map(Sorted)
        }
    )*};
}

type Name = &'static str;

impl<S: Serializer> Serializer for Sorted<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    forward! {
        serialize_bool(v: bool) serialize_char(v: char) serialize_f32(v: f32) serialize_f64(v: f64)
        serialize_i8(v: i8) serialize_i16(v: i16) serialize_i32(v: i32) serialize_i64(v: i64)
        serialize_u8(v: u8) serialize_u16(v: u16) serialize_u32(v: u32) serialize_u64(v: u64)
        serialize_i128(v: i128) serialize_u128(v: u128) serialize_str(v: &str) serialize_bytes(v: &[u8])
        serialize_none() serialize_unit() serialize_unit_struct(name: Name)
        serialize_unit_variant(name: Name, index: u32, variant: Name)
    }

    forward_with_value! {
        serialize_some() serialize_newtype_struct(name: Name)
        serialize_newtype_variant(name: Name, index: u32, variant: Name)
    }

    forward_compound! {
        SerializeSeq = serialize_seq(len: Option<usize>)
        SerializeMap = serialize_map(len: Option<usize>)
        SerializeTuple = serialize_tuple(len: usize)
        SerializeStruct = serialize_struct(name: Name, len: usize)
        SerializeTupleStruct = serialize_tuple_struct(name: Name, len: usize)
        SerializeTupleVariant = serialize_tuple_variant(name: Name, index: u32, variant: Name, len: usize)
        SerializeStructVariant = serialize_struct_variant(name: Name, index: u32, variant: Name, len: usize)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result<S::Ok, S::Error> {
        let items = Vec::from_iter(items);
        let key_at = |place: usize| sort_key(&items[place]);
        let order =
            written_order(has_no_order::<I>(), items.len(), &key_at, &|_| SortKey::default());
        let mut list = self.serialize_seq(Some(items.len()))?;
        for place in order {
            list.serialize_element(&items[place])?;
        }
        list.end()
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        entries: I,
    ) -> Result<S::Ok, S::Error> {
        let entries = Vec::from_iter(entries);
        let key_at = |place: usize| sort_key(&entries[place].0);
        let value_at = |place: usize| sort_key(&entries[place].1);
        let order = written_order(has_no_order::<I>(), entries.len(), &key_at, &value_at);
        let mut map = self.serialize_map(Some(entries.len()))?;
        for place in order {
            map.serialize_entry(&entries[place].0, &entries[place].1)?;
        }
        map.end()
    }
}

macro_rules! parts {
    ($($Part:ident: $($method:ident($($key:ident)?))+;)*) => {$(
        impl<P: ser::$Part> ser::$Part for Sorted<P> {
            type Ok = P::Ok;
            type Error = P::Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), P::Error> {
                self.0.$method($($key,)? &Sorted(value))
            })+

            fn end(self) -> Result<P::Ok, P::Error> {
                self.0.end()
            }
        }
    )*};
}

parts! {
    SerializeSeq: serialize_element();
    SerializeMap: serialize_key() serialize_value();
    SerializeTuple: serialize_element();
    SerializeStruct: serialize_field(key);
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeStructVariant: serialize_field(key);
}
