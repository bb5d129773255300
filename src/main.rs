//! The `lockfit` command.

fn main() -> std::process::ExitCode {
    lockfit::cli::main(std::env::args_os().collect()).into()
}
