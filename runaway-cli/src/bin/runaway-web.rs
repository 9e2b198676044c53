//! The program `runaway-web`, which is `runaway web`.

fn main() -> std::process::ExitCode {
    runaway_cli::main(["web".into()].into_iter().chain(std::env::args_os().skip(1)))
}
