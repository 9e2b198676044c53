//! Where errors go. A logger is set once a process, so each case runs in a child.

use crate::support::*;

#[update]
fn launch(_: &Hp) -> Result<(), &'static str> {
    Err("out of fuel")
}

struct Prefixed;

impl log::Log for Prefixed {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        eprintln!("logged {}: {}", record.level(), record.args());
    }

    fn flush(&self) {}
}

/// Runs a hundred frames of `action` in a child process, and gives the one line of its stderr. In the child itself it gives `None`.
fn only_line(test: &str, action: fn(&mut World)) -> Option<String> {
    if child_role().is_some() {
        let mut world = world_with(systems![launch]);
        (0..100).for_each(|_| action(&mut world));
        return None;
    }
    let stderr = run_child(&format!("logging::{test}"), "log");
    assert_eq!(stderr.lines().count(), 1, "{stderr}");
    Some(stderr)
}

fn fail(world: &mut World) {
    world.spawn(Hp(1));
    world.update(0.1);
}

#[test]
#[cfg_attr(miri, ignore = "starts a process")]
fn without_a_logger_a_repeating_error_reaches_stderr_once() {
    if let Some(line) = only_line("without_a_logger_a_repeating_error_reaches_stderr_once", fail) {
        assert_mentions(&line, &["launch", "out of fuel"]);
    }
}

#[test]
#[cfg_attr(miri, ignore = "starts a process")]
fn an_installed_logger_gets_the_error_instead() {
    if child_role().is_some() {
        log::set_logger(&Prefixed).unwrap();
        log::set_max_level(log::LevelFilter::Error);
    }
    if let Some(line) = only_line("an_installed_logger_gets_the_error_instead", fail) {
        assert_mentions(&line, &["logged ERROR", "launch", "out of fuel"]);
    }
}

#[test]
#[cfg_attr(miri, ignore = "starts a process")]
fn a_bad_dt_is_logged() {
    if let Some(line) = only_line("a_bad_dt_is_logged", |world| world.update(-1.0)) {
        assert_mentions(&line, &["negative", "`dt`"]);
    }
}
