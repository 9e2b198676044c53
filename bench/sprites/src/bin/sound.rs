//! Times the mixing of 64 effects, and then the loading and playing of each sound file that is named.
//!
//! It opens no device. A headless game mixes a hundredth of a second at a time, as a device would.

#[path = "collision/clock.rs"]
#[allow(dead_code, reason = "there are no ticks here")]
mod clock;
#[path = "../../../heap.rs"]
mod heap;

use clock::{median, milliseconds};
use runaway::prelude::*;

const ROUNDS: usize = 5;

fn playing(sound: &Sound, voices: usize) -> Headless {
    let mut game = Game::new("Sound", 800, 600).headless(|_| {}).unwrap();
    game.world_mut().resource_mut::<Assets>().insert("sound", sound.clone());
    for _ in 0..voices {
        let playback = Playback::new("sound").looped().volume(0.01).pan(0.2);
        game.world_mut().resource_mut::<Sounds>().play(playback);
    }
    game.record_sound().step(0.0).unwrap();
    game
}

fn mix_a_second(game: &mut Headless) {
    (0..100).for_each(|_| _ = std::hint::black_box(game.listen(0.01)));
}

fn percent_of_a_core(mut game: Headless) -> f64 {
    median((0..ROUNDS).map(|_| milliseconds(|| mix_a_second(&mut game)) / 10.0).collect())
}

fn main() -> runaway::Result {
    let tone = Sound::from_samples(44_100, (0..44_100).map(|n| [(n as f32 * 0.05).sin(); 2]))?;
    println!("64 effects: {:.2}% of a core", percent_of_a_core(playing(&tone, 64)));

    for path in std::env::args().skip(1) {
        let file = std::fs::read(&path)?;
        let sound = Sound::decode(&file)?;
        let load = || drop(Sound::decode(&file));
        let loading = median((0..ROUNDS).map(|_| milliseconds(load)).collect());
        let kept = heap::growth(|| std::mem::forget(Sound::decode(&file)));
        let [silent, heard] =
            [0, 1].map(|voices| heap::peak(|| mix_a_second(&mut playing(&sound, voices))));
        println!(
            "{path}: loads in {loading:.0} ms, keeps {:.2} MB; playing takes {:.2} MB and {:.2}% of a core",
            kept as f64 / 1e6,
            (heard - silent) / 1e6,
            percent_of_a_core(playing(&sound, 1)),
        );
    }
    Ok(())
}
