//! What the scene hears when a guess was wrong.

use runaway::prelude::*;
use runaway::rollback::*;

use crate::pair::*;

#[derive(Event, Clone, PartialEq)]
struct Hit;

#[derive(Resource, Clone, Default)]
struct HasActed(bool);

#[derive(Resource, Default)]
struct Heard(usize);

#[on_event]
fn hear(_: &Hit, heard: &mut Heard) {
    heard.0 += 1;
}

/// There are hits in the ticks `guessed`, or in the ticks `real` if seat 1 acts in the first. Returns how
/// many seat 0 has heard of when it has guessed six ticks, and how many in the end.
fn heard(
    tell: fn(Rollback<Pad>) -> Rollback<Pad>,
    guessed: &'static [u64],
    real: &'static [u64],
) -> [usize; 2] {
    #[derive(Resource, Clone)]
    struct Hits([&'static [u64]; 2]);

    #[update]
    fn act(pad: &Pad, has_acted: &mut HasActed) {
        has_acted.0 |= pad.act.pressed();
    }

    #[update]
    fn hit(hits: &Hits, has_acted: &HasActed, time: &Time, commands: &mut Commands) {
        let ticks = hits.0[usize::from(has_acted.0)];
        ticks.iter().filter(|&&tick| tick == time.tick()).for_each(|_| commands.send(Hit));
    }

    let mut games = pair(|| {
        tell(Rollback::new(move |world| {
            spawn_players(world);
            world.insert_resource(HasActed(false));
            world.insert_resource(Hits([guessed, real]));
            Ok(systems![act, hit])
        }))
    });
    games[0].world_mut().insert_resource(Heard(0));
    games[0].world_mut().add_system(systems![hear]);
    run_to(&mut games[0], 6);
    let at_first = games[0].world().resource::<Heard>().0;
    games[1].tap(Key::Space);
    confirm(&mut games, 30);
    assert!(session(&games[0]).rollbacks() > 0);
    [at_first, games[0].world().resource::<Heard>().0]
}

const AT_ONCE: fn(Rollback<Pad>) -> Rollback<Pad> = Rollback::tell::<Hit>;
const CONFIRMED: fn(Rollback<Pad>) -> Rollback<Pad> = Rollback::tell_confirmed::<Hit>;

#[test]
fn a_hit_that_stays_is_told_once_even_if_it_moves_by_eight_ticks() {
    assert_eq!(heard(AT_ONCE, &[4], &[4]), [1, 1]);
    assert_eq!(heard(AT_ONCE, &[4], &[2]), [1, 1]);
    assert_eq!(heard(AT_ONCE, &[4], &[12]), [1, 1]);
    assert_eq!(heard(AT_ONCE, &[4], &[13]), [1, 2]);
}

#[test]
fn a_hit_that_is_gained_is_told_late_even_beside_an_equal_one() {
    assert_eq!(heard(AT_ONCE, &[], &[4]), [0, 1]);
    assert_eq!(heard(AT_ONCE, &[4], &[4, 4, 5]), [1, 3]);
}

#[test]
fn a_hit_that_is_lost_has_been_told_unless_it_waited_to_be_confirmed() {
    assert_eq!(heard(AT_ONCE, &[4], &[]), [1, 1]);
    assert_eq!(heard(CONFIRMED, &[4], &[]), [0, 0]);
    assert_eq!(heard(CONFIRMED, &[4], &[3, 20]), [0, 2]);
}
