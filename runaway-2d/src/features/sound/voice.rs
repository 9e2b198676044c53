//! A voice as the game's thread has it, from the request to play until its track has ended.

use std::sync::{Arc, Mutex};

use runaway::prelude::*;

use super::levels::{combined, panned};
use super::placing::Place;
use super::request::Settings;
use super::scene::SceneRef;
use super::speakers::lock;
use super::track::{Orders, Track};
use super::{Channel, Playback, Sound, Voice};
use crate::assets::Assets;
use crate::space::{CameraView, Placements};

pub(super) struct LiveVoice {
    pub id: Voice,
    pub playback: Playback,
    pub channel: Channel,
    /// Whether it was asked for while new sounds were suppressed.
    pub was_suppressed: bool,
    pub is_paused: bool,
    /// Whether its file has been late for a frame.
    is_late: bool,
    /// Whether it is tied to a scene that is not on top.
    pub is_covered: bool,
    scene: Option<SceneRef>,
    state: State,
    /// Where in the world it last was.
    point: Option<Vec2>,
    sides: [f32; 2],
    orders: Arc<Mutex<Orders>>,
}

enum State {
    Loading,
    Ready(Sound),
    Started,
    Dropped,
}

impl LiveVoice {
    pub fn new(id: Voice, playback: Playback, channel: Channel, scene: Option<SceneRef>) -> Self {
        LiveVoice {
            id,
            playback,
            channel,
            was_suppressed: false,
            is_paused: false,
            is_late: false,
            is_covered: false,
            scene,
            state: State::Loading,
            point: None,
            sides: panned(playback.pan),
            orders: Arc::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        match self.state {
            State::Loading | State::Ready(_) => false,
            // The track holds the other reference, until it ends.
            State::Started => Arc::strong_count(&self.orders) == 1,
            State::Dropped => true,
        }
    }

    pub fn load(&mut self, assets: &mut Assets) {
        if matches!(self.state, State::Loading) {
            if let Some(sound) = assets.get_or_load(self.playback.sound) {
                self.state = State::Ready(sound.clone());
            } else if assets.has_failed(self.playback.sound) {
                self.state = State::Dropped;
            } else {
                self.is_late = true;
            }
        }
    }

    /// Unless it `takes_time`, a voice that has yet to start has the volume from its first sample.
    pub fn fade(&mut self, volume: f32, seconds: f32, takes_time: bool) {
        if takes_time || matches!(self.state, State::Started) {
            lock(&self.orders).fade = Some((volume, seconds));
        } else {
            lock(&self.orders).fade = None;
            self.playback.volume = volume;
        }
    }

    /// Unless it `takes_time`, a voice that has yet to start is never heard. Nor is one whose file is late.
    pub fn stop(&mut self, seconds: f32, takes_time: bool) {
        if (takes_time && !self.is_late) || matches!(self.state, State::Started) {
            lock(&self.orders).stop = Some(seconds);
        } else {
            self.state = State::Dropped;
        }
    }

    /// Ends it as quickly as a pause does, which is without a click.
    fn end(&mut self) {
        self.is_paused = true;
        self.stop(1.0, false);
    }

    /// Notes what has become of its scene and its entity. `world` is that of the scene `top`.
    pub fn observe(&mut self, top: &SceneRef, world: &World) {
        let Some(scene) = &self.scene else { return };
        self.is_covered = scene != top;
        if scene.has_ended() {
            return self.end();
        }
        match self.playback.placing.place {
            Some(Place::Point(point)) => self.point = Some(point),
            Some(Place::Entity(entity)) if !self.is_covered => {
                let places = world.get_resource::<Placements>();
                let point = places.and_then(|places| places.position(entity));
                self.point = if self.playback.looped { point } else { point.or(self.point) };
                if self.playback.looped && !world.contains(entity) {
                    self.end();
                }
            }
            _ => {}
        }
    }

    pub fn needs_listeners(&self) -> bool {
        self.playback.placing.place.is_some() && !self.is_covered
    }

    pub fn place(&mut self, listeners: &[CameraView], world: &World) {
        let Playback { placing, pan, .. } = self.playback;
        let sides = self.point.map(|point| placing.sides(point, pan, listeners, world));
        self.sides = sides.unwrap_or_default();
    }

    /// Brings its track's orders up to date. It returns the track if that is to start now.
    pub fn steer(&mut self, settings: Settings) -> Option<Track> {
        let channels = [self.channel as usize, Channel::All as usize];
        let mut orders = lock(&self.orders);
        orders.channel_amplitude = combined(channels.map(|channel| settings.volumes[channel]));
        orders.sides = self.sides;
        orders.is_paused = self.is_paused
            || self.is_covered
            || channels.iter().any(|&channel| settings.paused[channel]);

        let State::Ready(sound) = &self.state else { return None };
        if orders.is_paused || (self.was_suppressed && settings.is_suppressed) {
            if orders.stop.is_some() {
                self.state = State::Dropped;
            }
            return None;
        }
        let track = Track::new(sound, self.playback, &orders, self.orders.clone());
        self.state = State::Started;
        track
    }
}
