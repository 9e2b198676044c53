//! The attributes and derives of Runaway. Use them through the `runaway` crate.
//!
//! A function goes through three stages: `parse` makes a model, `check` reports what its spelling
//! shows, and `emit` describes it to the core, where all the logic is. On an error the user's item
//! is still emitted, so that one mistake gives one message.

mod check;
mod derive;
mod emit;
mod expand;
mod options;
mod parse;
#[cfg(test)]
mod snapshots;

use derive::Kind;
use options::Trigger;
use proc_macro::TokenStream;

/// Runs a function every tick, once for each active entity that has its components.
///
/// | Parameter | Gets |
/// |---|---|
/// | `&T`, `&mut T` of a component | this entity's `T`; entities without one are skipped |
/// | `Option<&T>`, `Option<&mut T>` | the same if present; it never filters |
/// | `Entity` | this entity |
/// | `f32` | the length of this tick in seconds; 0 in hooks and listeners |
/// | `&R`, `&mut R` of a resource, or an `Option` of them | the world's one `R` |
/// | `&Time` | the clock that runs this function |
/// | `&Hierarchy` | parents and children |
/// | `&mut Commands` | a queue of changes |
/// | `View<Q, F>` | every active entity that matches |
/// | `Others<Q, F>` | the same less this entity |
/// | `&mut World` | everything; only in a free function, with at most an `f32` beside it |
///
/// A function with no component, `Entity` or filter runs once per tick. It takes up to 16
/// parameters, and returns `()` or a `Result<(), E>`, whose error is logged.
///
/// | Option | Means |
/// |---|---|
/// | `with(A, B)`, `without(C)` | only entities that have, or lack, these components |
/// | `priority = 1` | higher runs first within its list |
/// | `ordered` | entities are visited in spawn order |
/// | `parallel` | with the feature `parallel`, entities are split over threads, with the same values and ids; it takes no `&mut self`, `&mut` resource, writing view, `Others` or `ordered` |
/// | `crate = path` | where `runaway` is, if it is renamed or re-exported |
///
/// The function stays callable. It also takes its name as a type, which is how `systems![..]`
/// finds it, so it cannot sit beside a module or type of the same name.
#[proc_macro_attribute]
pub fn update(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::function(Trigger::Update, options.into(), item.into()).into()
}

/// Runs a function once a frame, after every `#[update]`. Its `f32` is the time that its list
/// advanced in the frame. Parameters and options are those of [`macro@update`].
#[proc_macro_attribute]
pub fn late_update(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::function(Trigger::LateUpdate, options.into(), item.into()).into()
}

/// Runs a function when an entity starts to match it.
///
/// Parameters and options are those of [`macro@update`], less `&mut World`. It may also take a
/// `Cause`. With the option `overwrite` it runs, too, when one of its components has been replaced.
#[proc_macro_attribute]
pub fn on_add(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::function(Trigger::OnAdd, options.into(), item.into()).into()
}

/// Runs a function just before an entity stops matching it. It pairs with [`macro@on_add`].
#[proc_macro_attribute]
pub fn on_remove(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::function(Trigger::OnRemove, options.into(), item.into()).into()
}

/// Runs a function for each event of its one `&E` parameter, where `E` derives `Event`. Other
/// parameters and options are those of [`macro@update`], less `&mut World`.
#[proc_macro_attribute]
pub fn on_event(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::function(Trigger::OnEvent, options.into(), item.into()).into()
}

/// Draws on the `&mut Canvas` that it takes, once for each camera. It may read, but not change,
/// entities.
///
/// With a component, an `Entity` or a filter it runs for each match, at that entity's place in the
/// drawing order. Without, it draws on top of layer 0. The option `layer = n` chooses the layer for
/// either kind; the others are `with`, `without`, `priority` and `crate`.
#[proc_macro_attribute]
pub fn draw(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::function(Trigger::Draw, options.into(), item.into()).into()
}

/// Makes a struct a system: the annotated methods of this impl block may take `&self` or
/// `&mut self`, and run in written order. Options: `priority = 1` and `crate = path`.
#[proc_macro_attribute]
pub fn system(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::system(options.into(), item.into()).into()
}

/// Lets a type be put on entities.
///
/// | `#[component(..)]` | Means |
/// |---|---|
/// | `name = "Hp"` | its name in files, in place of the type's own |
/// | `alias = "Health"` | another name that files may use; it may be repeated |
/// | `transient` | saves leave it out |
/// | `crate = path` | where `runaway` is, if it is renamed or re-exported |
#[proc_macro_derive(Component, attributes(component))]
pub fn derive_component(item: TokenStream) -> TokenStream {
    derive::data(Kind::Component, item.into()).into()
}

/// Lets a world hold one value of a type. `#[resource(..)]` takes the options of
/// [`macro@Component`].
#[proc_macro_derive(Resource, attributes(resource, component))]
pub fn derive_resource(item: TokenStream) -> TokenStream {
    derive::data(Kind::Resource, item.into()).into()
}

/// Lets a type be sent to `#[on_event]` listeners. Option: `#[event(crate = path)]`.
#[proc_macro_derive(Event, attributes(event, component))]
pub fn derive_event(item: TokenStream) -> TokenStream {
    derive::data(Kind::Event, item.into()).into()
}

/// Makes a struct of components and bundles a template for entities. Option:
/// `#[bundle(crate = path)]`.
#[proc_macro_derive(Bundle, attributes(bundle, component))]
pub fn derive_bundle(item: TokenStream) -> TokenStream {
    derive::bundle(item.into()).into()
}
