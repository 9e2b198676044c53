//! Seeded scripts of random calls: they match a plain model, and give one result in every run.
//!
//! `RUNAWAY_SEEDS` sets how many scripts meet the model: more for a long search, fewer for valgrind.

mod pieces;
mod plain;
mod rules;
mod script;

use self::pieces::{SHAPES, live};
use self::script::Script;
use crate::support::*;

fn seed_count() -> u64 {
    std::env::var("RUNAWAY_SEEDS").map_or(16, |count| count.parse().unwrap())
}

#[test]
fn random_calls_agree_with_a_plain_model() {
    let (seeds, steps, stride) =
        if cfg!(miri) { (6..7, 80, 40) } else { (0..seed_count(), 600, 1) };
    for seed in seeds {
        println!("seed {seed}");
        let mut script = Script::new(seed, [12, 40, 100][seed as usize % 3]);
        for step in 1..=steps {
            script.step();
            if step % stride == 0 {
                script.assert_agrees();
                script.assert_nothing_leaked();
            }
        }
        drop(script);
        assert_eq!(live(), 0, "values that outlived their world");
    }
}

/// The script goes on detours, and jumps back and forth between its snapshots. Each step that it takes
/// from one must be just what the unbroken run did at that step.
#[test]
fn every_continuation_of_a_snapshot_is_that_of_an_unbroken_run() {
    let (seeds, steps, jumps) = if cfg!(miri) { (6..7, 30, 3) } else { (0..seed_count(), 400, 40) };
    for seed in seeds {
        println!("seed {seed}");
        let room = [12, 40, 100][seed as usize % 3];
        let mut unbroken = Script::new(seed, room);
        let expected: Vec<_> = (0..steps).map(|_| unbroken.step_and_tell()).collect();

        let mut random = Random::new(seed + 1000);
        let mut script = Script::new(seed, room);
        let mut bookmarks = vec![(0, script.bookmark(None))];
        let mut step = 0;
        for _ in 0..jumps {
            for _ in 0..random.range(0..40).min(steps - step) {
                assert_eq!(script.step_and_tell(), expected[step], "step {step}");
                step += 1;
            }
            script.assert_agrees();
            let old = (bookmarks.len() > 4).then(|| bookmarks.remove(random.range(0..4)).1);
            bookmarks.push((step, script.bookmark(old)));

            script.reseed(random.u32().into());
            for _ in 0..random.range(0..30) {
                script.step();
            }
            let choice =
                if random.chance(0.6) { bookmarks.last() } else { random.pick(&bookmarks) };
            let (bookmarked_step, bookmark) = choice.unwrap();
            script.go_to(bookmark);
            step = *bookmarked_step;
        }
        drop((unbroken, script, bookmarks));
        assert_eq!(live(), 0, "values that outlived their world and its snapshots");
    }
}

fn transcript(seed: u64) -> String {
    Script::new(seed, 40).transcript(if cfg!(miri) { 10 } else { 600 })
}

#[track_caller]
fn assert_same(first: &str, second: &str) {
    for (first, second) in first.lines().zip(second.lines()) {
        assert_eq!(first, second);
    }
    assert_eq!(first.len(), second.len());
}

#[test]
#[cfg_attr(miri, ignore = "starts a process")]
fn two_processes_agree_whichever_type_each_met_first() {
    if let Some(role) = child_role() {
        let mut shapes: Vec<_> = SHAPES[1..9].iter().collect();
        if role == "backwards" {
            shapes.reverse();
        }
        for shape in shapes {
            (shape.spawn)(&mut World::new(), 0);
        }
        return eprint!("{}", transcript(15));
    }
    for role in ["forwards", "backwards"] {
        let child = run_child("model::two_processes_agree_whichever_type_each_met_first", role);
        // The child's stderr also has the cycles that its commands logged.
        let lines: Vec<_> = child.lines().filter(|line| !line.starts_with("error: ")).collect();
        assert_same(&lines.join("\n"), &transcript(15));
    }
}

#[test]
fn worlds_on_two_threads_do_not_affect_each_other() {
    let alone = transcript(3);
    for thread in [3, 3].map(|seed| std::thread::spawn(move || transcript(seed))) {
        assert_same(&thread.join().unwrap(), &alone);
    }
}

#[test]
fn worlds_that_take_turns_do_not_affect_each_other() {
    let [mut alone, mut watched, mut other] = [5, 5, 6].map(|seed| Script::new(seed, 40));
    (0..200).for_each(|_| alone.step());
    for _ in 0..200 {
        watched.step();
        other.step();
    }
    assert_same(&watched.transcript(20), &alone.transcript(20));
}
