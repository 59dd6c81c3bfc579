//! Times several ways of doing the same work, in turns.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use serde_json::json;

/// Short enough that many turns are never interrupted, even on a busy machine.
const TURN: Duration = Duration::from_micros(500);
const RACE: Duration = Duration::from_secs(2);

pub struct Contender<'a> {
    name: &'static str,
    run: Box<dyn Fn() + 'a>,
}

/// Dropping the result is part of the work.
pub fn contender<'a, T>(name: &'static str, run: impl Fn() -> T + 'a) -> Contender<'a> {
    Contender { name, run: Box::new(move || drop(black_box(run()))) }
}

/// Does some work on each input in turn. It is tried once first, so that a failure is never timed.
pub fn each<'a, I, T, E>(
    name: &'static str,
    inputs: &'a [I],
    work: impl Fn(&I) -> Result<T, E> + 'a,
) -> Result<Contender<'a>, E> {
    let all = move || {
        inputs.iter().try_for_each(|input| {
            let outcome = work(input);
            if black_box(&outcome).is_ok() { Ok(()) } else { outcome.map(drop) }
        })
    };
    all()?;
    Ok(contender(name, all))
}

impl Contender<'_> {
    /// The mean time of one run, over one turn.
    fn turn(&self) -> Duration {
        let (start, mut runs) = (Instant::now(), 0);
        while start.elapsed() < TURN {
            (self.run)();
            runs += 1;
        }
        start.elapsed() / runs
    }
}

/// Prints each contender's best turn as a line of JSON. `bytes` is the size of the data.
pub fn race(work: &str, bytes: usize, contenders: &[Contender<'_>]) {
    let (start, mut best) = (Instant::now(), vec![Duration::MAX; contenders.len()]);
    while start.elapsed() < RACE {
        for (contender, best) in contenders.iter().zip(&mut best) {
            *best = contender.turn().min(*best);
        }
    }
    for (contender, best) in contenders.iter().zip(best) {
        println!("{}", json!({ "work": work, "name": contender.name, "value": best.as_secs_f64(), "bytes": bytes }));
    }
}
