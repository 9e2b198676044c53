//! Runs a game in a window, and lets a case steer it from another thread.
//!
//! The game waits in each frame for the case's next request, so one request is one frame.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use std::{env, fs, panic, thread};

use runaway::prelude::*;

use crate::picture::Picture;

const TITLE: &str = "Runaway window test";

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
    Game::new(TITLE, width, height)
}

/// Runs `game`, from an empty scene, until `script` returns.
pub fn play(game: Game, script: impl FnOnce(&Remote) + Send + 'static) {
    play_scene(game, |_| {}, script);
}

fn play_scene(game: Game, fill: fn(&mut World), script: impl FnOnce(&Remote) + Send + 'static) {
    let (sender, receiver) = channel();
    let script = thread::spawn(move || script(&Remote(sender)));
    let scene = move |world: &mut World| {
        world.insert_resource(Requests(Mutex::new(receiver)));
        world.add_system(systems![serve]);
        fill(world);
    };
    game.run(scene).unwrap();
    script.join().unwrap_or_else(|failure| panic::resume_unwind(failure));
}

/// The first frame of a scene, in a window of this size.
pub fn picture_of(width: u32, height: u32, fill: fn(&mut World)) -> Picture {
    let (sender, receiver) = channel();
    let script = move |remote: &Remote| sender.send(remote.picture_after(|_| {})).unwrap();
    play_scene(game(width, height), fill, script);
    receiver.recv().unwrap()
}

pub struct Remote(Sender<Request>);

impl Remote {
    /// Runs `work` in the update of the next frame.
    pub fn frame<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut World) -> T + Send + 'static,
    ) -> T {
        let (sender, receiver) = channel();
        self.0.send(Box::new(move |world| sender.send(work(world)).unwrap())).unwrap();
        receiver.recv().expect("the game is still running")
    }

    /// The very frame in which `change` is made.
    pub fn picture_after(&self, change: impl FnOnce(&mut World) + Send + 'static) -> Picture {
        let path = next_picture_path();
        let destination = path.clone();
        self.frame(move |world| {
            change(world);
            world.resource_mut::<Screen>().screenshot(destination);
        });
        // The file is written at the end of the frame.
        self.frame(|_| {});
        Picture::read(path)
    }

    /// Runs frames until `has_happened`.
    #[track_caller]
    pub fn until(&self, what: &str, has_happened: impl Fn(&World) -> bool + Copy + Send + 'static) {
        wait_for(what, || self.frame(move |world| has_happened(world)).then_some(()));
    }

    /// The window's id, for xdotool.
    pub fn window(&self) -> String {
        self.frame(|_| {});
        find_window(TITLE)
    }
}

/// Where no file is yet.
pub fn next_picture_path() -> PathBuf {
    static TAKEN: AtomicUsize = AtomicUsize::new(0);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("window");
    fs::create_dir_all(&folder).unwrap();
    let case = env::var(crate::CASE_VARIABLE).unwrap().replace("::", "-");
    let path = folder.join(format!("{case}-{}.png", TAKEN.fetch_add(1, Ordering::Relaxed)));
    if path.exists() {
        fs::remove_file(&path).unwrap();
    }
    path
}

/// Asks again and again, since the display server answers in its own time.
#[track_caller]
pub fn wait_for<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(20);
    loop {
        if let Some(found) = answer() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// Gives what it prints.
#[track_caller]
pub fn xdotool(arguments: &[&str]) -> String {
    let output = Command::new("xdotool").args(arguments).output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "xdotool {arguments:?} failed: {complaint}");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

pub fn find_window(title: &str) -> String {
    wait_for("the window to open", || {
        let search = ["search", "--onlyvisible", "--name", title];
        let found = Command::new("xdotool").args(search).output().unwrap().stdout;
        String::from_utf8(found).unwrap().lines().next().map(String::from)
    })
}
