//! Plays the example without a window.

use runaway::prelude::*;

use crate::bag::{Bag, Item};

fn click(game: &mut Headless, text: &str) -> runaway::Result {
    game.click(text)?.step(0.1)?;
    game.step(0.1)?;
    Ok(())
}

#[test]
fn the_rabbit_greets_the_fox_by_its_new_name_and_gives_a_carrot_that_can_be_moved()
-> runaway::Result {
    let mut game = crate::game().headless(crate::meadow::scene)?;
    click(&mut game, "Settings")?;
    click(&mut game, "Name")?;
    game.type_text("y").tap(Key::Escape).step(0.1)?;

    game.press(Key::Right);
    for _ in 0..6 {
        game.step(0.25)?;
    }
    game.release(Key::Right);
    click(&mut game, "Talk: E")?;
    game.widget("Good evening, Foxy! You have come a long way.")?;
    for _ in 0..4 {
        click(&mut game, "Rabbit")?;
    }

    click(&mut game, "Bag")?;
    click(&mut game, "A carrot")?;
    click(&mut game, "A gold coin")?;
    assert_eq!(
        game.world().resource::<Bag>().0[..3],
        [Item::Carrot, Item::Crate, Item::Coin].map(Some)
    );
    Ok(())
}
