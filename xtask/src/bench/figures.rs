//! What the programs in `bench/` report, one JSON line for each contender.

use anyhow::{Context, Result};
use serde::Deserialize;
use xshell::Cmd;

use super::table::{self, Goal, Line};

const OURS: &str = "schemaweld";

/// One line of a program's output.
#[derive(Deserialize)]
pub struct Figure {
    work: String,
    name: String,
    /// The least seconds that the work took, or the bytes in a bundle.
    pub value: f64,
    /// The size of the data.
    #[serde(default)]
    bytes: f64,
}

impl Figure {
    fn show(&self) -> String {
        match self.work.as_str() {
            "bundle" => table::size(self.value),
            _ => format!("{:.0} MB/s", self.bytes / self.value / 1e6),
        }
    }
}

/// Every line of a program's output.
pub struct Figures(Vec<Figure>);

impl Figures {
    pub fn of(program: &Cmd<'_>) -> Result<Self> {
        Ok(Self(program.read()?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?))
    }

    pub fn get(&self, work: &str, name: &str) -> Result<&Figure> {
        let found = self.0.iter().find(|figure| figure.work == work && figure.name == name);
        found.with_context(|| format!("{name} has no figure for {work}"))
    }

    /// The ratio is to the first of the peers.
    pub fn line(&self, title: &str, work: &str, peers: &[&str], goal: Goal) -> Result<Line> {
        let ours = self.get(work, OURS)?;
        let peers: Vec<&Figure> = peers.iter().map(|peer| self.get(work, peer)).collect::<Result<_>>()?;
        let each: Vec<String> = peers.iter().map(|peer| format!("{} {}", peer.name, peer.show())).collect();
        Ok(Line {
            work: title.into(),
            ours: ours.show(),
            against: each.join("; "),
            ratio: peers[0].value / ours.value,
            goal,
        })
    }

    /// The peers that did the work, best first.
    pub fn ranking(&self, work: &str) -> Result<Vec<&str>> {
        let mut peers: Vec<&Figure> = self.0.iter().filter(|each| each.work == work && each.name != OURS).collect();
        peers.sort_by(|one, other| one.value.total_cmp(&other.value));
        peers.first().with_context(|| format!("no peer has a figure for {work}"))?;
        Ok(peers.into_iter().map(|peer| peer.name.as_str()).collect())
    }
}
