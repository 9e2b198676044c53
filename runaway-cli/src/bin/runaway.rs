//! The program `runaway`.

fn main() -> std::process::ExitCode {
    runaway_cli::main(std::env::args_os().skip(1))
}
