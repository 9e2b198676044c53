//! Wraps a serializer so that hash and tree maps and sets, at any depth, are written in the order
//! of their keys' text. Everything else is passed through.
//!
//! Their own order depends on hash seeds and entity ids, which change with each load; it carries no
//! meaning, unlike that of other collections.

use serde::ser::{self, Serialize, Serializer};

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

/// Shorter texts come first, so that whole numbers are in numeric order. An error is ignored here,
/// because it comes up again when the key is really written.
fn sort_key(key: &impl Serialize) -> (usize, String) {
    let text = super::ron_options().to_string(&Sorted(key)).unwrap_or_default();
    (text.len(), text)
}

/// A dead entity is named when it is first written, and the names must not follow a hash order. So the
/// entries whose keys need names are first sorted without them, and then named in that order.
fn sort_by_keys<K: Serialize, V: Serialize>(entries: Vec<(K, V)>) -> Vec<(K, V)> {
    let with_text = |entry: (K, V)| (holding_back_names(|| sort_key(&entry.0)), entry);
    let mut entries: Vec<_> = entries.into_iter().map(with_text).collect();
    let mut nameless: Vec<_> =
        entries.iter_mut().filter(|((_, dead), _)| !dead.is_empty()).collect();
    // Inside another key or value that is being sorted, no name can be given yet.
    if !nameless.is_empty() && !are_names_held_back() {
        nameless.sort_by_cached_key(|((text, dead), (_, value))| {
            (text.clone(), holding_back_names(|| sort_key(value)).0, dead.clone())
        });
        for ((text, _), (key, _)) in nameless {
            *text = sort_key(key);
        }
    }
    sort::sort_by(&mut entries, |(a, _), (b, _)| a.cmp(b));
    entries.into_iter().map(|(_, entry)| entry).collect()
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
        let mut items: Vec<_> = items.into_iter().map(|item| (item, ())).collect();
        if has_no_order::<I>() {
            items = sort_by_keys(items);
        }
        self.0.collect_seq(items.iter().map(|(item, ())| Sorted(item)))
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        entries: I,
    ) -> Result<S::Ok, S::Error> {
        let mut entries: Vec<_> = entries.into_iter().collect();
        if has_no_order::<I>() {
            entries = sort_by_keys(entries);
        }
        self.0.collect_map(entries.iter().map(|(key, value)| (Sorted(key), Sorted(value))))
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
