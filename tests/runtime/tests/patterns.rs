//! The matcher of `patternProperties` agrees with `regress`, and ends where that would not.

use rt::json::Pattern;

fn is_in(pattern: &str, name: &str) -> Option<bool> {
    Pattern::new(pattern.to_owned().into()).is_in(name)
}

/// A seeded source of small numbers.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % sides
    }

    fn pick<'a>(&mut self, words: &'a str) -> &'a str {
        words.split(' ').nth(self.roll(words.split(' ').count())).unwrap()
    }

    fn pattern(&mut self, depth: usize) -> String {
        let mut pattern = String::new();
        for _ in 0..=self.roll(3) {
            let count = self.pick("   * + ? *? +? {2} {1,2} {2,} {0}");
            pattern += &match self.roll(if depth == 0 { 5 } else { 9 }) {
                0 => self.pick(r"^ $ \b \B | |").to_owned(),
                1..5 => {
                    format!("{}{count}", self.pick(r"a a b . [ab] [^a] [\]a] \w \x61 \u0062 😀 \ud83d\ude00 \p{L} \1"))
                }
                5..8 => format!("{}{}){count}", self.pick("( ( (?:"), self.pattern(depth - 1)),
                _ => format!("{}{})", self.pick("(?= (?! (?<= (?<!"), self.pattern(depth - 1)),
            };
        }
        pattern
    }
}

#[test]
fn random_patterns_match_what_regress_matches() {
    let (mut dice, mut verdicts) = (Dice(1), [0, 0]);
    for _ in 0..1500 {
        let source = dice.pattern(1);
        let Ok(peer) = regress::Regex::with_flags(&source, "u") else { continue };
        let pattern = Pattern::new(source.clone().into());
        for _ in 0..8 {
            let name: String = (0..dice.roll(6)).map(|_| dice.pick("a a b - 😀 \n")).collect();
            let expected = peer.find(&name).is_some();
            assert_eq!(pattern.is_in(&name), Some(expected), "{source} on {name:?}");
            verdicts[usize::from(expected)] += 1;
        }
    }
    assert!(verdicts.iter().all(|count| *count > 1000), "{verdicts:?}");
}

#[test]
fn names_and_flags_of_groups_count() {
    assert_eq!(["'a'", "'a\""].map(|name| is_in(r#"^(?<q>['"])\w+\k<q>$"#, name)), [Some(true), Some(false)]);
    assert_eq!(["aBc", "aBC"].map(|name| is_in("^(?i:[ab]+)+c$", name)), [Some(true), Some(false)]);
}

#[test]
fn an_ambiguous_pattern_is_answered_on_a_long_name() {
    let letters = "a".repeat(5000);
    for pattern in ["^([a-z]+-?)+$", "^(a|a)*$", "^(?!x)(a*)*$", "^a*a*a*a*a*$", "a+$", r"^(\w{1,9}\.?)+$"] {
        assert_eq!(is_in(pattern, &letters), Some(true), "{pattern}");
        assert_eq!(is_in(pattern, &format!("{letters}!")), Some(false), "{pattern}");
    }
}

#[test]
fn work_that_is_not_linear_is_bounded() {
    for pattern in [r"^(a*)(a*)(a*)\1\2\3!", "(?=a*!)"] {
        assert_eq!(is_in(pattern, &"a".repeat(1000)), None, "{pattern}");
    }
}
