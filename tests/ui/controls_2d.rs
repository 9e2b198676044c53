//! Mistakes in `#[derive(Controls)]`.

use runaway::controls::*;
use runaway::prelude::*;

#[derive(Component, Controls)]
enum Moves { Jump } //~ ERROR a struct with named fields ... `#[bind(Key::Space)] jump: Action`

#[derive(Component, Controls)]
struct Tuple(#[bind(Key::Space)] Action); //~ ERROR a struct with named fields

#[derive(Component, Controls)]
struct Unbound { jump: Action } //~ ERROR no field of `Unbound` is bound; mark one

#[derive(Controls)]
struct NoComponent { #[bind(Key::Space)] jump: Action } //~ ERROR put `#[derive(Component)]` on `NoComponent`

#[derive(Component, Controls)]
struct Types {
    #[bind(Key::Space)]
    jump: bool, //~ ERROR write `Action`, whose `down()` and `pressed()` give a `bool`
    #[bind(Stick::WASD)]
    walk: IVec2, //~ ERROR is an `Action`, an `f32` or a `Vec2` ... remove `#[bind]`
}

#[derive(Component, Controls)]
struct Sources {
    #[bind(Key::Space, Stick::WASD)] //~ ERROR is not a button ... a `Stick` needs a field of type `Vec2`
    jump: Action,
    #[bind(Key::W)] //~ ERROR cannot be bound to a `Vec2` ... `Stick::keys(up, left, down, right)`
    walk: Vec2,
    #[bind(Stick::LEFT)] //~ ERROR cannot be bound to an `f32` ... `Stick::WASD.x()`
    steer: f32,
    #[bind((Key::A, Stick::LEFT))] //~ ERROR is not a button
    lean: f32,
    #[bind("Space")] //~ ERROR bind a value such as `Key::Space`
    fire: Action,
    #[bind] //~ ERROR write this as `#[bind(Key::Space, PadButton::South)]`
    duck: Action,
}

#[derive(Component, Controls)]
struct Misspelt {
    #[bind(Key::Spacebar)] //~ ERROR
    jump: Action,
}

#[derive(Component, Controls)]
struct FieldOptions {
    #[bind(Stick::LEFT, deadzone = 0.1)] //~ ERROR has no option `deadzone`; it takes `name`, `dead_zone`
    walk: Vec2,
    #[bind(Stick::RIGHT, dead_zone = 20.0)] //~ ERROR from 0 to less than 1; write `dead_zone = 0.2`
    look: Vec2,
    #[bind(Key::Space, dead_zone = 0.1)] //~ ERROR an `Action` has no dead zone; remove it
    jump: Action,
    #[bind(Key::F, name = "Fire", name = "Shoot")] //~ ERROR given twice; keep one
    fire: Action,
    #[controls(transient)] //~ ERROR belongs on the struct
    duck: Action,
}

#[derive(Component, Controls)]
#[bind(Key::Space)] //~ ERROR belongs on a field; move it there
#[controls(key = "My Keys")] //~ ERROR the small letters `a` to `z`
#[controls(save)] //~ ERROR has no option `save`; it takes `key`, `transient`, `crate`
struct StructOptions {
    #[bind(Key::Space)]
    jump: Action,
}

#[derive(Component)]
struct NotDerived;

fn main() {
    // A struct with a mistake gives no second error where it is used.
    let _ = systems![read_controls::<Types>, read_controls::<Moves>];
    let _ = systems![read_controls::<NotDerived>]; //~ ERROR `read_controls::<T>` needs `#[derive(Controls)]`
}
