//! Gives a run its own threads, so that it does not depend on the size of the caller's stack.

use std::thread::available_parallelism;

use crate::{
    diagnostic::{Diagnostic, Error},
    source::Origin,
};

/// Room for inputs at the nesting limits in a debug build. Only the pages in use take memory.
const STACK_SIZE: usize = 256 << 20;
/// More threads gain little, and their stacks would count against a cap on address space.
const MAX_THREADS: usize = 4;
const THREAD_NAME: &str = "schemaweld";

/// Runs `work`, and whatever it does in parallel, on threads with large stacks.
pub fn run<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    if std::thread::current().name() == Some(THREAD_NAME) {
        return work();
    }
    let threads = available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS));
    let pool = rayon_core::ThreadPoolBuilder::new().thread_name(|_| THREAD_NAME.to_owned());
    let pool = pool.num_threads(threads).stack_size(STACK_SIZE).build().map_err(|error| {
        let help = "raise the limit on threads or on address space";
        Diagnostic::error(&Origin::default(), format!("cannot start a thread: {error}"), help)
    })?;
    pool.install(work)
}
