//! The game in bevy_ecs, through cached queries with change detection bypassed.
//!
//! It is entered with contiguous and with `for_each` iteration, and with the statuses in tables and
//! in sparse sets.

use bevy_ecs::prelude::{Component, DetectChangesMut, Entity, Query, With, Without, World};
use bevy_ecs::system::SystemState;

use super::add;
use super::peers::peer_game;
use crate::engines::Field;
use crate::rows::rows;

pub fn enter(field: &mut Field) {
    add(field, "bevy_ecs", || tables::Peer::new(Walk::Contiguous));
    add(field, "bevy_ecs, for_each", || tables::Peer::new(Walk::ForEach));
    add(field, "bevy_ecs, sparse", || sparse::Peer::new(Walk::Contiguous));
}

#[derive(Clone, Copy, PartialEq)]
pub enum Walk {
    Contiguous,
    ForEach,
}

/// A query that names a sparse type has no contiguous form, and falls back on `for_each`.
macro_rules! each {
    (
        $world:ident, $walk:ident, |$state:ident, $dt:ident| $(id($id:ident))?
        write($($w:ident: $W:ty),*) read($($r:ident: $R:ty),*) maybe($($m:ident: $M:ty),*)
        with($($With:ty)?) without($($Without:ty)?) $body:block
    ) => {{
        let mut query = $world.query_filtered::<
            ($(&mut $W,)* $(&$R,)* $(Option<&$M>,)* $(id_type!($id),)?),
            ($(With<$With>,)? $(Without<$Without>,)?),
        >();
        once(move |world, $state, $dt| {
            if $walk == Walk::Contiguous && let Ok(tables) = query.contiguous_iter_mut(world) {
                for ($(mut $w,)* $($r,)* $($m,)* $($id,)?) in tables {
                    $(let $w = $w.bypass_change_detection();)*
                    rows!(write($($w: $W),*) read($($id: Entity,)? $($r: $R,)*) maybe($($m: $M),*) {
                        $(let $id = *$id;)?
                        $body
                    });
                }
                return;
            }
            query.iter_mut(world).for_each(|($(mut $w,)* $($r,)* $($m,)* $($id,)?)| {
                $(let $w = $w.bypass_change_detection();)*
                $body
            });
        })
    }};
    (
        $world:ident, $walk:ident, |$state:ident, $dt:ident| view($view:ident: $View:ty)
        write($($w:ident: $W:ty),*) read($($r:ident: $R:ty),*) maybe()
        with($($With:ty)?) without() $body:block
    ) => {{
        let mut queries = SystemState::<(
            Query<($(&mut $W,)* $(&$R,)*), ($(With<$With>,)?)>,
            Query<$View>,
        )>::new($world);
        once(move |world, $state, $dt| {
            let (mut query, mut $view) = queries.get_mut(world).unwrap();
            query.iter_mut().for_each(|($(mut $w,)* $($r,)*)| {
                $(let $w = $w.bypass_change_detection();)*
                $body
            });
        })
    }};
}

macro_rules! id_type {
    ($id:ident) => {
        Entity
    };
}

macro_rules! lend {
    ($world:ident, |$state:ident, $view:ident: $View:ty| $body:block) => {{
        let mut query = $world.query::<$View>();
        once(move |world, $state, _| {
            let mut $view = query.query_mut(world);
            $body
        })
    }};
}

macro_rules! get {
    ($view:ident, $id:expr) => {
        $view.get_mut($id).ok()
    };
}

macro_rules! spawn {
    ($world:ident, $parts:expr) => {
        $world.spawn($parts).id()
    };
}

macro_rules! insert {
    ($world:ident, $id:ident, $part:expr) => {
        _ = $world.entity_mut($id).insert($part)
    };
}

macro_rules! remove {
    ($world:ident, $id:ident, $Part:ty) => {
        _ = $world.entity_mut($id).remove::<$Part>()
    };
}

macro_rules! despawn {
    ($world:ident, $id:ident) => {
        _ = $world.despawn($id)
    };
}

macro_rules! pairs_of {
    ($world:ident, $Part:ty) => {
        $world.query::<(&Position, &$Part)>().iter($world)
    };
}

/// Removals are logged until this is called, as an app does once a frame.
fn end_frame(world: &mut World) {
    world.clear_trackers();
}

/// Declared in each module, since the game gives `Target` a trait.
macro_rules! components_with_ids {
    () => {
        #[derive(Component)]
        struct Target(Option<Entity>);

        #[derive(Component)]
        struct Bullet {
            target: Entity,
            hit: Hit,
        }
    };
}

mod tables {
    use super::*;

    components_with_ids!();
    peer_game!($);
}

mod sparse {
    use super::*;

    #[derive(Component, Debug)]
    #[component(storage = "SparseSet")]
    struct Burning(f32);

    #[derive(Component, Debug)]
    #[component(storage = "SparseSet")]
    struct Slowed(f32);

    #[derive(Component, Debug)]
    #[component(storage = "SparseSet")]
    struct Stunned(f32);

    components_with_ids!();
    peer_game!($);
}
