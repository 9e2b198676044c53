//! Runs a game in a window, and does to that window what a player would, through Windows itself.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use std::{fmt, panic, ptr, thread};

use runaway::prelude::*;

const TITLE: &CStr = c"Runaway on Windows";

pub const MINIMIZE: i32 = 6;
pub const RESTORE: i32 = 9;
pub const LEFT_DOWN: u32 = 2;
pub const LEFT_UP: u32 = 4;

// SAFETY: these are the signatures in Windows' headers. A bad handle only makes a call fail.
#[link(name = "user32")]
unsafe extern "system" {
    fn FindWindowA(class: *const c_char, title: *const c_char) -> isize;
    safe fn GetWindowRect(window: isize, edges: &mut [i32; 4]) -> i32;
    safe fn GetClientRect(window: isize, edges: &mut [i32; 4]) -> i32;
    safe fn GetDpiForSystem() -> u32;
    safe fn GetSystemMetrics(index: i32) -> i32;
    pub safe fn IsIconic(window: isize) -> i32;
    pub safe fn ShowWindowAsync(window: isize, how: i32) -> i32;
    safe fn mouse_event(flags: u32, x: u32, y: u32, data: u32, extra: usize);
}

// SAFETY: as above.
#[link(name = "imm32")]
unsafe extern "system" {
    pub safe fn ImmGetContext(window: isize) -> isize;
}

pub fn window() -> isize {
    // SAFETY: the class may be null, and the title ends with a zero.
    unsafe { FindWindowA(ptr::null(), TITLE.as_ptr()) }
}

/// The left, top, right and bottom of the window's frame.
pub fn outer_edges() -> [i32; 4] {
    let mut edges = [0; 4];
    GetWindowRect(window(), &mut edges);
    edges
}

pub fn inner_size() -> UVec2 {
    let mut edges = [0; 4];
    GetClientRect(window(), &mut edges);
    ivec2(edges[2], edges[3]).as_uvec2()
}

pub fn display_size() -> UVec2 {
    ivec2(GetSystemMetrics(0), GetSystemMetrics(1)).as_uvec2()
}

/// Moves the mouse to a point of the display, and does this to its buttons there.
pub fn move_mouse(to: IVec2, buttons: u32) {
    const MOVE_TO: u32 = 0x8001;
    let share = to.as_uvec2() * 65536 / display_size();
    mouse_event(MOVE_TO | buttons, share.x, share.y, 0, 0);
}

pub fn display_scale() -> f32 {
    GetDpiForSystem() as f32 / 96.0
}

type Request = Box<dyn FnOnce(&mut World) + Send>;

#[derive(Resource)]
struct Requests(Mutex<Receiver<Request>>);

#[update]
fn serve(requests: &Requests, scenes: &mut Scenes, commands: &mut Commands) {
    match requests.0.lock().unwrap().recv() {
        Ok(request) => commands.run(request),
        Err(_) => scenes.quit(),
    }
}

pub fn game(width: u32, height: u32) -> Game {
    Game::new(TITLE.to_str().unwrap(), width, height)
}

/// Runs `game` until `script` returns. Each of the script's requests is one frame.
pub fn play(game: Game, script: fn(&Remote)) {
    let (sender, receiver) = channel();
    let script = thread::spawn(move || {
        let remote = Remote(sender);
        remote.frame(|_| {});
        script(&remote)
    });
    let scene = move |world: &mut World| {
        world.insert_resource(Requests(Mutex::new(receiver)));
        world.add_system(systems![serve]);
    };
    game.run(scene).unwrap();
    script.join().unwrap_or_else(|failure| panic::resume_unwind(failure));
}

pub struct Remote(Sender<Request>);

impl Remote {
    pub fn frame<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut World) -> T + Send + 'static,
    ) -> T {
        let (sender, receiver) = channel();
        self.0.send(Box::new(move |world| sender.send(work(world)).unwrap())).unwrap();
        receiver.recv().expect("the game is still running")
    }

    /// Changes the screen, and gives the window some frames to follow.
    pub fn ask(&self, change: fn(&mut Screen)) {
        self.frame(move |world| change(world.resource_mut()));
        for _ in 0..3 {
            self.frame(|_| {});
        }
    }

    /// Runs frames until `look` gives what is expected.
    #[track_caller]
    pub fn expect<T: PartialEq + fmt::Debug + Send + 'static>(
        &self,
        expected: T,
        look: fn(&World) -> T,
    ) {
        let deadline = Instant::now() + Duration::from_secs(10);
        loop {
            let found = self.frame(move |world| look(world));
            if found == expected {
                return;
            }
            assert!(Instant::now() < deadline, "expected {expected:?}, and found {found:?}");
            thread::sleep(Duration::from_millis(20));
        }
    }
}
