//! Steps sprites through the frames of their clips.
//!
//! An animation knows how long its frame lasts, so the atlas is only consulted when that is over.

use runaway::prelude::*;
use runaway::{Reporter, did_you_mean};
use serde::{Deserialize, Serialize};

use super::clip::{Clip, name_or_fields};
use super::steps::Steps;
use crate::assets::{Assets, Handle};
use crate::base::{Map, PlayMode, Symbol};
use crate::features::atlas::{Atlas, FrameId};
use crate::features::sprite::Sprite;

const DEFAULT_FPS: f32 = 10.0;

/// No frame is shorter than this, so that a clip always takes time.
const SHORTEST: f64 = 1e-4;

/// A frame is over when only `f32` rounding is left of it.
const ROUNDING: f64 = 1e-6;

/// Plays a [`Clip`] on the entity's [`Sprite`], which has an atlas or a grid.
///
/// ```
/// # use runaway::prelude::*;
/// #[update]
/// fn choose_clip(animation: &mut Animation, input: &Input) {
///     animation.play(if input.down(Key::Right) { "walk" } else { "idle" });
/// }
///
/// # let mut world = World::new();
/// world.spawn((Transform::at(400.0, 300.0), Sprite::atlas("hero.json"), Animation::new("idle")));
/// ```
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Animation {
    #[serde(deserialize_with = "name_or_fields")]
    clip: Clip,
    /// A factor on time, of 0 or more.
    pub speed: f32,
    paused: bool,
    finished: bool,
    /// How many frames it has left behind, and the seconds since.
    step: u64,
    elapsed: f64,
    /// That step's frame and its length, once they have been looked up.
    #[serde(skip)]
    showing: Option<(FrameId, f64)>,
}

/// An event that is sent to an entity when its clip ends. One that loops for ever never does.
#[derive(Event, Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct AnimationEnded {
    /// The clip's name, or `""`.
    pub clip: &'static str,
}

impl Default for Animation {
    /// Loops over all frames.
    fn default() -> Animation {
        Animation::new(Clip::default())
    }
}

impl Animation {
    /// Plays a clip from its start.
    pub fn new(clip: impl Into<Clip>) -> Animation {
        Animation {
            clip: clip.into(),
            speed: 1.0,
            paused: false,
            finished: false,
            step: 0,
            elapsed: 0.0,
            showing: None,
        }
    }

    /// Sets [`speed`](Self::speed).
    #[must_use]
    pub fn speed(self, speed: f32) -> Animation {
        Animation { speed, ..self }
    }

    /// Plays a clip, and ends a pause. The clip that it has already goes on where it is, even at
    /// its end, so this may be called in every frame.
    pub fn play(&mut self, clip: impl Into<Clip>) {
        let clip = clip.into();
        if clip != self.clip {
            self.clip = clip;
            self.restart();
        }
        self.paused = false;
    }

    /// Goes back to the start of its clip.
    pub fn restart(&mut self) {
        (self.step, self.elapsed, self.finished, self.showing) = (0, 0.0, false, None);
    }

    /// Holds its frame.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether its clip has ended.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Its clip.
    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    /// Moves on by all the frames that its time pays for. Gives whether the clip has just ended.
    fn catch_up(&mut self, reel: &Reel) -> bool {
        let clip = &self.clip;
        let order = Steps { mode: clip.mode.unwrap_or(reel.mode), frames: reel.len() as u64 };
        let steps = order.total(clip.repeat.or(reel.repeat.filter(|_| clip.mode.is_none())));
        let at = |step| {
            let frame = reel.frame(order.place(step) as usize);
            let own = || reel.atlas?.frame(frame).ok()?.duration;
            let seconds = clip.fps.map(f32::recip).or_else(own).unwrap_or(DEFAULT_FPS.recip());
            (frame, f64::from(seconds).max(SHORTEST))
        };
        let (last, period) = (steps.map_or(u64::MAX, |steps| steps - 1), order.period());
        self.step = self.step.min(last);
        let (mut showing, mut taken, mut lap) = (at(self.step), 0, 0.0);
        while !self.finished && self.elapsed >= showing.1 * (1.0 - ROUNDING) {
            if self.step == last {
                (self.finished, self.elapsed, self.showing) = (true, 0.0, Some(showing));
                return true;
            }
            (self.step, self.elapsed) = (self.step + 1, self.elapsed - showing.1);
            (taken, lap) = (taken + 1, lap + showing.1);
            if taken == period {
                // A whole lap has been measured, so the rest need not be walked.
                let laps = ((self.elapsed / lap) as u64).min((last - self.step) / period);
                (self.step, self.elapsed) =
                    (self.step + laps * period, self.elapsed - laps as f64 * lap);
            }
            showing = at(self.step);
        }
        self.showing = Some(showing);
        false
    }
}

/// The frames of a clip, found for one sprite. There is at least one.
struct Reel<'a> {
    frames: Frames<'a>,
    atlas: Option<&'a Atlas>,
    mode: PlayMode,
    repeat: Option<u32>,
}

enum Frames<'a> {
    Run(std::ops::Range<usize>),
    Listed(&'a [FrameId]),
}

impl Reel<'_> {
    fn len(&self) -> usize {
        match &self.frames {
            Frames::Run(run) => run.len(),
            Frames::Listed(list) => list.len(),
        }
    }

    fn frame(&self, place: usize) -> FrameId {
        match &self.frames {
            Frames::Run(run) => (run.start + place).into(),
            Frames::Listed(list) => list[place],
        }
    }
}

/// What a clip's name stands for in an atlas.
struct Named {
    frames: Vec<FrameId>,
    mode: PlayMode,
    repeat: Option<u32>,
}

impl Named {
    fn find(atlas: &Atlas, name: &str) -> Result<Named, String> {
        if let Some(tag) = atlas.tags().iter().find(|tag| tag.name == name) {
            return Ok(Named {
                frames: tag.frames.clone().map(FrameId::from).collect(),
                mode: tag.mode,
                repeat: tag.repeat,
            });
        }
        let names = atlas.frames().iter().map(|frame| frame.name.as_str());
        let mut found: Vec<_> =
            names.clone().zip(0usize..).filter(|(frame, _)| frame.starts_with(name)).collect();
        found.sort_by(|a, b| alphanumeric_sort::compare_str(a.0, b.0));
        if found.is_empty() {
            let prefixes = names
                .filter_map(|frame| frame.split(|letter: char| letter.is_ascii_digit()).next());
            let known = atlas.tags().iter().map(|tag| tag.name.as_str()).chain(prefixes);
            let hint = did_you_mean(name, known)
                .unwrap_or_else(|| "name a tag, or the start of some frames' names".into());
            return Err(format!("there is no clip `{name}`; {hint}"));
        }
        Ok(Named {
            frames: found.into_iter().map(|(_, index)| index.into()).collect(),
            mode: PlayMode::Loop,
            repeat: None,
        })
    }
}

#[derive(Default)]
pub(super) struct Animator {
    /// `None` for a name that has been reported as wrong.
    named: Map<(Handle<Atlas>, Symbol), Option<Named>>,
    /// That of the assets when `named` was filled.
    revision: u64,
    reporter: Reporter,
}

#[system]
impl Animator {
    #[late_update]
    fn animate(
        &mut self,
        entity: Entity,
        animation: &mut Animation,
        sprite: &mut Sprite,
        assets: Option<&mut Assets>,
        commands: &mut Commands,
        dt: f32,
    ) {
        let passed = dt * animation.speed;
        if !(animation.paused || animation.finished) && passed > 0.0 && passed.is_finite() {
            animation.elapsed += f64::from(passed);
        }
        let is_due = animation
            .showing
            .is_none_or(|(_, seconds)| animation.elapsed >= seconds * (1.0 - ROUNDING));
        if is_due && self.step(animation, sprite, assets) == Some(true) {
            commands.send_to(
                entity,
                AnimationEnded { clip: animation.clip.name().unwrap_or_default() },
            );
        }
        if let Some((frame, _)) = animation.showing {
            sprite.frame = frame;
        }
    }

    /// Gives whether the clip has just ended, or `None` while its frames cannot be found.
    fn step(
        &mut self,
        animation: &mut Animation,
        sprite: &Sprite,
        assets: Option<&mut Assets>,
    ) -> Option<bool> {
        let Some(assets) = assets else {
            self.reporter
                .error("an `Animation` needs the resource `Assets`; insert `Assets::new()`");
            return None;
        };
        let own = std::mem::take(&mut animation.clip.frames);
        let reel = self.reel(animation.clip.name, &own, sprite, assets);
        let ended = reel.map(|reel| animation.catch_up(&reel));
        animation.clip.frames = own;
        ended
    }

    fn reel<'a>(
        &'a mut self,
        name: Option<Symbol>,
        own: &'a [FrameId],
        sprite: &Sprite,
        assets: &'a mut Assets,
    ) -> Option<Reel<'a>> {
        let plain =
            |frames, atlas| Some(Reel { frames, atlas, mode: PlayMode::Loop, repeat: None });
        let Some(handle) = sprite.atlas else {
            return match (sprite.grid, name) {
                (Some(_), _) if !own.is_empty() => plain(Frames::Listed(own), None),
                (Some(grid), None) => plain(
                    Frames::Run(0..grid.count(assets.get_or_load(sprite.image)?.size()).max(1)),
                    None,
                ),
                _ => {
                    self.reporter.error(format_args!(
                        "cannot animate `{}`: a clip of frame numbers needs a sprite with a grid or an atlas, and a \
                         clip's name needs `Sprite::atlas`",
                        sprite.image.path()
                    ));
                    None
                }
            };
        };
        if std::mem::replace(&mut self.revision, assets.revision()) != assets.revision() {
            self.named.clear();
        }
        let atlas = assets.get_or_load(handle)?;
        match name {
            _ if !own.is_empty() => plain(Frames::Listed(own), Some(atlas)),
            None => plain(Frames::Run(0..atlas.frames().len()), Some(atlas)),
            Some(name) => {
                let report =
                    |problem| self.reporter.error(format_args!("in `{}` {problem}", handle.path()));
                let named = self
                    .named
                    .entry((handle, name))
                    .or_insert_with(|| Named::find(atlas, name.text()).map_err(report).ok());
                let Named { frames, mode, repeat } = named.as_ref()?;
                Some(Reel {
                    frames: Frames::Listed(frames),
                    atlas: Some(atlas),
                    mode: *mode,
                    repeat: *repeat,
                })
            }
        }
    }
}
