//! All the effects at once: the test card that the browser tests show too.

use runaway::effects::Material;
use runaway::particles::Emitter;
use runaway::prelude::*;

use crate::assets::start_logbook;
use crate::card;
use crate::picture::*;
use crate::remote::{Remote, game, play};

cases![
    each_effect_has_the_right_pixels_before_and_after_a_save,
    three_mistakes_get_one_message_each_and_the_rest_is_drawn,
];

/// The faults of the card, once its first events have been sent.
fn faults(remote: &Remote) -> Vec<String> {
    remote.frame(|_| {});
    let picture = remote.picture_after(|_| {});
    card::faults(|x, y| picture.at(x, y))
}

#[track_caller]
fn assert_card(remote: &Remote) {
    let faults = faults(remote);
    assert!(faults.is_empty(), "{faults:#?}");
}

fn each_effect_has_the_right_pixels_before_and_after_a_save() {
    play(game(card::SIZE.x, card::SIZE.y), |remote| {
        remote.frame(card::add_systems);
        assert_eq!(faults(remote).len(), card::CELLS.len(), "a blank screen fails every cell");
        let save = remote.frame(|world| {
            card::spawn(world);
            world.save().unwrap()
        });
        assert_card(remote);
        let later_save = remote.frame(|world| world.save().unwrap());
        for save in [save, later_save] {
            remote.frame(move |world| world.resume(&save).unwrap());
            assert_card(remote);
        }
    });
}

fn three_mistakes_get_one_message_each_and_the_rest_is_drawn() {
    let logbook = start_logbook();
    play(game(card::SIZE.x, card::SIZE.y), |remote| {
        remote.frame(card::add_systems);
        remote.frame(|world| {
            let good =
                "uniform sampler2D noise; vec4 shade(vec2 uv) { return texture2D(noise, uv); }";
            let assets = world.resource_mut::<Assets>();
            assets.insert("good.frag", Shader::new(good).unwrap());
            assets.insert("bad.frag", Shader::new("vec4 shade(vec2 uv) { return oops; }").unwrap());
            // Twice each, and beneath the opaque backdrop of the first cell.
            for _ in 0..2 {
                let missing = Material::new("good.frag").texture("noise", "absent.png");
                world.spawn((block([0, 0, 9, 9], Color::RED), missing));
                world.spawn((block([0, 0, 9, 9], Color::RED), Material::new("bad.frag")));
                world.spawn((Transform::at(9.0, 9.0), Emitter::new(1e30)));
            }
            card::spawn(world);
        });
        assert_card(remote);
    });
    let logged = logbook.lock().unwrap();
    assert_eq!(logged.len(), 3, "{logged:#?}");
    for words in [["absent.png", "cannot load"], ["bad.frag", "oops"], ["`rate`", "1e30"]] {
        let says = |line: &String| words.iter().all(|word| line.contains(word));
        assert!(logged.iter().any(says), "{words:?} are not in {logged:#?}");
    }
}
