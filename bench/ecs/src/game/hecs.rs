//! The game in hecs, through prepared queries or through the columns of its archetypes.

use hecs::{Entity, PreparedQuery, Query, With, Without, World};

use super::add;
use super::peers::peer_game;
use crate::engines::Field;
use crate::rows::rows;

pub fn enter(field: &mut Field) {
    add(field, "hecs", || Peer::new(Walk::Prepared));
    add(field, "hecs, columns", || Peer::new(Walk::Columns));
}

#[derive(Clone, Copy, PartialEq)]
pub enum Walk {
    Prepared,
    Columns,
}

struct Target(Option<Entity>);

struct Bullet {
    target: Entity,
    hit: Hit,
}

/// A type that no entity has, for a query that excludes nothing.
struct Nothing;

/// Which archetypes match a query. hecs only ever appends archetypes.
#[derive(Default)]
struct Matches(Vec<bool>);

impl Matches {
    fn of<'w, Q: Query>(&mut self, world: &'w World) -> impl Iterator<Item = &'w hecs::Archetype> {
        self.0.extend(world.archetypes().skip(self.0.len()).map(|a| a.satisfies::<Q>()));
        world.archetypes().zip(&self.0).filter(|(a, is)| **is && !a.is_empty()).map(|(a, _)| a)
    }
}

macro_rules! filtered {
    ($parts:ty, with($($With:ty)?) without()) => {
        filtered!($parts, with($($With)?) without(Nothing))
    };
    ($parts:ty, with($($With:ty)?) without($Without:ty)) => {
        Without<With<$parts, ($(&$With,)?)>, &$Without>
    };
}

macro_rules! each {
    (
        $world:ident, $walk:ident, |$state:ident, $dt:ident|
        write($($w:ident: $W:ty),*) read($($r:ident: $R:ty),*) maybe($($m:ident: $M:ty),*)
        with $with:tt without $without:tt $body:block
    ) => {
        if $walk == Walk::Prepared {
            let mut query = PreparedQuery::<filtered!(
                ($(&mut $W,)* $(&$R,)* $(Option<&$M>,)*), with $with without $without
            )>::new();
            once(move |world, $state, $dt| {
                query.query_mut(world).for_each(|($($w,)* $($r,)* $($m,)*)| $body);
            })
        } else {
            let mut matches = Matches::default();
            once(move |world, $state, $dt| {
                for archetype in
                    matches.of::<filtered!(($(&$W,)* $(&$R,)*), with $with without $without)>(world)
                {
                    $(let $w = &mut *archetype.get::<&mut $W>().unwrap();)*
                    $(let $r = &*archetype.get::<&$R>().unwrap();)*
                    $(let $m = archetype.get::<&$M>(); let $m = $m.as_deref();)*
                    rows!(write($($w: $W),*) read($($r: $R),*) maybe($($m: $M),*) $body);
                }
            })
        }
    };
    (
        $world:ident, $walk:ident, |$state:ident, $dt:ident| id($id:ident)
        write($($w:ident: $W:ty),*) read($($r:ident: $R:ty),*) maybe() with() without() $body:block
    ) => {{
        let mut query = PreparedQuery::<(Entity, $(&mut $W,)* $(&$R,)*)>::new();
        once(move |world, $state, $dt| {
            query.query_mut(world).for_each(|($id, $($w,)* $($r,)*)| $body);
        })
    }};
    (
        $world:ident, $walk:ident, |$state:ident, $dt:ident| view($view:ident: $View:ty)
        write($($w:ident: $W:ty),*) read($($r:ident: $R:ty),*) maybe()
        with $with:tt without $without:tt $body:block
    ) => {{
        let mut viewed = PreparedQuery::<$View>::new();
        let mut query =
            PreparedQuery::<filtered!(($(&mut $W,)* $(&$R,)*), with $with without $without)>::new();
        once(move |world, $state, $dt| {
            let mut borrow = viewed.query(world);
            let mut $view = borrow.view();
            query.query(world).iter().for_each(|($($w,)* $($r,)*)| $body);
        })
    }};
}

macro_rules! lend {
    ($world:ident, |$state:ident, $view:ident: $View:ty| $body:block) => {{
        let mut viewed = PreparedQuery::<$View>::new();
        once(move |world, $state, _| {
            let mut $view = viewed.view_mut(world);
            $body
        })
    }};
}

macro_rules! get {
    ($view:ident, $id:expr) => {
        $view.get_mut($id)
    };
}

macro_rules! spawn {
    ($world:ident, $parts:expr) => {
        $world.spawn($parts)
    };
}

macro_rules! insert {
    ($world:ident, $id:ident, $part:expr) => {
        $world.insert_one($id, $part).unwrap()
    };
}

macro_rules! remove {
    ($world:ident, $id:ident, $Part:ty) => {
        _ = $world.remove_one::<$Part>($id)
    };
}

macro_rules! despawn {
    ($world:ident, $id:ident) => {
        $world.despawn($id).unwrap()
    };
}

macro_rules! pairs_of {
    ($world:ident, $Part:ty) => {
        $world.query_mut::<(&Position, &$Part)>().into_iter()
    };
}

fn end_frame(_: &mut World) {}

peer_game!($);
