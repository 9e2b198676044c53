//! Finds the loader of a kind of asset, in such a way that a game carries only those that it can need.
//!
//! The drawers can load atlases and shaders, so every game would carry their loaders. But only a
//! handle can ask for a file. So the code that makes a handle of those kinds is the only code that
//! names the loader, and the linker drops both from a game that makes none.

use std::any::{TypeId, type_name};
use std::sync::OnceLock;

use super::{Asset, AssetFile, Atlas, Shader, Value};

pub(super) type Loader = fn(&mut AssetFile) -> runaway::Result<Value>;

static ATLAS: OnceLock<Loader> = OnceLock::new();
static SHADER: OnceLock<Loader> = OnceLock::new();

/// Every way of making a `Handle<T>` must call this. That `T` need not be `'static`, so there is only
/// its name to go by.
#[inline]
pub(super) fn link<T>() {
    if type_name::<T>() == type_name::<Atlas>() {
        ATLAS.get_or_init(|| load::<Atlas>);
    } else if type_name::<T>() == type_name::<Shader>() {
        SHADER.get_or_init(|| load::<Shader>);
    }
}

/// The caller must hold a `Handle<T>`.
pub(super) fn of<T: Asset>() -> Loader {
    let linked = if TypeId::of::<T>() == TypeId::of::<Atlas>() {
        &ATLAS
    } else if TypeId::of::<T>() == TypeId::of::<Shader>() {
        &SHADER
    } else {
        return load::<T>;
    };
    *linked.get().expect("making a handle links its loader")
}

fn load<T: Asset>(file: &mut AssetFile) -> runaway::Result<Value> {
    Ok(Box::new(T::load(file)?))
}
