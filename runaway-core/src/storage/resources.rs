//! A world's resources, found by type index and kept in the order of first use.

use std::any::Any;

use crate::kind::{Resource, TypeIndex};

#[derive(Default)]
pub(crate) struct Resources {
    /// For each type index, the place of that type's value in `values`.
    places: Vec<Option<u32>>,
    values: Vec<Option<Box<dyn Any + Send + Sync>>>,
}

impl Resources {
    #[inline]
    fn place<R: Resource>(&self) -> Option<usize> {
        self.place_of(TypeIndex::of::<R>())
    }

    #[inline]
    fn place_of(&self, ty: TypeIndex) -> Option<usize> {
        let place = self.places.get(ty.get()).copied().flatten()?;
        Some(place as usize)
    }

    pub fn contains(&self, ty: TypeIndex) -> bool {
        self.place_of(ty).is_some_and(|place| self.values[place].is_some())
    }

    #[inline]
    pub fn get<R: Resource>(&self) -> Option<&R> {
        self.values[self.place::<R>()?].as_ref()?.downcast_ref()
    }

    #[inline]
    pub fn get_mut<R: Resource>(&mut self) -> Option<&mut R> {
        let place = self.place::<R>()?;
        self.values[place].as_mut()?.downcast_mut()
    }

    pub fn insert<R: Resource>(&mut self, resource: R) {
        if let Some(present) = self.get_mut() {
            drop(std::mem::replace(present, resource));
            return;
        }
        let index = TypeIndex::of::<R>().get();
        if self.places.len() <= index {
            self.places.resize(index + 1, None);
        }
        let place = *self.places[index].get_or_insert_with(|| {
            self.values.push(None);
            self.values.len() as u32 - 1
        });
        self.values[place as usize] = Some(Box::new(resource));
    }

    pub fn remove<R: Resource>(&mut self) -> Option<R> {
        let place = self.place::<R>()?;
        Some(*self.values[place].take()?.downcast().ok()?)
    }
}
