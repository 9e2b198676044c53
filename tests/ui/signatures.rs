//! Mistakes that a function's spelling proves.

use runaway::prelude::*;

#[derive(Component)]
struct Hp(u32);

#[update]
async fn waits() {} //~ ERROR remove `async`

#[update]
unsafe fn trusts() {} //~ ERROR move `unsafe` into its body

#[update]
fn double(dt: f64) {} //~ ERROR the length of a tick is an `f32`; write `f32`

#[update]
fn anonymous(value: impl Component) {} //~ ERROR cannot choose an `impl` type; name it

#[update]
fn forever(hp: &'static Hp) {} //~ ERROR `hp` is only borrowed for one call; remove `'static`

#[update]
fn tuple((hp, dt): (&Hp, f32)) {} //~ ERROR this parameter is a tuple; write one parameter for each

#[update]
fn crowded(
    _: f32, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32,
    _: f32, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32,
    _: f32, //~ ERROR at most 16 parameters; split it
) {
}

struct Plain;

impl Plain {
    #[update]
    fn method(&self) {} //~ ERROR put `#[system]` on this impl block
}

struct Referee;

#[system]
impl Referee {
    #[update]
    fn consumes(self) {} //~ ERROR write `&self` or `&mut self`

    #[update]
    fn generic<T: Component>(&self, _: &T) {} //~ ERROR move them to the struct

    #[update(parallel)]
    fn races(&mut self, _: &Hp) {} //~ ERROR cannot write `self`; take `&self`
}

#[update(parallel, ordered)] //~ ERROR cannot be `ordered`; remove one of the two
fn parallel_in_order(_: &Hp) {}

#[update(parallel)]
fn parallel_others(_: &Hp, _: Others<&Hp>) {} //~ ERROR cannot take `Others`; read a `View`

#[update(parallel)]
fn parallel_writer(_: Entity, _: View<&mut Hp>) {} //~ ERROR cannot write through a view; use `Commands`

#[update]
fn own_twice(
    a: &mut Hp,
    b: Option<&Hp>, //~ ERROR `a` and `b` could both reach one `Hp` ... keep only one `&mut Hp`
) {
}

#[update]
fn fight(attacker: &mut Hp, victim: &mut Hp) {} //~ ERROR one entity at a time ... `Others<&mut Hp>` or a `View`

#[update]
fn own_and_view(mine: &mut Hp, all: View<&Hp>) {} //~ ERROR `mine` and `all` ... write `Others` for `View`

#[update]
fn two_views(a: View<&mut Hp>, b: View<&Hp>) {} //~ ERROR `a` and `b` ... merge them

#[update]
fn one_view(all: View<(&mut Hp, &Hp)>) {} //~ ERROR `all` names `Hp` twice ... keep only one `&mut Hp`

// The attribute on a method cannot see the struct's name, so it cannot prevent this second error.
fn add_plain(world: &mut World) {
    world.add_system(Plain); //~ ERROR `Plain` is not a system ... put `#[system]` on a struct's impl block
}

// The faulty items are still there, so using them adds no error.
fn main() {
    double(1.0);
    Plain.method();
    World::new().add_system(systems![waits, double, own_twice].with(Referee));
}
