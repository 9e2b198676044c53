//! Plays the game with no window.

use runaway::prelude::*;

use crate::play::{self, Coin, Pad, Score};

fn wait(game: &mut Headless, seconds: f32) -> runaway::Result {
    for _ in 0..(seconds * 60.0).round() as u32 {
        game.step(1.0 / 60.0)?;
    }
    Ok(())
}

fn fox(game: &Headless) -> Vec2 {
    let (transform, _) = game.world().view::<(&Transform, &Pad)>().single().unwrap();
    transform.position
}

#[test]
fn the_fox_runs_unless_the_game_is_paused() -> runaway::Result {
    let mut game = crate::game().headless(play::scene)?;
    let start = fox(&game);
    wait(game.click("Menu")?, 0.1)?;
    wait(game.press(Key::Right), 0.1)?;
    wait(game.release(Key::Right).click("Resume")?, 0.1)?;
    assert_eq!(fox(&game).x, start.x);

    wait(game.press(Key::Right), 0.5)?;
    assert!(fox(&game).x > start.x + 20.0);
    Ok(())
}

#[test]
fn collecting_every_coin_wins() -> runaway::Result {
    let mut game = crate::game().headless(play::scene)?;
    let fox = fox(&game);
    for (transform, _) in game.world_mut().view_mut::<(&mut Transform, &Coin)>() {
        transform.position = fox;
    }
    wait(&mut game, 0.1)?;
    game.widget("You have won!")?;

    wait(game.click("Play again")?, 0.1)?;
    assert_eq!(game.world().resource::<Score>().0, 0);
    Ok(())
}
