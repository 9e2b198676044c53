//! Attributes and derives in the wrong place, or with wrong options.

use runaway::prelude::*;

#[derive(Component)]
struct Hp(u32);

#[update(often)] //~ ERROR `#[update]` has no option `often` ... `with`, `without`, `any`
fn unknown_option() {}

#[update(With<Hp>)] //~ ERROR has no option `With`; write `with(A, B)`
fn filter_as_a_type() {}

#[update(after = unknown_option)] //~ ERROR has no option `after` ... in the order of `systems![..]`
fn ordered_by_name() {}

#[update(run_if = ready)] //~ ERROR has no option `run_if`; a list has the condition
fn conditional() {}

#[update(fixed)] //~ ERROR has no option `fixed` ... `systems![..].fixed_step(1.0 / 60.0)`
fn fixed() {}

#[derive(Component, Resource)] //~ ERROR OnlyOneOfComponentResourceEvent
struct Both;

#[update(overwrite)] //~ ERROR `#[update]` has no option `overwrite`
fn option_of_a_hook(_: &Hp) {}

#[on_add(parallel)] //~ ERROR `#[on_add]` has no option `parallel`
fn option_of_an_update(_: &Hp) {}

#[update(priority = 1, priority = 2)] //~ ERROR this option is given twice; keep one
fn repeated_option() {}

#[update(priority)] //~ ERROR write this as `priority = 1`
fn priority_without_a_value() {}

#[update(crate = "runaway")] //~ ERROR write this as `crate = path::to::runaway`
fn quoted_crate() {}

#[update(ordered = true)] //~ ERROR `ordered` takes no value; write it alone
fn flag_with_a_value(_: &Hp) {}

#[update(with = Hp)] //~ ERROR write this as `with(A, B)`
fn filter_without_a_list() {}

#[update] //~ ERROR `#[update]` goes on a function with a body
struct NotAFunction;

#[system] //~ ERROR `#[system]` goes on a struct's impl block; a free function only needs
fn not_an_impl() {}

struct Ordered;

#[system(ordered)] //~ ERROR `#[system]` has no option `ordered`; it takes `priority`, `clone`, `crate`
impl Ordered {}

struct Foreign;

#[system]
impl Default for Foreign { //~ ERROR goes on the struct's own impl block, not a trait's
    fn default() -> Self {
        Foreign
    }
}

#[derive(Component)]
#[component(sparse)] //~ ERROR `#[component]` has no option `sparse`
struct Sparse;

#[derive(Bundle)]
#[bundle(flat)] //~ ERROR `#[bundle]` has no option `flat`
struct Flat(Hp);

#[derive(Component)]
struct Name<'a>(&'a str); //~ ERROR it cannot borrow; own the data, or hold an `Entity`

#[derive(Bundle)]
struct Lent<'a>(&'a Hp); //~ ERROR it cannot borrow

#[derive(Bundle)]
enum Either { //~ ERROR a bundle is a struct of components ... derive `Component`
    One(Hp),
}

// The faulty items are still there, so using them adds no error.
#[draw(layer)] //~ ERROR write this as `layer = 1`
fn layer_without_a_value() {}

#[draw(layer = 1, layer = 2)] //~ ERROR this option is given twice; keep one
fn two_layers() {}

#[draw(layer = 1.5)] //~ ERROR
fn fractional_layer() {}

#[update(layer = 1)] //~ ERROR `#[update]` has no option `layer`
fn option_of_a_draw_function() {}

#[draw(ordered)] //~ ERROR `#[draw]` has no option `ordered` ... `layer`
fn ordered_drawing(_: &Hp) {}

fn main() {
    unknown_option();
    not_an_impl();
    let mut world = World::new();
    world.add_system(systems![unknown_option, repeated_option].with(Ordered));
    world.spawn((Sparse, Flat(Hp(1))));
}
