//! A reference to a user's type counts as the user's own, so only a seal refuses these impls.

use runaway::prelude::*;
use runaway::{Filter, ReadOnlyQuery};

#[derive(Component)]
struct Hp(u32);

// `World::view` would lend `&mut Hp` from `&World`.
impl ReadOnlyQuery for &mut Hp {} //~ ERROR

// `View::with` would widen a view that was checked against aliasing.
impl Filter for &Hp { //~ ERROR
    type And<Next: Filter> = ();
}

fn main() {}
