//! What the three programs have in common. They use plain floats, so that only the ECS differs.

use std::time::Instant;

pub const ENTITIES: u16 = 10_000;
pub const DT: f32 = 1.0 / 60.0;
const FRAMES: usize = 201;

/// Runs the frames, and gives their median in microseconds.
pub fn median_frame(mut frame: impl FnMut()) -> f64 {
    let mut times = [0.0; FRAMES].map(|_| {
        let start = Instant::now();
        frame();
        start.elapsed().as_secs_f64() * 1e6
    });
    times.sort_by(f64::total_cmp);
    times[FRAMES / 2]
}

/// Prints the median, and a checksum of the positions that is the same in any order.
pub fn report(median: f64, positions: impl Iterator<Item = [f32; 3]>) {
    let checksum: u64 = positions.flatten().map(|value| u64::from(value.to_bits())).sum();
    println!("{median:.1} {checksum}");
}
