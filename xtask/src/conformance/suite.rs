//! The official JSON Schema test suite, held to a list of its misses.

use std::fs;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::project;

const MISSES: &str = "tests/conformance/json-schema-suite.txt";

/// Exactly the listed checks must fail: a listed one that passes is an error too.
pub fn run(flags: &[String]) -> Result<()> {
    let (shell, shared, binary) = (project::shell()?, project::shared()?, project::binary()?);
    let suite = shared.join("corpus/json-schema-suite");
    let output =
        cmd!(shell, "{shared}/tools/run-cases --bin {binary} {flags...} --at-least 0 --show 10000 {suite}").read()?;
    println!("{output}");
    compare(&fs::read_to_string(project::root().join(MISSES))?, &output)
}

/// The runner prints each distinct fault once, and then the scores. The scores count the rest.
fn compare(list: &str, output: &str) -> Result<()> {
    let listed = list.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "));
    let listed: Vec<&str> = listed.map(|(check, _reason)| check).collect();
    let faults = output.lines().filter_map(|line| line.split_once("json-schema-suite/")?.1.split_once(": "));
    let unlisted: Vec<&str> = faults.map(|(check, _why)| check).filter(|check| !listed.contains(check)).collect();
    ensure!(unlisted.is_empty(), "these checks fail, and {MISSES} does not list them:\n{}", unlisted.join("\n"));

    let scores = output.lines().last().and_then(|line| line.split(';').next()).context("the runner gave no score")?;
    for score in scores.split(", ") {
        let words: Vec<&str> = score.split([' ', '/']).collect();
        let [language, passed, total, _] = words[..] else { anyhow::bail!("`{score}` is not a score") };
        let missed = total.parse::<usize>()? - passed.parse::<usize>()?;
        let expected = listed.iter().filter(|check| check.ends_with(&format!("[{language}]"))).count();
        ensure!(missed == expected, "{language} misses {missed} checks, and {MISSES} lists {expected}");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::compare;

    const LIST: &str = "# A comment: not a miss.\ndraft7/const check 3 [rust]: a reason\n";
    const FAULT: &str = "../shared/corpus/json-schema-suite/draft7/const check 3 [rust]: should be refused\n";

    #[test]
    fn only_the_listed_checks_may_fail_and_they_must() {
        let one_miss = format!("{FAULT}rust 9/10 checks, typescript 10/10 checks; 0/1 cases whole");
        assert!(compare(LIST, &one_miss).is_ok());
        assert!(compare("", &one_miss).is_err());
        assert!(compare(LIST, &one_miss.replace("9/10", "8/10")).is_err());
        assert!(compare(LIST, "rust 10/10 checks, typescript 10/10 checks; 1/1 cases whole").is_err());
    }
}
