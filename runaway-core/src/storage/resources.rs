//! A world's resources, found by type index and kept in the order of first use.

use std::any::{Any, TypeId};
use std::fmt;

use crate::kind::{Resource, TypeIndex, short_name};

type Value = Box<dyn Any + Send + Sync>;

#[derive(Default)]
pub(crate) struct Resources {
    /// For each type index, the place of that type's value in `values`.
    places: Vec<Option<u32>>,
    values: Vec<Option<Value>>,
    /// The type at each place.
    types: Vec<ResourceType>,
}

#[derive(Clone, Copy)]
pub(crate) struct ResourceType {
    pub index: TypeIndex,
    pub id: TypeId,
    pub full_name: fn() -> &'static str,
    clone: Option<fn(&Value) -> Value>,
    print: Option<fn(&Value, &mut fmt::Formatter<'_>) -> fmt::Result>,
}

impl ResourceType {
    fn of<R: Resource>() -> ResourceType {
        fn clone<R: Resource>(value: &Value) -> Value {
            let cloner = R::ABILITIES.clone.expect("only a type that is `Clone` has this function");
            Box::new((cloner.one)(value.downcast_ref().expect("a value is kept with its type")))
        }
        fn print<R: Resource>(value: &Value, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            let print = R::ABILITIES.print.expect("only a type that is `Debug` has this function");
            print(value.downcast_ref().expect("a value is kept with its type"), f)
        }
        ResourceType {
            index: TypeIndex::of::<R>(),
            id: TypeId::of::<R>(),
            full_name: std::any::type_name::<R>,
            clone: const { if R::ABILITIES.clone.is_some() { Some(clone::<R>) } else { None } },
            print: const { if R::ABILITIES.print.is_some() { Some(print::<R>) } else { None } },
        }
    }

    pub fn is_debug(&self) -> bool {
        self.print.is_some()
    }
}

/// Copies of a world's resources.
#[derive(Default)]
pub(crate) struct ResourcesImage(Vec<(ResourceType, Value)>);

impl ResourcesImage {
    /// Copies of these copies, but for the types that are left out.
    pub fn cloned(&self, left_out: &[TypeId]) -> ResourcesImage {
        ResourcesImage::of(self.0.iter().map(|(ty, value)| (ty, value)), left_out)
    }

    pub fn estimated_bytes(&self) -> usize {
        self.0.iter().map(|entry| size_of_val(entry) + size_of_val(&*entry.1)).sum()
    }

    fn of<'a>(
        resources: impl Iterator<Item = (&'a ResourceType, &'a Value)>,
        left_out: &[TypeId],
    ) -> ResourcesImage {
        let copies = resources.filter(|(ty, _)| !left_out.contains(&ty.id)).map(|(ty, value)| {
            (*ty, ty.clone.expect("the caller has checked that it is `Clone`")(value))
        });
        ResourcesImage(copies.collect())
    }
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
        self.put(ResourceType::of::<R>(), Box::new(resource));
    }

    /// The caller has taken out any earlier value of the type.
    fn put(&mut self, ty: ResourceType, value: Value) {
        let index = ty.index.get();
        if self.places.len() <= index {
            self.places.resize(index + 1, None);
        }
        let place = *self.places[index].get_or_insert_with(|| {
            self.values.push(None);
            self.types.push(ty);
            self.values.len() as u32 - 1
        });
        self.values[place as usize] = Some(value);
    }

    pub fn remove<R: Resource>(&mut self) -> Option<R> {
        let place = self.place::<R>()?;
        Some(*self.values[place].take()?.downcast().ok()?)
    }

    fn present(&self) -> impl Iterator<Item = (&ResourceType, &Value)> {
        self.types.iter().zip(&self.values).filter_map(|(ty, value)| Some((ty, value.as_ref()?)))
    }

    /// The types that have a value, in the order of first use.
    pub fn types(&self) -> impl Iterator<Item = &ResourceType> {
        self.present().map(|(ty, _)| ty)
    }

    /// The value of a type, if there is one and the type can be printed.
    pub fn printable(&self, ty: TypeIndex) -> Option<impl fmt::Debug> {
        let place = self.place_of(ty)?;
        let (value, print) = (self.values[place].as_ref()?, self.types[place].print?);
        Some(fmt::from_fn(move |f| print(value, f)))
    }

    /// The type and name of a resource that is not `Clone` and is not left out.
    pub fn find_uncloneable(&self, left_out: &[TypeId]) -> Option<(TypeId, String)> {
        let mut types = self.present().map(|(ty, _)| ty);
        let ty = types.find(|ty| ty.clone.is_none() && !left_out.contains(&ty.id))?;
        Some((ty.id, short_name((ty.full_name)())))
    }

    pub fn capture(&self, left_out: &[TypeId]) -> ResourcesImage {
        ResourcesImage::of(self.present(), left_out)
    }

    /// Replaces all resources but those that are left out. It returns the old ones for the caller to
    /// drop, since that is user code.
    pub fn restore(&mut self, image: ResourcesImage, left_out: &[TypeId]) -> ResourcesImage {
        let mut old = Vec::new();
        for (ty, value) in self.types.iter().zip(&mut self.values) {
            if let Some(value) = value.take_if(|_| !left_out.contains(&ty.id)) {
                old.push((*ty, value));
            }
        }
        for (ty, value) in image.0 {
            self.put(ty, value);
        }
        ResourcesImage(old)
    }
}
