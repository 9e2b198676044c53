//! The steps of an edit that name a registered type. Only a build with debug tools links them.

use std::any::Any;
use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::codec::{Parsed, parse};
use super::field_names::field_names;
use super::round_trip::write;
use crate::abilities::HAS_DEBUG_TOOLS;
use crate::entity::Entity;
use crate::kind::{Component, Data, Resource};
use crate::world::{World, text_up_to};

/// How much of a value's `Debug` text is searched for what an edit loses.
const MAX_PRINTED_BYTES: usize = 1 << 20;

/// Each `dyn Any` here has the one type that the editor is for. A resource has no entity.
pub(super) struct Editor {
    pub get: fn(&World, Option<Entity>) -> Option<&dyn Any>,
    pub get_mut: fn(&mut World, Option<Entity>) -> Option<&mut dyn Any>,
    pub field_names: fn(&dyn Any) -> Option<Vec<&'static str>>,
    pub write: fn(&dyn Any, &mut String) -> ron::Result<()>,
    pub parse: fn(&str) -> Parsed<Box<dyn Any>>,
    /// The text of `{:#?}`, which is empty for a type without `Debug`.
    pub print: fn(&dyn Any) -> String,
    pub swap: fn(&mut dyn Any, &mut dyn Any),
}

pub(super) const fn component_editor<T: Component + Serialize + DeserializeOwned>()
-> Option<&'static Editor> {
    let editor = &const {
        Editor::of::<T>(
            |world, entity| Some(world.get::<T>(entity?)?),
            |world, entity| Some(world.get_mut::<T>(entity?)?),
        )
    };
    if HAS_DEBUG_TOOLS { Some(editor) } else { None }
}

pub(super) const fn resource_editor<R: Resource + Serialize + DeserializeOwned>()
-> Option<&'static Editor> {
    let editor = &const {
        Editor::of::<R>(
            |world, _| Some(world.get_resource::<R>()?),
            |world, _| Some(world.get_resource_mut::<R>()?),
        )
    };
    if HAS_DEBUG_TOOLS { Some(editor) } else { None }
}

const ONE_TYPE: &str = "an editor is only given values of its type";

impl Editor {
    const fn of<T: Data + Serialize + DeserializeOwned>(
        get: fn(&World, Option<Entity>) -> Option<&dyn Any>,
        get_mut: fn(&mut World, Option<Entity>) -> Option<&mut dyn Any>,
    ) -> Editor {
        Editor {
            get,
            get_mut,
            field_names: |value| field_names(value.downcast_ref::<T>().expect(ONE_TYPE)),
            write: |value, text| write(value.downcast_ref::<T>().expect(ONE_TYPE), text),
            parse: |text| Ok(Box::new(parse::<T>(text)?)),
            print: |value| {
                let Some(print) = T::ABILITIES.print else { return String::new() };
                printed(&|f| print(value.downcast_ref().expect(ONE_TYPE), f))
            },
            swap: |one, other| {
                let one: &mut T = one.downcast_mut().expect(ONE_TYPE);
                std::mem::swap(one, other.downcast_mut().expect(ONE_TYPE));
            },
        }
    }
}

fn printed(print: &dyn Fn(&mut fmt::Formatter) -> fmt::Result) -> String {
    text_up_to(MAX_PRINTED_BYTES, format_args!("{:#?}", fmt::from_fn(print)))
}
