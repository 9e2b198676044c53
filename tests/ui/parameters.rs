//! Parameters, filters and results of the wrong type.

use runaway::prelude::*;

#[derive(Component)]
struct Hp(u32);
#[derive(Event)]
struct Hit;
#[derive(Resource)]
struct Score(u32);
struct Plain;

#[update]
fn by_value(
    dt: f32,
    hp: Hp, //~ ERROR `hp` is taken by value, so changes to it would be lost ... write `&Hp` or `&mut Hp`
) {
}

#[update]
fn option_by_value(hp: Option<Hp>) {} //~ ERROR taken by value ... `Option<&Hp>` or `Option<&mut Hp>`

#[update]
fn commands_by_value(commands: Commands) {} //~ ERROR taken by value ... write `&mut Commands`

#[update]
fn time_by_value(time: Time) {} //~ ERROR taken by value ... write `&Time`

#[update]
fn read_underived(_: &Plain) {} //~ ERROR `Plain` is not a component, a resource or an event ... put `#[derive(Component)]`

#[update]
fn write_underived(_: &mut Plain) {} //~ ERROR `Plain` is not a component or a resource ... `#[derive(Resource)]` on `Plain`

#[on_event]
fn write_event(_: &mut Hit) {} //~ ERROR an event is taken by `&`

#[update]
fn shared_commands(commands: &Commands) {} //~ ERROR `commands` cannot be a `&Commands` ... write `&mut Commands`

#[update]
fn shared_world(world: &World) {} //~ ERROR `world` cannot be a `&World` ... write `&mut World`

#[update]
fn written_time(time: &mut Time) {} //~ ERROR `time` cannot be a `&mut Time` ... write `&Time`

#[update]
fn written_family(family: &mut Hierarchy) {} //~ ERROR cannot be a `&mut Hierarchy` ... write `&Hierarchy`

#[update]
fn borrowed_entity(entity: &Entity) {} //~ ERROR `entity` cannot be a `&Entity` ... write `Entity`

#[update]
fn borrowed_view(all: &View<&Hp>) {} //~ ERROR `all` cannot be a `&View<&Hp>` ... write `View<&Hp>`

#[update]
fn view_by_value(all: View<Hp>) { //~ ERROR cannot take `Hp` by value ... write `&Hp` or `&mut Hp`
    for hp in &all {
        println!("{} of {}", hp.0, all.count());
    }
}

#[update]
fn view_with_a_bare_filter(all: View<Entity, Hp>) {} //~ ERROR `all` asks for ... `With<T>`

#[update]
fn others_underived(_: &Hp, rest: Others<&Plain>) {} //~ ERROR `rest` asks for ... `#[derive(Component)]`

#[update]
fn view_of_a_resource(all: View<&Score>) {} //~ ERROR `all` asks for ... a resource is a parameter of its own

#[update]
fn fetched_filter(all: View<(Entity, With<Hp>)>) {} //~ ERROR `all` has a filter ... `View<Entity, With<Hp>>`

#[update]
fn filter_as_a_parameter(_: Without<Hp>) {} //~ ERROR goes in its attribute ... `#[update(without(Hp))]`

#[update]
fn foreign(position: &mut Vec2) {} //~ ERROR `Vec2` is not a component ... wrap this one in a struct

#[update]
fn number_by_value(lives: u32) {} //~ ERROR `u32` is not a component ... wrap this one in a struct

#[update(with(&Hp))] //~ ERROR a filter names types without `&`
fn with_a_reference() {}

#[update]
fn array(_: [f32; 2]) {} //~ ERROR `[f32; 2]` cannot be a parameter ... the documentation of `#[update]`

#[update(with(Plain))] //~ ERROR `Plain` is not a component, so a function cannot filter by it
fn with_underived() {}

#[update(without(Hit))] //~ ERROR cannot filter by it ... put `#[derive(Component)]` on `Hit`
fn without_an_event() {}

#[update]
fn number() -> u32 { //~ ERROR an annotated function cannot return `u32` ... return `()`
    0
}

#[update]
fn unprintable() -> Result<(), Plain> { //~ ERROR cannot return ... where `E: Display`
    Ok(())
}

struct Referee;

#[system]
impl Referee {
    #[update]
    fn watch(&mut self, hp: Hp) {} //~ ERROR `hp` is taken by value

    #[update]
    fn heal(&self, _: Entity, mut rest: Others<(Entity, Hp)>) { //~ ERROR write `&Hp` or `&mut Hp`
        for (_, hp) in rest.iter_mut() {
            hp.0 += 1;
        }
    }
}

#[derive(Bundle)]
struct Orc {
    hp: Hp,
    plain: Plain, //~ ERROR `Plain` is not a component or a bundle ... `#[derive(Bundle)]` on `Plain`
}

// The faulty items are still there, so using them adds no error.
fn main() {
    let mut world = World::new();
    world.add_system(systems![by_value, read_underived, with_underived, number].with(Referee));
    world.spawn(Orc { hp: Hp(1), plain: Plain });
}
