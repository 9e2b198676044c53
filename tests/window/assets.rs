//! Images that change, go or fail to load while they are on screen.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use runaway::prelude::*;

use crate::picture::*;
use crate::remote::{game, play};
use crate::sprites::{add_image, from_corner};

cases![
    a_png_file_is_drawn_pixel_for_pixel,
    a_replaced_image_shows_in_the_same_frame,
    a_changed_pixel_shows_in_the_same_frame,
    an_image_in_the_place_of_a_removed_one_shows_its_own_pixels,
    a_missing_file_draws_the_placeholder_and_logs_once,
    a_truncated_png_draws_the_placeholder_and_logs_once,
    a_path_in_the_wrong_case_draws_the_placeholder_and_logs_once,
];

fn gradient(x: u32, y: u32) -> Rgb {
    [x as u8 * 6, y as u8 * 8, 90]
}

/// The running case's own.
pub fn empty_folder() -> PathBuf {
    let case = std::env::var(crate::CASE_VARIABLE).unwrap().replace("::", "-");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("window-assets").join(case);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// A folder with `whole.png`, which is 40×30, and its first half as `cut.png`.
fn folder() -> PathBuf {
    let folder = empty_folder();
    Image::from_fn(40, 30, |x, y| color(gradient(x, y))).save(folder.join("whole.png")).unwrap();
    let bytes = fs::read(folder.join("whole.png")).unwrap();
    fs::write(folder.join("cut.png"), &bytes[..bytes.len() / 2]).unwrap();
    folder
}

fn a_png_file_is_drawn_pixel_for_pixel() {
    play(game(200, 100).share(Assets::in_folder(folder())), |remote| {
        let picture = remote.picture_after(|world| {
            world.spawn(from_corner(0, 0, Sprite::new("whole.png")));
        });
        picture.assert(|x, y| if within(x, y, [0, 0, 40, 30]) { gradient(x, y) } else { BLACK });
    });
}

/// Widths of images that share a texture, and of images that have their own.
const WIDTHS: [u32; 5] = [20, 50, 3000, 3000, 30];
const COLORS: [Rgb; 5] = [RED, GREEN, BLUE, YELLOW, WHITE];

fn a_replaced_image_shows_in_the_same_frame() {
    play(game(200, 100), |remote| {
        remote.frame(|world| {
            add_image(world, "flag", Image::filled(5, 5, Color::GRAY));
            world.spawn(from_corner(0, 0, Sprite::new("flag")));
        });
        for (width, rgb) in WIDTHS.into_iter().zip(COLORS) {
            let image = Image::filled(width, 10, color(rgb));
            let picture = remote.picture_after(|world| add_image(world, "flag", image));
            picture.assert_blocks(&[([0, 0, width, 10], rgb)]);
        }
    });
}

fn a_changed_pixel_shows_in_the_same_frame() {
    play(game(200, 100), |remote| {
        remote.frame(|world| {
            add_image(world, "flag", Image::filled(10, 10, Color::RED));
            world.spawn(from_corner(0, 0, Sprite::new("flag")));
        });
        let picture = remote.picture_after(|world| {
            let flag = world.resource_mut::<Assets>().get_mut::<Image>("flag").unwrap();
            flag.pixels_mut()[23] = [0, 255, 0, 255];
        });
        picture.assert_blocks(&[([3, 2, 1, 1], GREEN), ([0, 0, 10, 10], RED)]);
    });
}

fn an_image_in_the_place_of_a_removed_one_shows_its_own_pixels() {
    play(game(200, 100), |remote| {
        for (number, (width, rgb)) in WIDTHS.into_iter().zip(COLORS).enumerate() {
            let picture = remote.picture_after(move |world| {
                if number > 0 {
                    let last = (number - 1).to_string();
                    world.resource_mut::<Assets>().remove::<Image>(last.as_str()).unwrap();
                    world.despawn(world.entities()[0]);
                }
                let name = number.to_string();
                add_image(world, &name, Image::filled(width, 10, color(rgb)));
                world.spawn(from_corner(0, 0, Sprite::new(name.as_str())));
            });
            picture.assert_blocks(&[([0, 0, width, 10], rgb)]);
        }
    });
}

struct Logbook(Mutex<Vec<String>>);

impl log::Log for Logbook {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

/// The warnings and errors that are logged from now on.
pub fn start_logbook() -> &'static Mutex<Vec<String>> {
    static LOGBOOK: Logbook = Logbook(Mutex::new(Vec::new()));
    log::set_logger(&LOGBOOK).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    &LOGBOOK.0
}

fn assert_placeholder_and_one_error(path: &'static str) {
    let logbook = start_logbook();
    play(game(200, 100).share(Assets::in_folder(folder())), move |remote| {
        let picture = remote.picture_after(move |world| {
            world.spawn(block([0, 0, 200, 100], Color::WHITE));
            world.spawn(from_corner(0, 0, Sprite::new(path)));
        });
        let check = |x: u32, y: u32| [MAGENTA, BLACK][(x / 8 + y / 8) as usize % 2];
        picture.assert(|x, y| if within(x, y, [0, 0, 32, 32]) { check(x, y) } else { WHITE });
    });
    let logged = logbook.lock().unwrap();
    assert!(matches!(&logged[..], [error] if error.contains(path)), "{logged:?}");
}

fn a_missing_file_draws_the_placeholder_and_logs_once() {
    assert_placeholder_and_one_error("absent.png");
}

fn a_truncated_png_draws_the_placeholder_and_logs_once() {
    assert_placeholder_and_one_error("cut.png");
}

fn a_path_in_the_wrong_case_draws_the_placeholder_and_logs_once() {
    assert_placeholder_and_one_error("Whole.png");
}
