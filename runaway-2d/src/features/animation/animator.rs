//! The system that steps sprites through the frames of their clips.
//!
//! An animation knows how long its frame lasts, so the atlas is only consulted when that is over.

use std::fmt;

use runaway::Reporter;
use runaway::prelude::*;

use super::clip_frames::{ClipFrames, FrameList, NamedClip};
use super::frame_events::send_frame_events;
use super::playing::{Animation, AnimationEnded, Progress};
use crate::assets::{Assets, Atlas, FrameId, Handle};
use crate::base::{Map, Symbol};
use crate::features::sprite::Sprite;

/// Each animation points to the code that steps it, so a game that makes none links none of it.
#[derive(Clone, Copy)]
pub(super) struct Stepper(
    fn(&mut Animator, Entity, &mut Animation, &Sprite, Option<&mut Assets>, &mut Commands),
);

impl Default for Stepper {
    fn default() -> Stepper {
        Stepper(Animator::step)
    }
}

impl fmt::Debug for Stepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

#[derive(Default)]
pub(super) struct Animator {
    /// It holds `None` for a name that has been reported as wrong.
    named_clips: Map<(Handle<Atlas>, Symbol), Option<NamedClip>>,
    /// The revision of the assets from which `named_clips` was filled.
    assets_revision: u64,
    reporter: Reporter,
}

#[system]
impl Animator {
    #[late_update(allow_unmatched)]
    fn animate(
        &mut self,
        entity: Entity,
        animation: &mut Animation,
        sprite: &mut Sprite,
        assets: Option<&mut Assets>,
        commands: &mut Commands,
        dt: f32,
    ) {
        animation.add_time(dt);
        if animation.needs_frame() {
            animation.stepper.0(self, entity, animation, sprite, assets, commands);
        }
        if let Some(frame) = animation.frame() {
            sprite.frame = frame;
        }
    }

    /// Moves on to the frame that is due, and sends the events of those on the way.
    fn step(
        &mut self,
        entity: Entity,
        animation: &mut Animation,
        sprite: &Sprite,
        assets: Option<&mut Assets>,
        commands: &mut Commands,
    ) {
        let Some(progress) = self.catch_up(animation, sprite, assets) else { return };
        if !animation.events.is_empty() {
            let send = |event| commands.send_to(entity, event);
            send_frame_events(animation, &progress, &self.reporter, send);
        }
        if progress.has_ended {
            let clip = animation.clip.name().unwrap_or_default();
            commands.send_to(entity, AnimationEnded { clip });
        }
    }

    /// A clip whose frames cannot be found stays where it is, and gives `None`.
    fn catch_up(
        &mut self,
        animation: &mut Animation,
        sprite: &Sprite,
        assets: Option<&mut Assets>,
    ) -> Option<Progress> {
        let Some(assets) = assets else {
            self.reporter
                .error("an `Animation` needs the resource `Assets`; insert `Assets::new()`");
            return None;
        };
        // The list is taken out, so that it can be read while the animation changes.
        let listed = std::mem::take(&mut animation.clip.frames);
        let name = animation.clip.name;
        let frames = match sprite.atlas {
            Some(atlas) => self.frames_in_atlas(name, &listed, atlas, assets),
            None => self.frames_in_grid(name, &listed, sprite, assets),
        };
        let progress = frames.map(|frames| animation.catch_up(&frames));
        animation.clip.frames = listed;
        progress
    }

    fn frames_in_grid<'a>(
        &self,
        name: Option<Symbol>,
        listed: &'a [FrameId],
        sprite: &Sprite,
        assets: &mut Assets,
    ) -> Option<ClipFrames<'a>> {
        let list = match sprite.grid {
            Some(_) if !listed.is_empty() => FrameList::Listed(listed),
            Some(grid) if name.is_none() => {
                let image = assets.get_or_load(sprite.image)?;
                FrameList::All(grid.count(image.size()).max(1))
            }
            _ => {
                self.reporter.error(format_args!(
                    "cannot animate `{}`: a clip of frame numbers needs a sprite with a grid or an \
                     atlas, and a clip's name needs `Sprite::atlas`",
                    sprite.image.path()
                ));
                return None;
            }
        };
        Some(ClipFrames::looping(list, None))
    }

    fn frames_in_atlas<'a>(
        &'a mut self,
        name: Option<Symbol>,
        listed: &'a [FrameId],
        handle: Handle<Atlas>,
        assets: &'a mut Assets,
    ) -> Option<ClipFrames<'a>> {
        if self.assets_revision != assets.revision() {
            self.assets_revision = assets.revision();
            self.named_clips.clear();
        }
        let atlas = assets.get_or_load(handle)?;
        if !listed.is_empty() {
            return Some(ClipFrames::looping(FrameList::Listed(listed), Some(atlas)));
        }
        let Some(name) = name else {
            return Some(ClipFrames::looping(FrameList::All(atlas.frames().len()), Some(atlas)));
        };
        let named = self.named_clips.entry((handle, name)).or_insert_with(|| {
            let found = NamedClip::find(atlas, name.text());
            if let Err(problem) = &found {
                self.reporter.error(format_args!("in `{}` {problem}", handle.path()));
            }
            found.ok()
        });
        Some(named.as_ref()?.frames(atlas))
    }
}
