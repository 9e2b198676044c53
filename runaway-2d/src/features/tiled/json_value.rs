//! Parses JSON into plain values.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

pub(super) enum Json {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
    /// The `data` of a layer or a chunk, which may have millions of numbers.
    Gids(Vec<u32>),
}

impl Json {
    pub fn get(&self, name: &str) -> Option<&Json> {
        let Json::Object(members) = self else { return None };
        members.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// As an XML attribute would have it. It is `None` for a list or an object.
    pub fn to_text(&self) -> Option<String> {
        match self {
            Json::Null => Some(String::new()),
            Json::Bool(value) => Some(value.to_string()),
            Json::Int(value) => Some(value.to_string()),
            Json::Float(value) => Some(value.to_string()),
            Json::Text(value) => Some(value.clone()),
            Json::List(_) | Json::Object(_) | Json::Gids(_) => None,
        }
    }

    pub fn text_of(&self, name: &str) -> Option<String> {
        self.get(name)?.to_text()
    }
}

impl<'de> serde::Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Json, D::Error> {
        Value { has_gids: false, is_in_property: false }.deserialize(deserializer)
    }
}

/// What is known of a value before it is read.
#[derive(Clone, Copy)]
struct Value {
    has_gids: bool,
    /// There `data` is a name like any other.
    is_in_property: bool,
}

impl<'de> DeserializeSeed<'de> for Value {
    type Value = Json;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Json, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Int(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(i64::try_from(value).map_or(Json::Float(value as f64), Json::Int))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(Json::Float(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json, A::Error> {
        if self.has_gids {
            let mut gids = Vec::new();
            while let Some(value) = list.next_element_seed(Value { has_gids: false, ..self })? {
                let gid = match value {
                    Json::Int(gid) => gid.try_into().ok(),
                    // A script that generates a map may write `4.0` or `"4"`.
                    other => other.to_text().and_then(|text| text.parse().ok()),
                };
                gids.push(
                    gid.ok_or_else(|| A::Error::custom("`data` has what is not a tile's number"))?,
                );
            }
            return Ok(Json::Gids(gids));
        }
        let values = std::iter::from_fn(|| list.next_element_seed(self).transpose());
        values.collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Json, A::Error> {
        let mut members = Vec::new();
        while let Some(name) = object.next_key::<String>()? {
            let is_in_property = self.is_in_property || name == "properties";
            let has_gids = name == "data" && !is_in_property;
            members.push((name, object.next_value_seed(Value { has_gids, is_in_property })?));
        }
        Ok(Json::Object(members))
    }
}
