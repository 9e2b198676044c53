//! Lists and prints components and resources, for code that does not name their types.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use super::World;
use crate::entity::Entity;
use crate::kind::{Component, Data, Resource, TypeIndex, short_name};

/// A type of component or resource. It is the same in every world of a program.
#[derive(Clone, Copy)]
pub struct ValueType {
    pub(crate) index: TypeIndex,
    full_name: fn() -> &'static str,
    pub(crate) is_debug: bool,
    /// Whether it is a component that holds no data.
    pub(crate) is_marker: bool,
}

impl ValueType {
    fn of<T: Data>(is_marker: bool) -> ValueType {
        ValueType {
            index: TypeIndex::of::<T>(),
            full_name: std::any::type_name::<T>,
            is_debug: const { T::ABILITIES.print.is_some() },
            is_marker,
        }
    }

    /// Its name with its crate and modules, as [`std::any::type_name`] gives it.
    pub fn full_name(self) -> &'static str {
        (self.full_name)()
    }

    /// Its name without modules, such as `Health`. Only that of a generic type is allocated.
    pub fn name(self) -> Cow<'static, str> {
        let full = (self.full_name)();
        if full.ends_with('>') {
            short_name(full).into()
        } else {
            full.rsplit_once(':').map_or(full, |(_, name)| name).into()
        }
    }
}

impl PartialEq for ValueType {
    fn eq(&self, other: &ValueType) -> bool {
        self.index == other.index
    }
}

impl Eq for ValueType {}

impl Hash for ValueType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl fmt::Debug for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}

/// Stands for one component of one entity, or for one resource. The value need not exist.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component, Debug)]
/// struct Health(u32);
///
/// let mut world = World::new();
/// let orc = world.spawn(Health(5));
/// let health = world.component_ids(orc)[0];
/// assert_eq!(health.name(), "Health");
/// # if cfg!(debug_assertions) {
/// assert_eq!(world.debug_text(health, 100).unwrap(), "Health(5)");
/// # }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ValueId {
    ty: ValueType,
    entity: Option<Entity>,
}

impl ValueId {
    /// The entity's `T`.
    pub fn component<T: Component>(entity: Entity) -> ValueId {
        ValueId { ty: ValueType::of::<T>(size_of::<T>() == 0), entity: Some(entity) }
    }

    /// The resource `R`.
    pub fn resource<R: Resource>() -> ValueId {
        ValueId { ty: ValueType::of::<R>(false), entity: None }
    }

    /// Its type.
    pub fn value_type(self) -> ValueType {
        self.ty
    }

    /// The name of its type.
    pub fn name(self) -> Cow<'static, str> {
        self.ty.name()
    }

    /// The entity of a component. A resource has none.
    pub fn entity(self) -> Option<Entity> {
        self.entity
    }
}

impl fmt::Display for ValueId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.entity {
            Some(entity) => write!(f, "`{}` of entity {entity}", self.name()),
            None => write!(f, "the resource `{}`", self.name()),
        }
    }
}

impl World {
    /// The types of an entity's components, in no useful order. It allocates and formats nothing, so
    /// it suits a search through all entities.
    pub fn component_types(&self, entity: Entity) -> impl Iterator<Item = ValueType> {
        let types = self.store.place(entity).map(|place| self.store.unordered_types_of(place));
        types.into_iter().flatten().map(|index| self.component_type(index))
    }

    /// An entity's components, in the order in which this world first met their types.
    pub fn component_ids(&self, entity: Entity) -> Vec<ValueId> {
        let types = self.store.place(entity).into_iter().flat_map(|it| self.store.types_of(it));
        types.map(|ty| ValueId { ty: self.component_type(ty), entity: Some(entity) }).collect()
    }

    fn component_type(&self, index: TypeIndex) -> ValueType {
        let info = self.store.pool(index).info();
        ValueType {
            index,
            full_name: info.full_name,
            is_debug: info.is_debug(),
            is_marker: info.is_zero_sized(),
        }
    }

    /// The world's resources, in the order in which it first met their types.
    pub fn resource_ids(&self) -> Vec<ValueId> {
        let types = self.resources.types().map(|ty| ValueType {
            index: ty.index,
            full_name: ty.full_name,
            is_debug: ty.is_debug(),
            is_marker: false,
        });
        types.map(|ty| ValueId { ty, entity: None }).collect()
    }

    /// Whether the value is in this world now.
    pub fn has_value(&self, value: ValueId) -> bool {
        let Some(entity) = value.entity else { return self.resources.contains(value.ty.index) };
        self.store.place(entity).is_some_and(|place| place.holds(self.store.pool(value.ty.index)))
    }

    /// What `{:?}` prints for a value, if it exists and its type has `Debug`. Formatting stops after
    /// `max_bytes`, and the text then ends with an added `…`.
    pub fn debug_text(&self, value: ValueId, max_bytes: usize) -> Option<String> {
        self.print(value, |value| text_up_to(max_bytes, format_args!("{value:?}")))
    }

    /// Like [`debug_text`](World::debug_text), with a line for each field, as `{:#?}` prints it.
    pub fn pretty_debug_text(&self, value: ValueId, max_bytes: usize) -> Option<String> {
        self.print(value, |value| text_up_to(max_bytes, format_args!("{value:#?}")))
    }

    fn print(&self, value: ValueId, print: impl Fn(&dyn fmt::Debug) -> String) -> Option<String> {
        Some(match value.entity {
            Some(entity) => print(&self.store.printable(entity, value.ty.index)?),
            None => print(&self.resources.printable(value.ty.index)?),
        })
    }
}

/// Formats until the text has `max_bytes`, and ends it with `…` if there was more.
pub(crate) fn text_up_to(max_bytes: usize, arguments: fmt::Arguments<'_>) -> String {
    struct Bounded {
        text: String,
        /// `None` once something has not fitted.
        room: Option<usize>,
    }

    impl Write for Bounded {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            let room = self.room.ok_or(fmt::Error)?;
            self.text += &piece[..piece.floor_char_boundary(room)];
            self.room = room.checked_sub(piece.len());
            self.room.map(drop).ok_or(fmt::Error)
        }
    }

    let mut bounded = Bounded { text: String::new(), room: Some(max_bytes) };
    if bounded.write_fmt(arguments).is_err() {
        bounded.text.push('…');
    }
    bounded.text
}
