//! Levels, prefabs and saves, as their users see them: a file a topic.

#[macro_use]
mod support;

mod checksums;
mod disk;
mod drafts;
mod editing;
mod errors;
mod habits;
mod importing;
mod levels;
mod limits;
mod loading;
mod model;
mod names;
mod prefab_children;
mod prefab_limits;
mod prefab_model;
mod prefabs;
mod references;
mod reloading;
#[cfg(feature = "2d")]
mod resume_2d;
mod resume_damage;
mod resume_model;
mod resuming;
mod saving;
mod spelling;
mod storage;
#[cfg(feature = "2d")]
mod two_d;
mod values;
