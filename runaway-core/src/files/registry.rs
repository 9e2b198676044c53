//! The types that a world's files may hold, and their names.

use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::codec::{CodecOf, ComponentCodec, ResourceCodec};
use super::editor::{Editor, component_editor, resource_editor};
use super::lazy::{LazyTypes, ListTypes};
use super::system_codec::{EventCodec, StructCodec};
use super::{CurrentLevel, InLevel, NotSaved};
use crate::hash::Map;
use crate::kind::{
    Component, ComponentKind, Data, Event, EventKind, Resource, ResourceKind, TypeIndex, name_of,
};
use crate::motion::{Acceleration, Position, Velocity};
use crate::plugin::Prepare;
use crate::random::Random;
use crate::sort;
use crate::storage::TypeInfo;
use crate::timer::Timer;
use crate::world::World;

/// A prefix for the name of a built-in type. With it, a file can name that type even if a user's
/// type has taken the plain name.
const BUILT_IN_PREFIX: &str = "Runaway_";

#[derive(Clone)]
pub(super) enum Codec {
    Component(Arc<dyn ComponentCodec>),
    Resource(Arc<dyn ResourceCodec>),
}

#[derive(Clone)]
pub(super) struct Registered {
    pub(super) ty: TypeIndex,
    pub(super) info: &'static TypeInfo,
    pub(super) codec: Codec,
    /// A build without debug tools has none.
    pub(super) editor: Option<&'static Editor>,
    pub(super) after_load: Option<Prepare>,
    /// What saves call it.
    pub(super) name: String,
    aliases: &'static [&'static str],
    full_name: &'static str,
    origin: Origin,
}

/// Its name need not be unique, since a save lists events under the function that reads them.
#[derive(Clone)]
pub(super) struct RegisteredEvent {
    pub name: String,
    pub codec: Arc<dyn EventCodec>,
}

/// What registering one type adds to a [`Registry`].
pub struct Registration(Addition);

enum Addition {
    Stored(Registered),
    Event(TypeIndex, RegisteredEvent),
}

/// Who registered a type, which decides who keeps a name that two types want.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    User,
    BuiltIn,
}

/// The place of a type in a [`Registry`].
pub(super) type TypeNumber = usize;

#[derive(Clone)]
pub(super) struct Registry {
    pub types: Vec<Registered>,
    pub by_name: Map<String, TypeNumber>,
    pub events: Map<TypeIndex, RegisteredEvent>,
    /// The structs of struct systems.
    pub systems: Map<TypeId, Arc<dyn StructCodec>>,
    /// Always [`Registry::add_lazy_types`]. Calling it through this field keeps it, and all that it
    /// leads to, out of a program that never makes a registry.
    add_lazy_types: fn(&mut Registry, LazyTypes),
}

impl Registry {
    fn with_built_ins(waiting: &[LazyTypes]) -> Registry {
        type CoreTypes =
            (Position, Velocity, Acceleration, Timer, Random, InLevel, CurrentLevel, NotSaved);
        let mut registry = Registry {
            types: Vec::new(),
            by_name: Map::default(),
            events: Map::default(),
            systems: Map::default(),
            add_lazy_types: Registry::add_lazy_types,
        };
        registry.add_all(CoreTypes::each, Origin::BuiltIn);
        for &types in waiting {
            registry.add_lazy_types(types);
        }
        registry
    }

    fn add_lazy_types(&mut self, types: LazyTypes) {
        self.add_all(types.list(), Origin::BuiltIn);
    }

    #[track_caller]
    fn add_all(&mut self, list_types: ListTypes, origin: Origin) {
        let mut outcome = Ok(());
        list_types(&mut |Registration(addition)| match addition {
            _ if outcome.is_err() => {}
            Addition::Stored(new) => outcome = self.add(Registered { origin, ..new }),
            Addition::Event(ty, event) => _ = self.events.insert(ty, event),
        });
        // Outside the closure, the panic can point at the user's call.
        if let Err(problem) = outcome {
            panic!("{problem}");
        }
    }

    fn add(&mut self, mut new: Registered) -> Result<(), String> {
        if self.types.iter().any(|known| known.ty == new.ty) {
            return Ok(());
        }
        let mut names: Vec<String> = new.aliases.iter().map(|&alias| alias.into()).collect();
        names.push(new.name.clone());
        for name in &names {
            let is_word = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            if !is_word
                || !name.starts_with(|first: char| first.is_alphabetic() && !first.is_lowercase())
                || name.starts_with(BUILT_IN_PREFIX)
            {
                return Err(format!(
                    "`{}` cannot be called `{name}` in files: a name is one word that starts with a capital, and not \
                     with `{BUILT_IN_PREFIX}`; choose another with `#[component(name = \"..\")]`",
                    new.full_name
                ));
            }
            // A built-in type that has given way to a user's is only known by its prefixed name.
            let rivals = [self.named(name), self.named(&format!("{BUILT_IN_PREFIX}{name}"))];
            if let Some(rival) =
                rivals.into_iter().flatten().find(|rival| rival.origin == new.origin)
            {
                return Err(format!(
                    "both `{}` and `{}` would be called `{name}` in files; rename one with `#[component(name = \"..\")]`",
                    rival.full_name, new.full_name
                ));
            }
        }
        let number = self.types.len();
        if new.origin == Origin::BuiltIn {
            let prefixed = format!("{BUILT_IN_PREFIX}{}", new.name);
            names.retain(|name| self.named(name).is_none());
            if !names.contains(&new.name) {
                new.name.clone_from(&prefixed);
            }
            names.push(prefixed);
        }
        self.types.push(new);
        for name in names {
            // A built-in type that was saved under this name is saved under its prefixed one from
            // now on.
            if let Some(displaced) = self.by_name.insert(name.clone(), number)
                && displaced != number
                && self.types[displaced].name == name
            {
                self.types[displaced].name.insert_str(0, BUILT_IN_PREFIX);
            }
        }
        Ok(())
    }

    fn named(&self, name: &str) -> Option<&Registered> {
        Some(&self.types[*self.by_name.get(name)?])
    }

    /// The types in the order in which saves write them.
    pub fn by_saved_name(&self) -> Vec<&Registered> {
        let mut types: Vec<_> = self.types.iter().collect();
        sort::sort_by(&mut types, |a, b| a.name.cmp(&b.name));
        types
    }
}

/// What [`World::register`] takes: a component, resource or event that is `Clone`, `Serialize` and
/// `DeserializeOwned`, or a tuple of those.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be registered for files",
    label = "each type needs `#[derive(Clone, Serialize, Deserialize)]`, and `Component` or `Resource`"
)]
pub trait Savable {
    #[doc(hidden)]
    fn each(visit: &mut dyn FnMut(Registration));
}

pub trait Stored<T> {
    fn registered() -> Registration;
}

/// Unless one is chosen, a generic type's name is its words: `Tag<Red>` is `Tag_Red`.
fn name_in_files(chosen: Option<&str>, own: &str) -> String {
    let words = own
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty());
    chosen.map_or_else(|| words.collect::<Vec<_>>().join("_"), String::from)
}

fn registered<T: Data>(codec: Codec, editor: Option<&'static Editor>) -> Registration {
    Registration(Addition::Stored(Registered {
        ty: TypeIndex::of::<T>(),
        info: TypeInfo::of::<T>(),
        codec,
        editor,
        after_load: T::AFTER_LOAD,
        name: name_in_files(T::NAME, &name_of::<T>()),
        aliases: T::ALIASES,
        full_name: std::any::type_name::<T>(),
        origin: Origin::User,
    }))
}

impl<T: Component + Clone + Serialize + DeserializeOwned> Stored<T> for ComponentKind {
    fn registered() -> Registration {
        let codec = Codec::Component(Arc::new(CodecOf::<T>(PhantomData)));
        registered::<T>(codec, const { component_editor::<T>() })
    }
}

impl<R: Resource + Clone + Serialize + DeserializeOwned> Stored<R> for ResourceKind {
    fn registered() -> Registration {
        let codec = Codec::Resource(Arc::new(CodecOf::<R>(PhantomData)));
        registered::<R>(codec, const { resource_editor::<R>() })
    }
}

impl<E: Event + Clone + Serialize + DeserializeOwned> Stored<E> for EventKind {
    fn registered() -> Registration {
        let codec = Arc::new(CodecOf::<E>(PhantomData));
        let event = RegisteredEvent { name: name_of::<E>(), codec };
        Registration(Addition::Event(TypeIndex::of::<E>(), event))
    }
}

#[diagnostic::do_not_recommend]
impl<T: Data<Kind: Stored<T>>> Savable for T {
    fn each(visit: &mut dyn FnMut(Registration)) {
        visit(T::Kind::registered());
    }
}

macro_rules! tuple_savable {
    ($($T:ident $t:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<$($T: Savable),*> Savable for ($($T,)*) {
            #[allow(unused_variables)]
            fn each(visit: &mut dyn FnMut(Registration)) {
                $($T::each(visit);)*
            }
        }
    };
}

for_each_tuple!(tuple_savable);

impl World {
    /// Registers components and resources, so that this world can load and save them. `T` is one
    /// type or a tuple of types. Registering a type again does nothing, and built-in types need no
    /// registering.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// use serde::{Deserialize, Serialize};
    ///
    /// #[derive(Component, Clone, Serialize, Deserialize)]
    /// struct Health(u32);
    /// #[derive(Resource, Clone, Serialize, Deserialize)]
    /// struct Score(u32);
    ///
    /// let mut world = World::new();
    /// world.register::<(Health, Score)>();
    /// world.load("(resources: (Score: 0), entities: [(Health: 5)])")?;
    /// # Ok::<(), LoadError>(())
    /// ```
    ///
    /// Register an event too, if a save should hold those that a function has yet to read.
    ///
    /// A type's name in files is its own, or that of `#[component(name = "..", alias = "..")]`. If
    /// that is the name of a built-in type, the built-in one becomes `Runaway_Name`.
    ///
    /// # Panics
    /// If two of your types have one name, or a name is not a word that starts with a capital.
    #[doc(alias = "register_type")]
    #[track_caller]
    pub fn register<T: Savable>(&mut self) {
        self.registry_mut().add_all(T::each, Origin::User);
    }

    /// Like [`register`](World::register), for the types of a library that builds on the core.
    ///
    /// If a user's type has the same name, the user's keeps it, and the library's is called
    /// `Runaway_Name`. So a library can gain a type without breaking its users' files.
    ///
    /// # Panics
    /// If two built-in types have one name, or a name is not a word that starts with a capital.
    #[track_caller]
    pub fn register_built_in<T: Savable>(&mut self) {
        self.registry_mut().add_all(T::each, Origin::BuiltIn);
    }

    /// Like [`register_built_in`](World::register_built_in), but the work waits until this world
    /// first uses files. A web game that never does carries no code to read or write these types.
    ///
    /// This is the call for a library or a plugin. Any number of them may make it, in any order.
    /// If the world has used files already, the types are registered at once.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// use serde::{Deserialize, Serialize};
    ///
    /// #[derive(Component, Clone, Serialize, Deserialize)]
    /// struct Glow(f32);
    ///
    /// let mut world = World::new();
    /// world.register_built_in_lazily::<Glow>();
    /// world.load("(entities: [(Glow: 0.5)])")?;
    /// assert_eq!(world.view::<&Glow>().count(), 1);
    /// # Ok::<(), LoadError>(())
    /// ```
    ///
    /// # Panics
    /// If two built-in types have one name, or a name is not a word that starts with a capital. The
    /// panic comes when the types are registered, and so may come from the first use of files.
    ///
    /// On the web, if a program calls this with more than 256 different `T`.
    #[track_caller]
    pub fn register_built_in_lazily<T: Savable + 'static>(&mut self) {
        self.add_lazy_types(LazyTypes::of::<T>());
    }

    fn add_lazy_types(&mut self, types: LazyTypes) {
        let files = self.extension.files_mut();
        match files.registry.get_mut() {
            Some(registry) => (registry.add_lazy_types)(registry, types),
            None => files.lazy_types.push(types),
        }
    }

    pub(super) fn registry(&self) -> &Registry {
        let files = self.extension.files();
        files.registry.get_or_init(|| Registry::with_built_ins(&files.lazy_types))
    }

    pub(super) fn registry_mut(&mut self) -> &mut Registry {
        self.registry();
        self.extension.files_mut().registry.get_mut().expect("it has just been made")
    }
}
