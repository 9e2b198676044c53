//! One number for all that a save says about a world's entities and resources.
//!
//! It is the sum of a hash for each value, so the values are read in whatever order they lie. An
//! entity counts by its place in the spawn order, as in a save.

use std::rc::Rc;

use super::digest::Digest;
use super::ids::hashing;
use super::registry::Codec;
use super::roll::Roll;
use crate::kind::{Resource, TypeIndex};
use crate::world::World;

impl World {
    /// A number that sums up the entities, their registered components and the registered resources.
    /// Compare it to find out when two runs of a game have drifted apart.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// use runaway::motion::Position;
    ///
    /// let (mut ours, mut theirs) = (World::new(), World::new());
    /// ours.spawn(Position(Vec3::X));
    /// let hero = theirs.spawn(Position(Vec3::X));
    /// assert_eq!(ours.checksum(), theirs.checksum());
    /// theirs.get_mut::<Position>(hero).unwrap().0.y = 0.001;
    /// assert_ne!(ours.checksum(), theirs.checksum());
    /// ```
    ///
    /// It also covers the spawn order, active flags, parents and the order of children. It does not
    /// depend on ids, the order of visits, clocks or prefabs, and it leaves out `transient` types and
    /// entities that are [`NotSaved`](crate::saves::NotSaved).
    ///
    /// It is the same on every platform, but may differ between releases of Runaway. It is no defence
    /// against cheating.
    #[doc(alias("hash", "desync", "fingerprint"))]
    pub fn checksum(&self) -> u64 {
        let roll = Rc::new(Roll::of(self));
        let values = hashing(&roll, || {
            let left_out = &self.extension.files().unsummed;
            let types = self.registry().types.iter();
            let types =
                types.filter(|known| !known.info.is_transient && !left_out.contains(&known.ty));
            wrapping_sum(types.map(|known| {
                let named = Digest::named(&known.name);
                match &known.codec {
                    Codec::Component(codec) => codec.checksum(self, &roll, named),
                    Codec::Resource(codec) => codec.checksum(self, named),
                }
            }))
        });
        let count = Digest::named("entities").and(roll.entities.len() as u64).finish();
        wrapping_sum([count, values, self.checksum_of_flags(&roll), self.checksum_of_links(&roll)])
    }

    /// Leaves a resource out of [`checksum`](World::checksum), though saves hold it. Use it for a large
    /// cache whose effects soon show in the components, such as the state of a physics engine.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let mut world = World::new();
    /// world.leave_out_of_checksums::<Random>();
    /// let before = world.checksum();
    /// world.insert_resource(Random::new(7));
    /// assert_eq!(world.checksum(), before);
    /// assert!(world.save().unwrap().contains("Random"));
    /// ```
    pub fn leave_out_of_checksums<R: Resource>(&mut self) {
        let left_out = &mut self.extension.files_mut().unsummed;
        if !left_out.contains(&TypeIndex::of::<R>()) {
            left_out.push(TypeIndex::of::<R>());
        }
    }

    fn checksum_of_flags(&self, roll: &Roll) -> u64 {
        let named = Digest::named("active");
        let switched_off =
            self.store.inactive_entities().filter(|&entity| !self.own_active_flag(entity));
        let places = switched_off.filter_map(|entity| roll.place(entity));
        wrapping_sum(places.map(|place| named.and(place.into()).finish()))
    }

    fn checksum_of_links(&self, roll: &Roll) -> u64 {
        if self.hierarchy.is_empty() {
            return 0;
        }
        let named = Digest::named("parent");
        wrapping_sum(roll.entities.iter().zip(0..).flat_map(|(&parent, place)| {
            let children = self.children(parent).iter().filter_map(|&child| roll.place(child));
            children.zip(0..).map(move |(child, sibling)| {
                named.and(child.into()).and(place).and(sibling).finish()
            })
        }))
    }
}

fn wrapping_sum(terms: impl IntoIterator<Item = u64>) -> u64 {
    terms.into_iter().fold(0, u64::wrapping_add)
}
