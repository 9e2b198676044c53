//! Parameters as Bevy writes them. Where a name is not in scope, the compiler says so too.

use runaway::prelude::*;

#[derive(Component)]
struct Hp(u32);
#[derive(Resource)]
struct Score(u32);
#[derive(Event)]
struct Hit;

#[update]
fn read(score: Res<Score>) {} //~ ALSO `Res<..>` is from Bevy ... write `&Score`

#[update]
fn write(mut score: ResMut<Score>) { //~ ALSO write `&mut Score`
    score.0 += 1;
}

#[update]
fn optional(score: Option<ResMut<Score>>) {} //~ ALSO write `Option<&mut Score>`

#[update]
fn time(time: Res<Time>) {} //~ ALSO write `dt: f32`

#[update]
fn query(mut all: Query<&mut Hp, With<Hp>>) { //~ ALSO write `View<&mut Hp, With<Hp>>`
    for hp in &mut all {
        hp.0 += 1;
    }
}

#[update]
fn single(hp: Single<&Hp>) {} //~ ALSO write `View<&Hp>`, and call its `single`

#[update]
fn local(count: Local<u32>) {} //~ ALSO a field of a struct ... `#[system]`

#[update]
fn reader(hits: MessageReader<Hit>) {} //~ ALSO write `runaway::params::Events<Hit>` ... mark the function `#[on_event]`

#[update]
fn writer(hits: EventWriter<Hit>) {} //~ ALSO write `&mut Commands`, and call its `send`

#[update]
fn changed(all: View<&Hp, Changed<Hp>>) {} //~ ALSO `Changed<..>` is from Bevy ... write `#[update(changed(Hp))]`

#[update]
fn has(all: View<(Entity, Has<Hp>)>) {} //~ ALSO write `Option<&Hp>`

mod with_the_trait_in_scope {
    use runaway::Query;

    use super::*;

    #[update]
    fn query(all: Query<&Hp>) {} //~ ALSO write `View<&Hp>`
}

mod with_bevy_in_scope {
    use super::*;

    struct ResMut<T>(T);

    #[update]
    fn write(score: ResMut<Score>) {} //~ ERROR `ResMut<..>` is from Bevy ... write `&mut Score`
}

// A mistake with a `Res` of the user's own is not blamed on Bevy.
mod with_a_component_of_that_name {
    use super::*;

    #[derive(Component)]
    struct Res(u32);

    #[update]
    fn by_value(res: Res) {} //~ ERROR write `&Res` or `&mut Res`
}

fn main() {
    World::new().add_system(systems![read, write, query]);
}
