//! Controls: a struct of the game's own that says what a player wants, whichever device said it.

mod action;
mod binding;
mod bindings;
mod devices;
mod field;
mod names;
mod packed;
mod reading;
mod rumble;
mod stored;
mod table;
mod touch;
mod touch_drawing;
mod touch_layout;

use std::fmt::Debug;

pub use action::Action;
pub use binding::{Binding, Stick, Wheel};
pub use bindings::Bindings;
pub use devices::Devices;
pub use field::{BindingRow, Field, Kind, Value, ValueMut};
pub use packed::{PackedControls, packed_len};
pub use rumble::{Rumble, RumbleRequest};
use runaway::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use table::{BindingTable, Conflict};
pub use touch::{TouchButton, TouchStick};

use self::packed::{Packer, Unpacker};
use self::reading::Reader;
use crate::input::Input;

/// A component whose fields [`read_controls`] fills. Implement it with `#[derive(Controls)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no controls to read",
    label = "put `#[derive(Controls)]` on `{Self}`, and `#[bind(..)]` on its fields"
)]
#[doc(alias = "InputMap", alias = "Actionlike", alias = "InputActions")]
pub trait Controls: Component {
    /// The bound fields as a few bytes, for sending over a network. Its default has all at rest.
    type Packed: Copy
        + Eq
        + Default
        + Debug
        + Serialize
        + DeserializeOwned
        + AsRef<[u8]>
        + AsMut<[u8]>
        + Send
        + Sync
        + 'static;

    /// The key under which [`Storage`](crate::Storage) keeps changed bindings, if it does.
    const STORAGE_KEY: Option<&'static str>;

    /// Encodes the bound fields exactly, in 3 bits for an `Action` and 4 bytes for each number.
    fn pack(&self) -> Self::Packed {
        let mut packed = Self::Packed::default();
        let mut packer = Packer::new(packed.as_mut());
        self.__values(&mut |value| packer.write(value));
        packed
    }

    /// Sets the bound fields to what was [packed](Controls::pack), and leaves the others alone.
    fn unpack(&mut self, packed: Self::Packed) {
        let mut unpacker = Unpacker::new(packed.as_ref());
        self.__values_mut(&mut |value| unpacker.read(value));
    }

    /// Makes these the controls of the next tick, for a player who changes nothing: what is held stays
    /// held, and no press or release comes again. Network code uses it to guess at input that is late.
    fn keep_holding(&mut self) {
        self.__values_mut(&mut |value| {
            if let ValueMut::Action(action) = value {
                action.set(action.down());
            }
        });
    }

    #[doc(hidden)]
    fn __describe(fields: &mut Vec<Field>);

    #[doc(hidden)]
    fn __values(&self, visit: &mut dyn FnMut(Value));

    #[doc(hidden)]
    fn __values_mut(&mut self, visit: &mut dyn FnMut(ValueMut<'_>));
}

/// Fills the controls of each entity that has [`Devices`]. Put it in the list that uses them, before
/// the functions that do.
#[update(allow_unmatched)]
pub fn read_controls<C: Controls>(
    controls: &mut C,
    devices: &Devices,
    input: &Input,
    bindings: &Bindings<C>,
) {
    let mut reader = Reader::new(bindings, input, *devices);
    controls.__values_mut(&mut |value| reader.fill_next(value));
}
