//! `measure REPORT PROGRAM [ARGUMENT...]` runs a command, and writes what it cost to `REPORT`.
//!
//! This is a program of its own because a child's peak memory starts at its parent's.

use std::{
    env, fs, io,
    process::{Command, ExitCode},
    time::Instant,
};

use wait4::Wait4;

fn main() -> io::Result<ExitCode> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [report, program, arguments @ ..] = arguments.as_slice() else {
        return Err(io::Error::other("expected a report file and a program"));
    };
    let start = Instant::now();
    let ended = Command::new(program).args(arguments).spawn()?.wait4()?;
    let wall = start.elapsed().as_secs_f64();
    let (cpu, memory) = ((ended.rusage.utime + ended.rusage.stime).as_secs_f64(), ended.rusage.maxrss);
    fs::write(report, format!(r#"{{"wall": {wall}, "cpu": {cpu}, "memory": {memory}}}"#))?;
    Ok(if ended.status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
