//! A voice as the output's thread has it: its samples, and the volumes that they pass through.

use std::sync::{Arc, Mutex};

use super::levels::{Curve, Ramp, SILENCE, amplitude, clamp_or, decibels};
use super::reader::Reader;
use super::{Playback, Sound};

/// A pause or a channel's new volume takes this many seconds, since a jump would click.
const GLIDE: f32 = 0.0075;

/// A new place takes longer than a frame, so that the frames' steps join into one movement.
const MOVEMENT: f32 = 0.05;

/// What the game wants of a track. It is a state and not a queue, so it cannot pile up unheard.
#[derive(Default)]
pub(super) struct Orders {
    pub channel_amplitude: f32,
    /// The gains of the left and the right, from the pan and the place.
    pub sides: [f32; 2],
    pub is_paused: bool,
    /// A volume, and the seconds in which to reach it.
    pub fade: Option<(f32, f32)>,
    /// The seconds in which to fade out.
    pub stop: Option<f32>,
}

pub(super) struct Track {
    reader: Reader,
    orders: Arc<Mutex<Orders>>,
    /// The voice's own volume, in decibels.
    volume: Ramp,
    /// The fade in at the start and out at the stop, in decibels.
    envelope: Ramp,
    /// The channel's amplitude, or 0 while paused.
    channel: Ramp,
    sides: [Ramp; 2],
    /// The gains of the last sample.
    gains: [f32; 2],
    is_paused: bool,
    is_stopping: bool,
    /// Whether it was told to stop during a pause. One that was fading out before goes on with that afterwards.
    ends_in_pause: bool,
}

impl Track {
    /// It has the volumes of `first` from its first sample, and takes later ones from `orders`.
    pub fn new(
        sound: &Sound,
        playback: Playback,
        first: &Orders,
        orders: Arc<Mutex<Orders>>,
    ) -> Option<Track> {
        let mut envelope = Ramp::at(SILENCE);
        envelope.go_to(0.0, playback.fade_in, Curve::Early);
        let mut track = Track {
            reader: Reader::new(
                sound,
                clamp_or(playback.speed, 0.01, 100.0, 1.0),
                playback.looped,
            )?,
            orders,
            volume: Ramp::at(decibels(playback.volume)),
            envelope,
            channel: Ramp::at(first.channel_amplitude),
            sides: first.sides.map(Ramp::at),
            gains: [0.0; 2],
            is_paused: false,
            is_stopping: false,
            ends_in_pause: false,
        };
        track.gains = track.current_gains();
        Some(track)
    }

    pub fn take_orders(&mut self) {
        // A device cannot wait for the game. What is missed now is taken the next time.
        let Ok(mut orders) = self.orders.try_lock() else { return };
        self.is_paused = orders.is_paused;
        self.channel.follow(if orders.is_paused { 0.0 } else { orders.channel_amplitude }, GLIDE);
        for (side, gain) in self.sides.iter_mut().zip(orders.sides) {
            side.follow(gain, MOVEMENT);
        }
        if let Some((volume, seconds)) = orders.fade.take() {
            self.volume.go_to(decibels(volume), seconds, Curve::Even);
        }
        if let Some(seconds) = orders.stop.take() {
            self.envelope.go_to(SILENCE, seconds, Curve::Late);
            self.is_stopping = true;
            self.ends_in_pause = orders.is_paused;
        }
    }

    /// Adds its next samples to `sum`, and returns whether it has more.
    pub fn add_to(&mut self, sum: &mut [[f32; 2]], sample_rate: u32) -> bool {
        if self.is_stopping && self.envelope.has_arrived() {
            return false;
        }
        if self.is_paused && self.channel.has_arrived() {
            return !self.ends_in_pause;
        }
        let [left, right] = &mut self.sides;
        for ramp in [&mut self.volume, &mut self.envelope, &mut self.channel, left, right] {
            ramp.advance(sum.len() as f64 / f64::from(sample_rate));
        }
        let gains = self.current_gains();
        self.reader.add_to(sum, sample_rate, self.gains, gains);
        self.gains = gains;
        !self.reader.has_ended()
    }

    fn current_gains(&self) -> [f32; 2] {
        let own = amplitude(self.volume.value()) * amplitude(self.envelope.value());
        self.sides.each_ref().map(|side| own * self.channel.value() * side.value())
    }
}
