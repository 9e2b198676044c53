//! A block `exact` that is damaged is refused, or does no harm.

use crate::resuming::{FORMAT_2, game};
use crate::support::*;

#[test]
fn a_damaged_block_is_refused_with_its_cause_and_changes_nothing() {
    let live = "\"0v1 2v1 1v2\"";
    let cases = [
        (live, "\"0v1 2v1 67108863v2\"", "too high"),
        (live, "\"0v1 2v1 99999999999v2\"", "out of range"),
        (live, "\"0v1 2v1 2v2\"", "twice"),
        (live, "\"0v1 2v1 1v0\"", "out of range"),
        (live, "\"0v1 2v1 1v4194304\"", "out of range"),
        (live, "\"0-18446744073709551615v1\"", "3 entities"),
        (live, "\"0v1 2v1\"", "3 entities"),
        ("entities: [", "entities: [(),", "4 entities"),
        ("free: \"3v2\"", "free: \"3-60000000v2\"", "more than"),
        ("free: \"3v2\"", "free: \"2v2\"", "twice"),
        ("\"0 2 4\"", "\"0 4 4\"", "must rise"),
        ("next_spawn_order: 5", "next_spawn_order: 4", "must rise"),
        ("next_spawn_order: 5", "next_spawn_order: 18446744073709551615", "must rise"),
        ("\"3v1\")", "\"1073741824v1\")", "`dead`"),
        ("tick: 2", "tick: 18446744073709551615", "clock"),
        ("accumulated: 0.5", "accumulated: NaN", "clock"),
        ("Fixed(0.25)", "Fixed(0.0)", "clock"),
        ("(sent: 1)", "(sent: -1)", "Waves"),
        ("(sent: 1)", &"(".repeat(100_000), "64 deep"),
        ("groups: [", "groups: [(\"\", \"0\"),", "two rows"),
        ("groups: [", "groups: [(\"\", \"3\"),", "out of range"),
        ("groups: [", "groups: [(\"9\", \"\"),", "pools"),
        ("ids: (", "idz: (", "unknown key"),
        ("(Health: (now: 2", "(id: \"x\", parent: \"x\", Health: (now: 2", "cycle"),
    ];
    for (old, new, cause) in cases {
        assert!(FORMAT_2.contains(old), "{old}");
        let mut world = game();
        world.load(RACE).unwrap();
        let before = world.save().unwrap();
        let error = world.resume(&FORMAT_2.replace(old, new)).unwrap_err();
        assert!(error.position.is_some(), "{error}");
        assert_mentions(error, &[cause]);
        assert_eq!(world.save().unwrap(), before);
    }
}

#[test]
fn load_opens_a_save_that_was_edited_by_hand() {
    let edited = FORMAT_2.replace("entities: [", "entities: [(Name: \"new\"),");
    assert_mentions(game().resume(&edited).unwrap_err(), &["`load`", "remove `exact`"]);
    let mut world = game();
    world.load(&edited).unwrap();
    assert_eq!(names(&world), ["new", "ann", "bob", "cy"]);
}

#[test]
fn a_save_that_has_lost_its_block_says_so() {
    let cut = format!("{})", &FORMAT_2[..FORMAT_2.find("exact").unwrap()]);
    assert_mentions(game().resume(&cut).unwrap_err(), &["format 2", "`exact`", "`format: 1`"]);
    game().resume(&cut.replace("format: 2", "format: 1")).unwrap();
}

#[test]
fn no_wrong_digit_in_the_block_costs_a_value() {
    let mut whole = game();
    whole.resume(FORMAT_2).unwrap();
    let start = FORMAT_2.find("storage_1").unwrap();
    let is_alone = |at: usize| FORMAT_2[at - 1..at + 2].matches(char::is_numeric).count() == 1;
    let digits =
        FORMAT_2.match_indices(char::is_numeric).filter(|&(at, _)| at > start && is_alone(at));
    let mut accepted = 0;
    for (at, _) in digits {
        for digits in ["0", "1", "2", "0-2", "1 1", ""] {
            let mut world = game();
            let text = format!("{}{digits}{}", &FORMAT_2[..at], &FORMAT_2[at + 1..]);
            if world.resume(&text).is_ok() {
                accepted += 1;
                assert_eq!(world.view::<&Name>().count(), 3, "{text}");
                world.update(1.0);
                assert_eq!(world.view::<(&Name, &Health)>().count(), 2, "{text}");
                assert_eq!(world.checksum(), whole.checksum(), "{text}");
            }
        }
    }
    assert!(accepted > 20, "{accepted}");
}
