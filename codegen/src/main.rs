//! The `schemaweld` command.

fn main() -> std::process::ExitCode {
    schemaweld::cli::run(std::env::args_os())
}
