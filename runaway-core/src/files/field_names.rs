//! Asks a value for the names of its fields, those that a file would leave out as defaults included.

use std::fmt::Error;

use serde::ser::{Impossible, Serialize, SerializeStruct, Serializer};

type Name = &'static str;

/// `None` for anything but a struct with named fields.
pub(super) fn field_names(value: &impl Serialize) -> Option<Vec<Name>> {
    value.serialize(Names(Vec::new())).ok()
}

struct Names(Vec<Name>);

macro_rules! refuse {
    ($($method:ident $(<$T:ident>)? ($($Argument:ty),*))*) => {$(
        fn $method$(<$T: Serialize + ?Sized>)?(self, $(_: $Argument),*) -> Result<Vec<Name>, Error> {
            Err(Error)
        }
    )*};
}

macro_rules! refuse_compound {
    ($($Part:ident = $method:ident($($Argument:ty),*))*) => {$(
        type $Part = Impossible<Vec<Name>, Error>;

        fn $method(self, $(_: $Argument),*) -> Result<Self::$Part, Error> {
            Err(Error)
        }
    )*};
}

impl Serializer for Names {
    type Ok = Vec<Name>;
    type Error = Error;
    type SerializeStruct = Names;

    refuse! {
        serialize_bool(bool) serialize_char(char) serialize_f32(f32) serialize_f64(f64)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_str(&str) serialize_bytes(&[u8]) serialize_none() serialize_unit()
        serialize_unit_variant(Name, u32, Name) serialize_some<T>(&T)
        serialize_newtype_struct<T>(Name, &T) serialize_newtype_variant<T>(Name, u32, Name, &T)
    }

    refuse_compound! {
        SerializeSeq = serialize_seq(Option<usize>)
        SerializeMap = serialize_map(Option<usize>)
        SerializeTuple = serialize_tuple(usize)
        SerializeTupleStruct = serialize_tuple_struct(Name, usize)
        SerializeTupleVariant = serialize_tuple_variant(Name, u32, Name, usize)
        SerializeStructVariant = serialize_struct_variant(Name, u32, Name, usize)
    }

    fn serialize_unit_struct(self, _: Name) -> Result<Vec<Name>, Error> {
        Ok(self.0)
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Names, Error> {
        Ok(self)
    }
}

impl SerializeStruct for Names {
    type Ok = Vec<Name>;
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: Name, _: &T) -> Result<(), Error> {
        self.skip_field(name)
    }

    fn skip_field(&mut self, name: Name) -> Result<(), Error> {
        self.0.push(name);
        Ok(())
    }

    fn end(self) -> Result<Vec<Name>, Error> {
        Ok(self.0)
    }
}
