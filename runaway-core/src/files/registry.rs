//! The types that a world's files may hold, and their names.

use std::marker::PhantomData;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::codec::{ComponentCodec, Of, ResourceCodec};
use super::{CurrentLevel, InLevel};
use crate::kind::{ComponentKind, Data, Map, ResourceKind, TypeIndex, name_of};
use crate::motion::{Acceleration, Position, Velocity};
use crate::storage::TypeInfo;
use crate::{Component, Random, Resource, Timer, World};

/// Before the name of a built-in type, it reaches that type even where a user's has taken the name.
const BUILT_IN: &str = "Runaway_";

#[derive(Clone)]
pub(super) enum Codec {
    Component(Arc<dyn ComponentCodec>),
    Resource(Arc<dyn ResourceCodec>),
}

#[derive(Clone)]
pub struct Registered {
    pub(super) ty: TypeIndex,
    pub(super) info: &'static TypeInfo,
    pub(super) codec: Codec,
    /// What saves call it.
    pub(super) name: String,
    aliases: &'static [&'static str],
    full_name: &'static str,
    is_built_in: bool,
}

type Each = fn(&mut dyn FnMut(Registered));

/// Built-in types that wait for the registry to be made.
#[derive(Default)]
pub(super) struct Deferred {
    #[cfg(not(all(target_family = "wasm", not(target_feature = "atomics"))))]
    each: Option<Each>,
    #[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
    is_set: bool,
}

#[cfg(not(all(target_family = "wasm", not(target_feature = "atomics"))))]
impl Deferred {
    fn set(&mut self, each: Each) {
        self.each = Some(each);
    }

    fn get(&self) -> Option<Each> {
        self.each
    }
}

// A page has one thread, so this is a plain static. The optimiser removes one that is never read,
// and with it half a megabyte of readers and writers from a game that uses no files.
#[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
thread_local! {
    static DEFERRED: std::cell::Cell<Option<Each>> = const { std::cell::Cell::new(None) };
}

#[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
impl Deferred {
    #[inline(always)]
    fn set(&mut self, each: Each) {
        DEFERRED.with(|deferred| deferred.set(Some(each)));
        self.is_set = true;
    }

    fn get(&self) -> Option<Each> {
        DEFERRED.get().filter(|_| self.is_set)
    }
}

/// The place of a type in a [`Registry`].
pub(super) type TypeNumber = usize;

#[derive(Clone, Default)]
pub(super) struct Registry {
    pub types: Vec<Registered>,
    pub by_name: Map<String, TypeNumber>,
}

impl Registry {
    fn with_built_ins(layer: Option<Each>) -> Registry {
        type Own = (Position, Velocity, Acceleration, Timer, Random, InLevel, CurrentLevel);
        let mut registry = Registry::default();
        let mut add = |new| {
            registry.add(Registered { is_built_in: true, ..new }).expect("built-in names differ")
        };
        [Own::each as Each].into_iter().chain(layer).for_each(|each| each(&mut add));
        registry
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
                || name.starts_with(BUILT_IN)
            {
                return Err(format!(
                    "`{}` cannot be called `{name}` in files: a name is one word that starts with a capital, and not \
                     with `{BUILT_IN}`; choose another with `#[component(name = \"..\")]`",
                    new.full_name
                ));
            }
            if let Some(rival) =
                self.named(name).filter(|rival| rival.is_built_in == new.is_built_in)
            {
                return Err(format!(
                    "both `{}` and `{}` would be called `{name}` in files; rename one with `#[component(name = \"..\")]`",
                    rival.full_name, new.full_name
                ));
            }
        }
        let number = self.types.len();
        if new.is_built_in {
            let prefixed = format!("{BUILT_IN}{}", new.name);
            names.retain(|name| self.named(name).is_none());
            if !names.contains(&new.name) {
                new.name.clone_from(&prefixed);
            }
            names.push(prefixed);
        }
        self.types.push(new);
        for name in names {
            let displaced =
                self.by_name.insert(name.clone(), number).filter(|&other| other != number);
            if let Some(built_in) =
                displaced.map(|other| &mut self.types[other]).filter(|other| other.name == name)
            {
                built_in.name.insert_str(0, BUILT_IN);
            }
        }
        Ok(())
    }

    fn named(&self, name: &str) -> Option<&Registered> {
        Some(&self.types[*self.by_name.get(name)?])
    }

    /// In the order in which saves write them.
    pub fn by_saved_name(&self) -> Vec<&Registered> {
        let mut types: Vec<_> = self.types.iter().collect();
        types.sort_by_key(|registered| &registered.name);
        types
    }
}

/// What [`World::register`] takes: a component or resource that is `Clone`, `Serialize` and
/// `DeserializeOwned`, or a tuple of those.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be registered for files",
    label = "each type needs `#[derive(Clone, Serialize, Deserialize)]`, and `Component` or `Resource`"
)]
pub trait Savable {
    #[doc(hidden)]
    fn each(visit: &mut dyn FnMut(Registered));
}

pub trait Stored<T> {
    fn registered() -> Registered;
}

fn registered<T: Data>(codec: Codec) -> Registered {
    // A generic type's name is its words: `Tag<Red>` is `Tag_Red`.
    let own = name_of::<T>();
    let words = own
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty());
    Registered {
        ty: TypeIndex::of::<T>(),
        info: TypeInfo::of::<T>(),
        codec,
        name: T::NAME.map_or_else(|| words.collect::<Vec<_>>().join("_"), String::from),
        aliases: T::ALIASES,
        full_name: std::any::type_name::<T>(),
        is_built_in: false,
    }
}

impl<T: Component + Clone + Serialize + DeserializeOwned> Stored<T> for ComponentKind {
    fn registered() -> Registered {
        registered::<T>(Codec::Component(Arc::new(Of::<T>(PhantomData))))
    }
}

impl<R: Resource + Clone + Serialize + DeserializeOwned> Stored<R> for ResourceKind {
    fn registered() -> Registered {
        registered::<R>(Codec::Resource(Arc::new(Of::<R>(PhantomData))))
    }
}

#[diagnostic::do_not_recommend]
impl<T: Data<Kind: Stored<T>>> Savable for T {
    fn each(visit: &mut dyn FnMut(Registered)) {
        visit(T::Kind::registered());
    }
}

macro_rules! tuple_savable {
    ($($T:ident $t:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<$($T: Savable),*> Savable for ($($T,)*) {
            #[allow(unused_variables)]
            fn each(visit: &mut dyn FnMut(Registered)) {
                $($T::each(visit);)*
            }
        }
    };
}

for_each_tuple!(tuple_savable);

impl World {
    /// Names the components and resources that this world's files may hold. Registering a type
    /// again does nothing, and built-in types need no registering.
    ///
    /// A type's name in files is its own, or that of `#[component(name = "..", alias = "..")]`. If
    /// that is the name of a built-in type, the built-in one becomes `Runaway_Name`.
    ///
    /// # Panics
    /// If two of your types have one name, or a name is not a word that starts with a capital.
    #[track_caller]
    pub fn register<T: Savable>(&mut self) {
        self.register_as::<T>(false);
    }

    /// Like [`register`](World::register), for the types of a layer over the core: they give way to
    /// a user's type of the same name, so that adding one never breaks a file.
    #[track_caller]
    pub fn register_built_in<T: Savable>(&mut self) {
        self.register_as::<T>(true);
    }

    /// Does `register_built_in` once the world first uses files, if it ever does. Only one layer of
    /// a program may call it, on new worlds.
    #[doc(hidden)]
    pub fn __defer_built_in<T: Savable>(&mut self) {
        self.files.deferred.set(T::each);
    }

    #[track_caller]
    fn register_as<T: Savable>(&mut self, is_built_in: bool) {
        self.registry();
        let registry = self.files.registry.get_mut().expect("it has just been made");
        let mut outcome = Ok(());
        T::each(&mut |new| {
            if outcome.is_ok() {
                outcome = registry.add(Registered { is_built_in, ..new });
            }
        });
        if let Err(problem) = outcome {
            panic!("{problem}");
        }
    }

    pub(super) fn registry(&self) -> &Registry {
        self.files.registry.get_or_init(|| Registry::with_built_ins(self.files.deferred.get()))
    }
}
