//! Volumes, and how they change over time.

/// This many decibels, and anything less, are silence.
pub(super) const SILENCE: f32 = -60.0;

pub(super) fn decibels(volume: f32) -> f32 {
    if volume > 0.001 { 20.0 * volume.min(100.0).log10() } else { SILENCE }
}

pub(super) fn amplitude(decibels: f32) -> f32 {
    if decibels > SILENCE { 10_f32.powf(decibels / 20.0) } else { 0.0 }
}

/// The amplitude of two volumes, one after the other.
pub(super) fn combined(volumes: [f32; 2]) -> f32 {
    let [first, second] = volumes.map(decibels);
    if first.min(second) > SILENCE { amplitude(first + second) } else { 0.0 }
}

/// The gains of the left and the right. Their power is the same for any pan.
pub(super) fn panned(pan: f32) -> [f32; 2] {
    let pan = clamp_or(pan, -1.0, 1.0, 0.0);
    [(1.0 - pan).sqrt(), (1.0 + pan).sqrt()]
}

/// Clamps a value, and gives `default` in place of NaN.
pub(super) fn clamp_or(value: f32, least: f32, most: f32, default: f32) -> f32 {
    if value.is_nan() { default } else { value.clamp(least, most) }
}

/// Fades that were even in decibels would leave a hole between two pieces of music. With `Early` and `Late`
/// each is at 0.65 of its amplitude halfway.
#[derive(Clone, Copy)]
pub(super) enum Curve {
    Even,
    Early,
    Late,
}

/// A value on its way to a goal.
pub(super) struct Ramp {
    start: f32,
    goal: f32,
    curve: Curve,
    seconds: f64,
    elapsed: f64,
}

impl Ramp {
    pub fn at(value: f32) -> Ramp {
        Ramp { start: value, goal: value, curve: Curve::Even, seconds: 0.0, elapsed: 0.0 }
    }

    /// Sets out from where it is now. A time that is negative, infinite or NaN counts as none.
    pub fn go_to(&mut self, goal: f32, seconds: f32, curve: Curve) {
        let seconds = if seconds.is_finite() { seconds.into() } else { 0.0 };
        *self = Ramp { start: self.value(), goal, curve, seconds, elapsed: 0.0 };
    }

    /// Like `go_to`, unless this is its goal already.
    pub fn follow(&mut self, goal: f32, seconds: f32) {
        if goal != self.goal {
            self.go_to(goal, seconds, Curve::Even);
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        self.elapsed += seconds;
    }

    pub fn has_arrived(&self) -> bool {
        self.elapsed >= self.seconds
    }

    pub fn value(&self) -> f32 {
        if self.has_arrived() {
            return self.goal;
        }
        let time = (self.elapsed / self.seconds) as f32;
        let way = match self.curve {
            Curve::Even => time,
            Curve::Early => 1.0 - (1.0 - time).powi(4),
            Curve::Late => time.powi(4),
        };
        self.start + (self.goal - self.start) * way
    }
}
