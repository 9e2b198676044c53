//! Times frames and counts draw calls from beneath both sides, at the OpenGL call.

use std::ffi::{CStr, CString, c_char, c_void};
use std::mem::transmute;
use std::sync::{Mutex, OnceLock};

use macroquad::miniquad::gl;

use crate::workloads::{Driver, Workload};

/// Frames before the timed ones, in which buffers grow and shaders are compiled.
const WARM_UP: usize = 3;

type Function = unsafe extern "C" fn();
type Draw = unsafe extern "C" fn(u32, i32, u32, *const c_void, i32);

static REAL_DRAW: OnceLock<Draw> = OnceLock::new();
static METER: Mutex<Option<Meter>> = Mutex::new(None);

struct Meter {
    workload: Workload,
    frames: Vec<Frame>,
}

#[derive(Clone, Copy)]
struct Frame {
    started: f64,
    /// When the last sprite reached the stub.
    submitted: Option<f64>,
    draw_calls: usize,
    sprites: usize,
}

/// What one process measured.
#[derive(Clone, Copy)]
pub struct Sample {
    /// The median CPU time of a frame.
    pub milliseconds: f64,
    /// The most in a frame.
    pub draw_calls: f64,
    pub peak_megabytes: f64,
}

/// With a stub, the driver's threads only clear and show the window, which is left out.
fn cpu_milliseconds(driver: Driver) -> f64 {
    let clock = match driver {
        Driver::Stubbed => libc::CLOCK_THREAD_CPUTIME_ID,
        Driver::Real => libc::CLOCK_PROCESS_CPUTIME_ID,
    };
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid to write.
    assert_eq!(unsafe { libc::clock_gettime(clock, &mut time) }, 0);
    time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
}

extern "C" fn draw(mode: u32, indices: i32, kind: u32, offset: *const c_void, instances: i32) {
    let mut meter = METER.lock().unwrap();
    let Meter { workload, frames } = meter.as_mut().unwrap();
    if let Some(frame) = frames.last_mut() {
        frame.draw_calls += 1;
        frame.sprites += (indices / 6 * instances) as usize;
        // Reading the clock is a system call, which would burden the side with more draw calls.
        if frame.sprites >= workload.least_drawn() {
            frame.submitted = Some(cpu_milliseconds(workload.driver));
        }
    }
    if workload.driver == Driver::Real {
        // SAFETY: the arguments are those that miniquad meant for this function.
        unsafe { REAL_DRAW.get().unwrap()(mode, indices, kind, offset, instances) }
    }
}

fn look_up(name: &CStr) -> Option<Function> {
    // SAFETY: the names end in nul, and `glXGetProcAddressARB` has this signature.
    unsafe {
        let library = libc::dlopen(c"libGL.so.1".as_ptr(), libc::RTLD_LAZY);
        assert!(!library.is_null(), "cannot load libGL.so.1");
        type LookUp = unsafe extern "C" fn(*const c_char) -> Option<Function>;
        let symbol = libc::dlsym(library, c"glXGetProcAddressARB".as_ptr());
        transmute::<*mut c_void, Option<LookUp>>(symbol).expect("libGL has GLX")(name.as_ptr())
    }
}

/// A side calls this once its window is open.
pub fn install(workload: Workload) {
    *METER.lock().unwrap() = Some(Meter { workload, frames: Vec::new() });
    gl::load_gl_funcs(|name| {
        let real = look_up(&CString::new(name).unwrap());
        // This is the only call by which miniquad draws.
        if name != "glDrawElementsInstanced" {
            return real;
        }
        // SAFETY: `Draw` is that function's signature, and miniquad casts ours back to it.
        unsafe {
            REAL_DRAW.set(transmute::<Function, Draw>(real?)).unwrap();
            Some(transmute::<Draw, Function>(draw))
        }
    });
}

/// A side calls this first in each frame, and stops when it gives `false`.
pub fn start_frame() -> bool {
    let mut meter = METER.lock().unwrap();
    let Meter { workload, frames } = meter.as_mut().unwrap();
    let started = cpu_milliseconds(workload.driver);
    frames.push(Frame { started, submitted: None, draw_calls: 0, sprites: 0 });
    frames.len() <= WARM_UP + workload.frames
}

/// # Panics
/// If a frame drew too few sprites, or too many.
pub fn finish() -> Sample {
    let Meter { workload, frames } = METER.lock().unwrap().take().expect("the window opened");
    let timed = frames[WARM_UP..].iter().zip(&frames[WARM_UP + 1..]);
    let times = timed.clone().map(|(frame, next)| {
        assert!(
            !workload.has_fixed_count() || frame.sprites == workload.sprites,
            "{} were drawn",
            frame.sprites
        );
        match workload.driver {
            Driver::Stubbed => frame.submitted.expect("too few were drawn") - frame.started,
            Driver::Real => next.started - frame.started,
        }
    });
    Sample {
        milliseconds: median(times),
        draw_calls: timed.map(|(frame, _)| frame.draw_calls).max().unwrap() as f64,
        peak_megabytes: peak_megabytes(),
    }
}

fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
