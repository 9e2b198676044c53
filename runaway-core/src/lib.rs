//! The core of Runaway: entities, components, and plain functions that run on them.
//!
//! Games depend on the `runaway` crate, which re-exports all of this.

// Generated code names the facade, and so works in here too.
extern crate self as runaway;

/// Calls a macro with 0 to 17 pairs of a type name and a value name: 16 parameters and `self`.
macro_rules! for_each_tuple {
    ($each:ident) => {
        for_each_tuple!($each:
            T16 t16 T15 t15 T14 t14 T13 t13 T12 t12 T11 t11 T10 t10 T9 t9 T8 t8
            T7 t7 T6 t6 T5 t5 T4 t4 T3 t3 T2 t2 T1 t1 T0 t0);
    };
    ($each:ident:) => {
        $each!();
    };
    ($each:ident: $T:ident $t:ident $($rest:ident)*) => {
        $each!($T $t $($rest)*);
        for_each_tuple!($each: $($rest)*);
    };
}

mod abilities;
mod entity;
mod files;
mod function;
mod hash;
pub mod inspection;
mod kind;
pub mod motion;
mod plugin;
mod query;
mod random;
mod report;
mod result;
mod schedule;
mod sort;
mod storage;
mod text;
mod timer;
mod tracking;
mod world;

pub use entity::Entity;
pub use files::{
    CurrentLevel, InLevel, Level, LevelChain, LevelFiles, LevelGenerator, LevelSource, LoadError,
    LoadErrors, Loaded, NoSuchPrefab, Savable, SaveError, did_you_mean, write_atomically,
};
pub use kind::{Component, Event, Resource};
pub use query::{Filter, Iter, Others, Query, ReadOnlyQuery, View, With, Without};
pub use random::{Random, RandomRange};
pub use report::Reporter;
pub use result::Result;
pub use runaway_macros::{
    Bundle, Component, Event, Resource, draw, late_update, on_add, on_event, on_remove, system,
    update,
};
pub use schedule::{Clock, System, SystemId, SystemList, Time};
pub use storage::{Bundle, Hierarchy};
pub use text::{NotText, decode_text};
pub use timer::Timer;
pub use world::{
    Cause, Commands, DrawFunction, Explanation, Inspection, NoSuchEntity, ParentError, Stats,
    SystemStats, Verdict, World,
};
pub use {glam, serde};

/// Hot reloading of levels that come from somewhere other than a file or an asset.
pub mod reload {
    pub use crate::files::WatchedText;
}

/// Levels of other formats than RON.
pub mod import {
    pub use crate::files::{Blueprint, Importer, Value};
}

/// Further things that a function, a view or a condition can take.
pub mod params {
    pub use crate::query::{AnyOf, Choices};
    pub use crate::schedule::ConditionInput;
    pub use crate::tracking::{EventIter, Events, Previous};
}

/// What a renderer, a physics engine or another front end of your own may need.
pub mod frontend {
    pub use crate::plugin::PluginHost;
    pub use crate::storage::HierarchyVersion;
    pub use crate::world::{Chunk, ColumnVersion, KnownRows};
}

/// What decides what a save holds.
pub mod saves {
    pub use crate::files::NotSaved;
}

/// Exact copies of a world, and of single entities.
pub mod snapshots {
    pub use crate::world::{DuplicateError, Snapshot, SnapshotError};
}

/// Any serde value as text, in the notation of levels and saves.
pub mod values {
    pub use crate::files::{from_text, to_text};
}

/// The names that most programs use.
pub mod prelude {
    pub use glam::{
        Affine2, DVec2, DVec3, IVec2, IVec3, Mat2, Mat3, Mat4, Quat, UVec2, UVec3, Vec2,
        Vec2Swizzles, Vec3, Vec3A, Vec3Swizzles, Vec4, ivec2, ivec3, uvec2, uvec3, vec2, vec3,
        vec4,
    };

    pub use crate::{
        Bundle, Cause, Clock, Commands, Component, CurrentLevel, Entity, Event, Hierarchy, InLevel,
        LevelFiles, LevelGenerator, LevelSource, LoadError, Loaded, NoSuchEntity, Others,
        ParentError, Random, Resource, SaveError, System, SystemId, SystemList, Time, Timer, View,
        With, Without, World, draw, late_update, on_add, on_event, on_remove, system, systems,
        update,
    };
}

/// What generated code and Runaway's other crates use. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use std::clone::Clone;
    pub use std::marker::{PhantomData, Send, Sync};
    pub use std::option::Option;
    pub use std::primitive::{bool, str};
    pub use std::vec::Vec;

    // The error for two derives on one type only names this trait, by the first of its names.
    pub use crate::kind::Data as OnlyOneOfComponentResourceEvent;

    pub use crate::abilities::{Abilities, HoldsOther, Lacks, Probe, ValueProbe};
    pub use crate::files::{game_folders, when_free};
    pub use crate::function::{
        Declared, Options, Outcome, Param, Receiver, ReceiverMut, ReceiverSync, Trigger,
        Understood, and, any, changed, choice, declare, field, if_supplied, judge, param, second,
        view_param, with, without,
    };
    pub use crate::hash::{Map, Set};
    pub use crate::kind::{ComponentKind, Data, EventKind, ResourceKind, TypeSlot};
    pub use crate::plugin::{Install, Prepare, call_with_world, install_plugin};
    pub use crate::schedule::Annotated;
    pub use crate::sort::{sort_by, sort_by_key};
    pub use crate::storage::Parts;
}
