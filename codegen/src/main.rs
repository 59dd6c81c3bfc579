//! The `schemaweld` command.

/// Generating makes and drops many small syntax nodes, which the system's allocator is slow at.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    schemaweld::cli::run(std::env::args_os())
}
