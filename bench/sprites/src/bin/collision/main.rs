//! Times collision beside the last release, and bodies beside rapier's character controller.
//!
//! Each sample is a child process, since the last release is another program. It opens no window.
//! With the argument `bodies` it times only those.

#[cfg(not(released))]
mod bodies;
mod clock;
mod colliders;

use std::process::Command;

use clock::median;

const ROUNDS: usize = 5;

/// The variable that names this benchmark, built against the last release.
const RELEASED_VARIABLE: &str = "RELEASED_COLLISION";

fn main() {
    if let [_, flag, number] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--sample"
    {
        let mut world = colliders::WORKLOADS[number.parse::<usize>().unwrap()].1();
        return println!("{}", clock::milliseconds_a_tick(|| world.update(clock::STEP)));
    }
    if std::env::args().nth(1).as_deref() != Some("bodies") {
        compare_with_release();
    }
    #[cfg(not(released))]
    bodies::compare();
}

fn compare_with_release() {
    let released = std::env::var_os(RELEASED_VARIABLE).expect("`run` builds the last release");
    let programs = [std::env::current_exe().unwrap().into_os_string(), released];
    println!("| Workload | Processor ms a tick | Last release | Speed |\n|---|--:|--:|--:|");
    for (number, (title, _)) in colliders::WORKLOADS.iter().enumerate() {
        let sample = |program| {
            let output =
                Command::new(program).args(["--sample", &number.to_string()]).output().unwrap();
            String::from_utf8(output.stdout).unwrap().trim().parse::<f64>().unwrap()
        };
        // They take turns, so that a busy moment of the machine slows both.
        let rounds: Vec<_> = (0..ROUNDS).map(|_| programs.each_ref().map(sample)).collect();
        let [now, before] = [0, 1].map(|side| median(rounds.iter().map(|it| it[side]).collect()));
        println!("| {title} | {now:.4} | {before:.3} | {:.2}× |", before / now);
    }
    println!();
}
