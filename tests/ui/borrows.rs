//! Attempts to keep a borrow too long, or to hold two that alias.

use std::mem::swap;

use runaway::prelude::*;

#[derive(Component)]
struct Hp(u32);

type Forever = &'static mut Hp;

#[update] //~ ERROR
fn component_behind_an_alias(_: Forever) {}

#[update] //~ ERROR
fn view_for_ever(_: View<'static, &Hp>) {}

#[update] //~ ERROR
fn others_for_ever(_: Entity, _: Others<'static, &Hp>) {}

#[update] //~ ERROR
fn commands_for_ever(_: &mut Commands<'static>) {}

#[update] //~ ERROR
fn outlives_static<'a: 'static>(_: &'a Hp) {}

#[update]
fn item_of_a_static_query(all: View<&'static Hp>) {
    let _kept: Option<&'static Hp> = all.single(); //~ ERROR
}

struct Hoarder(Option<View<'static, &'static Hp>>);

#[system]
impl Hoarder {
    #[update]
    fn keep(&mut self, all: View<&'static Hp>) {
        self.0 = Some(all); //~ ERROR
    }
}

fn trade_commands<'a>(outer: &'a mut Commands<'a>, world: &'a mut World) {
    world.commands(|inner| swap(outer, inner)); //~ ERROR
}

fn one_item_twice(mut all: View<Forever>, entity: Entity) {
    let first = all.get_mut(entity);
    let second = all.get_mut(entity); //~ ERROR
    drop((first, second));
}

fn read_while_writing(mut all: View<&mut Hp>) {
    let read = all.single();
    all.iter_mut().count(); //~ ERROR
    drop(read);
}

fn keep_half_of_a_pair(mut all: View<Forever>) {
    let mut kept = Vec::new();
    all.for_each_pair(|a, _| kept.push(a)); //~ ERROR
}

fn despawn_under_a_view(world: &mut World, entity: Entity) {
    let hp = world.view::<&'static Hp>().single();
    world.despawn(entity); //~ ERROR
    drop(hp);
}

fn despawn_under_an_iterator(world: &mut World, entity: Entity) {
    let items = world.view_mut::<Forever>().into_iter();
    world.despawn(entity); //~ ERROR
    drop(items);
}

fn trade_for_a_shorter_view<'w>(mut others: Others<'w, &'static Hp>) {
    let world = World::new();
    swap(&mut *others, &mut world.view()); //~ ERROR
}

fn command_that_borrows(hp: &Hp, commands: &mut Commands) {
    commands.run(move |_| drop(hp.0)); //~ ERROR
}

#[derive(Component)]
struct Callback<F>(F);
type General = Callback<fn(&u8)>;
type Narrow = Callback<fn(&'static u8)>;

fn write_as_a_supertype<'w>(all: View<'w, &'w mut General>) -> View<'w, &'w mut Narrow> {
    all //~ ERROR
}

fn filter_by_a_supertype(all: View<Entity, With<General>>) -> View<Entity, With<Narrow>> {
    all //~ ERROR
}

fn share_a_type_index(
    slot: &'static runaway::__private::TypeSlot<General>,
) -> &'static runaway::__private::TypeSlot<Narrow> {
    slot //~ ERROR
}

fn main() {}
