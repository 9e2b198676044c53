//! Reads a sound at any speed, for an output of any sample rate.

use std::sync::Arc;

use super::Sound;
use super::decoder::Decoder;
use super::file::Samples;

enum Source {
    Decoded { samples: Arc<[[f32; 2]]>, next: usize },
    Encoded(Decoder),
}

impl Source {
    /// Appends samples: about as many as are wanted, or a packet's. It returns false at the end.
    fn append(&mut self, window: &mut Vec<[f32; 2]>, wanted: usize) -> bool {
        match self {
            Source::Decoded { samples, next } => {
                let taken = &samples[*next..samples.len().min(*next + wanted)];
                window.extend_from_slice(taken);
                *next += taken.len();
                !taken.is_empty()
            }
            Source::Encoded(decoder) => decoder.append_packet(window).unwrap_or(false),
        }
    }

    fn rewind(&mut self) -> bool {
        match self {
            Source::Decoded { next, .. } => {
                *next = 0;
                true
            }
            Source::Encoded(decoder) => decoder.rewind().is_ok(),
        }
    }
}

pub(super) struct Reader {
    source: Source,
    looped: bool,
    samples_per_second: f64,
    /// The sample before the current one, the current one, and those that have been read ahead. A loop's
    /// start follows its end here, so the seam is like any other pair of samples.
    window: Vec<[f32; 2]>,
    /// How far it is from the current sample to the next.
    fraction: f64,
    /// How many samples of silence have been put after the sound's end.
    padding: usize,
}

impl Reader {
    pub fn new(sound: &Sound, speed: f32, looped: bool) -> Option<Reader> {
        let source = match sound.0.samples.clone() {
            Samples::Decoded(samples) => Source::Decoded { samples, next: 0 },
            Samples::Encoded(file) => Source::Encoded(Decoder::open(file).ok()?),
        };
        let samples_per_second = f64::from(sound.0.sample_rate) * f64::from(speed);
        let window = vec![[0.0; 2]];
        Some(Reader { source, looped, samples_per_second, window, fraction: 0.0, padding: 0 })
    }

    pub fn has_ended(&self) -> bool {
        self.padding >= self.window.len()
    }

    /// Adds the next samples to `sum`. Each side's gain goes in a straight line between the two given.
    pub fn add_to(&mut self, sum: &mut [[f32; 2]], sample_rate: u32, from: [f32; 2], to: [f32; 2]) {
        let step = self.samples_per_second / f64::from(sample_rate);
        let end = self.fraction + step * sum.len() as f64;
        self.fill_window(end as usize + 4);
        if [from, to] != [[0.0; 2]; 2] {
            let slope = [0, 1].map(|side| (to[side] - from[side]) / sum.len() as f32);
            let window = self.window.as_slice();
            // This loop indexes, and calls little, to stay quick in a debug build.
            let mut n = 0;
            while n < sum.len() {
                let position = self.fraction + step * n as f64;
                let at = position as usize;
                let t = (position - at as f64) as f32;
                let (a, b, c, d) = (window[at], window[at + 1], window[at + 2], window[at + 3]);
                let done = (n + 1) as f32;
                sum[n][0] += interpolate(a[0], b[0], c[0], d[0], t) * (from[0] + slope[0] * done);
                sum[n][1] += interpolate(a[1], b[1], c[1], d[1], t) * (from[1] + slope[1] * done);
                n += 1;
            }
        }
        self.window.drain(..end as usize);
        self.fraction = end.fract();
    }

    fn fill_window(&mut self, len: usize) {
        let mut len_at_rewind = None;
        while self.window.len() < len {
            let wanted = len - self.window.len();
            if self.source.append(&mut self.window, wanted) {
                continue;
            }
            // A lap that gave nothing would be tried for ever.
            self.looped &= len_at_rewind.replace(self.window.len()) != Some(self.window.len());
            if !(self.looped && self.source.rewind()) {
                self.padding += wanted;
                self.window.resize(len, [0.0; 2]);
            }
        }
    }
}

/// The Catmull-Rom curve through four samples, at `t` of the way from `b` to `c`.
fn interpolate(a: f32, b: f32, c: f32, d: f32, t: f32) -> f32 {
    let cubic = 3.0 * (b - c) + d - a;
    let square = 2.0 * a - 5.0 * b + 4.0 * c - d;
    b + 0.5 * t * (c - a + t * (square + t * cubic))
}
