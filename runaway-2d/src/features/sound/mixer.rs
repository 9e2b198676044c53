//! Carries a game's requests out on kira. Whatever the output is, it pulls samples from a renderer.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Tween};
use runaway::Reporter;

use super::{Channel, Mixing, Output, Playback, Request, SAMPLE_RATE, Sound, Voice};
use crate::assets::Assets;

/// The end of the mixer from which samples are pulled.
#[derive(Clone, Default)]
pub(super) struct Tap(Arc<Mutex<Option<Renderer>>>);

impl Tap {
    /// Interleaves this many channels.
    pub fn pull(&self, samples: &mut [f32], channels: u16) {
        match &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(renderer) => {
                renderer.on_start_processing();
                renderer.process(samples, channels);
            }
            None => samples.fill(0.0),
        }
    }
}

impl Backend for Tap {
    /// The tap to fill, and its sample rate.
    type Settings = (Tap, u32);
    type Error = std::convert::Infallible;

    fn setup(settings: (Tap, u32), _: usize) -> Result<(Tap, u32), Self::Error> {
        Ok(settings)
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(renderer);
        Ok(())
    }
}

#[cfg(target_family = "wasm")]
type Pull = Box<dyn Fn(&mut [f32])>;

#[cfg(target_family = "wasm")]
thread_local! {
    /// A closure, so that the page's call does not by itself pull the mixer into a silent game.
    static PAGE: std::cell::OnceCell<Pull> = const { std::cell::OnceCell::new() };
}

/// Gives the page its next samples, in interleaved stereo.
#[cfg(target_family = "wasm")]
pub(crate) fn render_into(samples: &mut [f32]) {
    samples.fill(0.0);
    PAGE.with(|page| page.get().into_iter().for_each(|pull| pull(samples)));
}

/// Starts pulling from the tap. It gives the sample rate, and what must be kept for that to go on.
fn open_speakers(tap: Tap) -> Result<(u32, Box<dyn Send>), String> {
    #[cfg(target_family = "wasm")]
    {
        PAGE.with(|page| _ = page.set(Box::new(move |samples| tap.pull(samples, 2))));
        Ok((SAMPLE_RATE, Box::new(())))
    }
    #[cfg(all(feature = "sound", not(target_family = "wasm")))]
    return super::device::open(tap);
    #[cfg(not(any(feature = "sound", target_family = "wasm")))]
    {
        drop(tap);
        Err("it was built without the feature `sound` of `runaway`".into())
    }
}

struct Desk {
    manager: AudioManager<Tap>,
    effects: TrackHandle,
    music: TrackHandle,
    voices: Vec<(Voice, StaticSoundHandle)>,
    _speakers: Box<dyn Send>,
}

fn decibels(volume: f32) -> Decibels {
    Decibels(if volume > 0.001 { 20.0 * volume.min(100.0).log10() } else { Decibels::SILENCE.0 })
}

fn over(seconds: f32) -> Tween {
    Tween { duration: Duration::try_from_secs_f32(seconds).unwrap_or_default(), ..Tween::default() }
}

// Kira fades evenly in decibels, which leaves a hole between two pieces of music. With these curves
// each is at 0.65 of its amplitude halfway.
fn rising(seconds: f32) -> Tween {
    Tween { easing: Easing::OutPowi(4), ..over(seconds) }
}

fn falling(seconds: f32) -> Tween {
    Tween { easing: Easing::InPowi(4), ..over(seconds) }
}

fn within(value: f32, least: f32, most: f32, usual: f32) -> f32 {
    if value.is_nan() { usual } else { value.clamp(least, most) }
}

impl Desk {
    fn open(output: Output) -> Result<Desk, String> {
        let tap = Tap::default();
        let (rate, speakers) = match output {
            Output::Speakers => open_speakers(tap.clone())?,
            _ => (SAMPLE_RATE, Box::new(()) as _),
        };
        let settings = AudioManagerSettings { backend_settings: (tap, rate), ..Default::default() };
        let Ok(mut manager) = AudioManager::<Tap>::new(settings);
        let mut track =
            || manager.add_sub_track(TrackBuilder::new()).map_err(|error| error.to_string());
        Ok(Desk {
            effects: track()?,
            music: track()?,
            manager,
            voices: Vec::new(),
            _speakers: speakers,
        })
    }

    fn play(&mut self, voice: Voice, sound: &Sound, playback: Playback, channel: Channel) {
        let data = (sound.0.volume(decibels(playback.volume)))
            .playback_rate(f64::from(within(playback.speed, 0.01, 100.0, 1.0)))
            .panning(within(playback.pan, -1.0, 1.0, 0.0))
            .fade_in_tween((playback.fade_in > 0.0).then(|| rising(playback.fade_in)));
        let data = if playback.looped { data.loop_region(..) } else { data };
        let track = if channel == Channel::Music { &mut self.music } else { &mut self.effects };
        // It only fails when the track is full, and one more sound would not be missed then.
        self.voices.extend(track.play(data).ok().map(|handle| (voice, handle)));
    }

    fn voice(&mut self, wanted: Voice) -> impl Iterator<Item = &mut StaticSoundHandle> {
        self.voices.iter_mut().filter(move |(voice, _)| *voice == wanted).map(|(_, handle)| handle)
    }

    fn apply(&mut self, request: Request, assets: &Assets) {
        match request {
            Request::Play(voice, playback, channel) => {
                assets
                    .get(playback.sound)
                    .into_iter()
                    .for_each(|sound| self.play(voice, sound, playback, channel));
            }
            Request::Fade(voice, volume, seconds) => {
                self.voice(voice)
                    .for_each(|handle| handle.set_volume(decibels(volume), over(seconds)));
            }
            Request::Stop(voice, seconds) => {
                self.voice(voice).for_each(|handle| handle.stop(falling(seconds)))
            }
            // Kira's default is a few milliseconds, which avoids a click.
            Request::Volume(Channel::All, volume) => {
                self.manager.main_track().set_volume(decibels(volume), Tween::default())
            }
            Request::Volume(Channel::Effects, volume) => {
                self.effects.set_volume(decibels(volume), Tween::default())
            }
            Request::Volume(Channel::Music, volume) => {
                self.music.set_volume(decibels(volume), Tween::default())
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Mixer {
    /// The inner `None` is for an output that could not be opened.
    desk: Option<Option<Desk>>,
}

impl Mixing for Mixer {
    fn apply(&mut self, requests: &mut Vec<Request>, output: Output, assets: &mut Assets) {
        if output != Output::Nowhere && self.desk.is_none() {
            let say =
                |cause| Reporter::default().warning(format_args!("the game runs silent: {cause}"));
            self.desk = Some(Desk::open(output).map_err(say).ok());
        }
        let mut desk = self.desk.as_mut().and_then(Option::as_mut);
        let mut waiting = Vec::new();
        requests.retain(|&request| {
            let waits = match request {
                Request::Play(voice, Playback { sound, .. }, _) => {
                    let is_on_its_way =
                        assets.get_or_load(sound).is_none() && !assets.has_failed(sound);
                    waiting.extend(is_on_its_way.then_some(voice));
                    is_on_its_way
                }
                Request::Fade(voice, ..) | Request::Stop(voice, _) => waiting.contains(&voice),
                Request::Volume(..) => false,
            };
            desk.iter_mut().filter(|_| !waits).for_each(|desk| desk.apply(request, assets));
            waits
        });
        if let Some(desk) = desk {
            desk.voices.retain(|(_, handle)| handle.state() != PlaybackState::Stopped);
        }
    }

    fn mix(&mut self, samples: &mut [[f32; 2]]) {
        if let Some(Some(desk)) = &mut self.desk {
            desk.manager.backend_mut().pull(samples.as_flattened_mut(), 2);
        }
    }
}
