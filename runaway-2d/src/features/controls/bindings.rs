//! The resource that holds a struct's bindings, and the plugin that it brings with it.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use runaway::prelude::*;

use super::field::Field;
use super::table::BindingTable;
use super::{Controls, touch};
use crate::input::Input;
use crate::plugin::{Setup, Stage};
use crate::storage::Storage;

/// A resource with what the fields of `C` are bound to. Its methods are those of [`BindingTable`].
///
/// It is there as soon as a function takes it, and every scene sees the same one. Changes are kept in
/// [`Storage`] at the end of the frame, and are there again in the next run.
///
/// ```
/// # use runaway::controls::*;
/// # use runaway::prelude::*;
/// # #[derive(Component, Controls, Default)]
/// # struct Pad { #[bind(Key::Space)] jump: Action }
/// #[update]
/// fn jump_with_the_next_press(input: &Input, bindings: &mut Bindings<Pad>) -> runaway::Result {
///     match input.events().find_map(Binding::from_event) {
///         Some(binding) => bindings.rebind("jump", binding),
///         None => Ok(()),
///     }
/// }
/// ```
#[derive(Resource)]
#[resource(prepare = prepare::<C>)]
#[doc(alias = "InputMap", alias = "keybindings", alias = "rebind")]
pub struct Bindings<C: Controls> {
    table: BindingTable,
    controls: PhantomData<fn() -> C>,
}

impl<C: Controls> Bindings<C> {
    /// The world's bindings, for code that may run before any function has taken them.
    pub fn of(world: &mut World) -> &mut Bindings<C> {
        prepare::<C>(world);
        world.resource_mut()
    }
}

/// The bindings of the struct's `#[bind(..)]` attributes.
impl<C: Controls> Default for Bindings<C> {
    fn default() -> Bindings<C> {
        let mut fields = Vec::new();
        C::__describe(&mut fields);
        Bindings {
            table: BindingTable::new(fields, std::any::type_name::<C>()),
            controls: PhantomData,
        }
    }
}

impl<C: Controls> Deref for Bindings<C> {
    type Target = BindingTable;

    fn deref(&self) -> &BindingTable {
        &self.table
    }
}

impl<C: Controls> DerefMut for Bindings<C> {
    fn deref_mut(&mut self) -> &mut BindingTable {
        &mut self.table
    }
}

/// The plugin comes later in the frame, and then shares the resource that is made here.
fn prepare<C: Controls>(world: &mut World) {
    if world.get_resource::<Bindings<C>>().is_none() {
        world.insert_resource(Bindings::<C>::default());
        world.leave_out_of_snapshots::<Bindings<C>>();
    }
    catch_up::<C>(world);
    world.require_plugin(install::<C>);
}

fn install<C: Controls>(setup: &mut Setup) {
    let bindings = Bindings::<C>::default();
    if bindings.fields.iter().any(Field::has_touch_control) {
        touch::install::<C>(setup);
    }
    setup.share(bindings);
    setup.at(Stage::AfterInput, |world, _| catch_up::<C>(world));
    setup.at(Stage::AfterSceneChanges, |world, _| with_storage::<C>(world, BindingTable::save));
}

/// Takes in the stored bindings and the keyboard's labels.
fn catch_up<C: Controls>(world: &mut World) {
    with_storage::<C>(world, BindingTable::load);
    if let Some(labels) = world.get_resource::<Input>().map(Input::key_labels)
        && world.get_resource::<Bindings<C>>().is_some_and(|it| it.key_labels != labels)
    {
        world.resource_mut::<Bindings<C>>().key_labels = labels;
    }
}

fn with_storage<C: Controls>(world: &mut World, work: fn(&mut BindingTable, &Storage, &str)) {
    if let Some(key) = C::STORAGE_KEY
        && let Some(bindings) = world.get_resource::<Bindings<C>>()
        && !bindings.stored.is_up_to_date()
        && let Some(storage) = world.get_resource::<Storage>().cloned()
    {
        work(world.resource_mut::<Bindings<C>>(), &storage, key);
    }
}
