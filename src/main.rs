//! The `lockfit` command.

fn main() -> std::process::ExitCode {
    lockfit::cli::main()
}
