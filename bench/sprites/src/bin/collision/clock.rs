//! Times ticks by the processor time of this thread.
#![allow(unsafe_code)]

pub const STEP: f32 = 1.0 / 60.0;

/// Ticks before the timed ones, in which things land and caches fill.
const WARM_UP: usize = 12;

const MOST_TICKS: usize = 200;

/// No more ticks are timed after this many milliseconds.
const PATIENCE: f64 = 200.0;

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The wall clock would also count the time given to other programs, which interrupt long updates
/// far more often than short ones.
fn processor_milliseconds() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it only writes to `time`, which outlives the call.
    let status = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    assert_eq!(status, 0, "this system has no clock of a thread's processor time");
    time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = processor_milliseconds();
    work();
    processor_milliseconds() - start
}

/// The mean, so that work which comes only now and then counts too.
pub fn milliseconds_a_tick(mut tick: impl FnMut()) -> f64 {
    for _ in 0..WARM_UP {
        tick();
    }
    let (mut total, mut ticks) = (0.0, 0);
    while ticks < MOST_TICKS && total < PATIENCE {
        total += milliseconds(&mut tick);
        ticks += 1;
    }
    total / ticks as f64
}
