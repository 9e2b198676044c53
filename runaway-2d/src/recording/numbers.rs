//! Writes a float as its difference from the last one of its kind, which is exact and usually one byte.

/// A window's input is rounded to these steps, so that it is short. Any other value is still kept exactly.
pub(super) const STEPS_A_SECOND: f32 = 8192.0;
pub(super) const STEPS_A_PIXEL: f32 = 8.0;
pub(super) const STEPS_AN_AXIS: f32 = 128.0;

/// The last value of one thing that changes, such as the pointer's x.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub last: f32,
    steps_a_unit: f32,
}

impl Track {
    pub const fn new(steps_a_unit: f32) -> Track {
        Track { last: 0.0, steps_a_unit }
    }

    /// The lowest bit says whether the rest is a difference in steps, or in bit patterns.
    pub fn encode(&mut self, value: f32) -> u64 {
        let before = *self;
        self.last = value;
        let steps = self.steps();
        if self.value_of(steps).to_bits() == value.to_bits() {
            zigzag(steps.wrapping_sub(before.steps())) << 1
        } else {
            zigzag(value.to_bits().wrapping_sub(before.last.to_bits()) as i32) << 1 | 1
        }
    }

    pub fn decode(&mut self, code: u64) -> f32 {
        let difference = unzigzag((code >> 1) as u32);
        self.last = if code & 1 == 0 {
            self.value_of(self.steps().wrapping_add(difference))
        } else {
            f32::from_bits(self.last.to_bits().wrapping_add_signed(difference))
        };
        self.last
    }

    fn steps(&self) -> i32 {
        (self.last * self.steps_a_unit) as i32
    }

    fn value_of(&self, steps: i32) -> f32 {
        steps as f32 / self.steps_a_unit
    }
}

/// Makes small negative numbers small: 0, −1, 1, −2 become 0, 1, 2, 3.
fn zigzag(number: i32) -> u64 {
    u64::from(((number << 1) ^ (number >> 31)) as u32)
}

fn unzigzag(code: u32) -> i32 {
    (code >> 1) as i32 ^ -((code & 1) as i32)
}

/// What the encoder and the decoder both keep track of.
pub(super) struct Tracks {
    pub dt: Track,
    pub pointer: [Track; 2],
    pub wheel: [Track; 2],
    /// Fingers share these by the remainder of their ids.
    touches: [[Track; 2]; 4],
}

impl Tracks {
    pub fn new() -> Tracks {
        let point = [Track::new(STEPS_A_PIXEL); 2];
        Tracks { dt: Track::new(STEPS_A_SECOND), pointer: point, wheel: point, touches: [point; 4] }
    }

    pub fn touch(&mut self, id: u64) -> &mut [Track; 2] {
        &mut self.touches[(id % 4) as usize]
    }
}
