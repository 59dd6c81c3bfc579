//! The names that an unnamed type would like, best first.
//!
//! A type used in one place is named after the path to it. One used in several is named for what the paths have in
//! common, or else for what it holds.

use super::{
    case,
    contents::{self, LONGEST_LIST},
    paths::{Ending, LONGEST, Path, Paths},
    votes::{Endings, Votes},
};
use crate::model::{Kind, Package, Place};

/// Words that say too little to be a name by themselves.
const VAGUE: &str = "Action Add Array Attributes Body Category Config Content Data Date Default Detail Details Entry Error \
    Field Format From Group Id In Info Input Item Key Kind Level List Map Method Mode Name Number Object Operator Option \
    Options Other Output Parameter Parameters Params Path Policy Port Properties Record Ref Reference Remove Request Response \
    Result Role Rule Set Settings Sort Source Spec State Status Strategy Target Text To Type Unit Value Values Version";

#[derive(Default)]
pub struct Wishes {
    /// Names that are better than one made from the name of the type that holds this one.
    pub first: Vec<String>,
    /// The member that holds it, if that has one name everywhere.
    pub member: Option<String>,
    /// Good names that come after the one made from the holder's name and `member`.
    pub second: Vec<String>,
    /// Names that will do, but that no other name should be made from.
    pub later: Vec<String>,
}

impl Wishes {
    /// `package` is where the name is for. `has_one_holder` says that a single type holds this one, though that
    /// type may be at many places.
    pub fn of(kind: &Kind, places: &[Place], package: &Package, has_one_holder: bool) -> Self {
        let (here, elsewhere): (Vec<&Place>, Vec<&Place>) = places.iter().partition(|place| place.package == *package);
        let places: Paths<'_> = elsewhere.into_iter().chain(here).map(|place| (Path::of(place), place)).collect();
        let mut wishes = match places.first_key_value() {
            Some((path, place)) if places.len() == 1 => Self::at_one_place(path, place),
            _ => Self::at_several(kind, &places, package, has_one_holder),
        };
        for names in [&mut wishes.first, &mut wishes.second, &mut wishes.later] {
            names.retain(|name| !is_vague(name));
        }
        wishes
    }

    fn at_one_place(path: &Path, place: &Place) -> Self {
        let member = case::join(path.last_step());
        // A title that repeats the member's name, as generators write them, adds nothing.
        let title = place.title.as_deref().map(case::pascal).filter(|title| *title != member);
        let first = title.into_iter().chain(place.go_name.as_deref().map(case::pascal)).collect();
        let (mut second, short) = path.names();
        Self { first, member: Some(member), later: second.split_off(short), second }
    }

    fn at_several(kind: &Kind, places: &Paths<'_>, package: &Package, has_one_holder: bool) -> Self {
        let members = Votes::new(places.keys().map(|path| case::join(path.last_step())));
        let member = members.all().next().filter(|_| members.count() == places.len());
        let titles = Votes::new(places.values().filter_map(|place| place.title.as_deref()).map(case::pascal));
        let go_names = Votes::new(places.values().filter_map(|place| place.go_name.as_deref()).map(case::pascal));
        let endings = Endings::of(places, member.is_none());
        let (plain, longer) = endings.common();
        let text = |ending: &Ending| ending.name.clone();

        // What the schema calls it, if most places agree.
        let mut first = Vec::from_iter(titles.winner().filter(|_| 2 * titles.count() >= places.len()));
        first.extend(plain.filter(|ending| ending.words > 1 && !ending.name.ends_with("Item")).map(text));
        first.extend(go_names.winner().filter(|_| go_names.count() > 1 || places.len() == 2 || member.is_some()));
        first.extend(go_names.common_ending());
        first.extend(plain.filter(|_| places.values().all(|place| place.is_element)).map(text));
        first.extend(
            common_words(places).filter(|words| member.is_none() && words.len() > 1).map(|words| case::join(&words)),
        );

        // What the paths to it have in common.
        let mut second: Vec<String> = longer.into_iter().map(text).collect();
        let at = if has_one_holder { second.len() } else { second.len().min(1) };
        second.splice(at..at, plain.map(text));
        second.extend(common_steps(places));
        second.extend(after_usual_holder(places).filter(|_| member.is_none()));

        // What it holds, what some of its places share, and what one of them would be called.
        let (listed, leading) = contents::names(kind, endings.last_word(), members.all().count() > 2);
        let are_siblings = holders(places).count() == places.len();
        let either = (are_siblings && members.all().count() == 2).then(|| Vec::from_iter(members.all()).join("Or"));
        let is_listed_first = member.is_none() || !matches!(kind, Kind::Record(_));
        let mut later = Vec::from_iter(listed.clone().filter(|_| is_listed_first));
        later.extend(either.filter(|name| name.len() <= LONGEST_LIST));
        later.extend(endings.others().chain(titles.all()).chain(go_names.all()).chain(listed));
        later.extend(own_names(places, package).into_iter().chain(leading));
        Self { first, member, second, later }
    }

    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.first.iter().chain(&self.second).chain(&self.later)
    }

    pub fn remove(&mut self, unwanted: &[String]) {
        for names in [&mut self.first, &mut self.second, &mut self.later] {
            names.retain(|name| !unwanted.contains(name));
        }
    }
}

/// Names from the last steps that all paths have, wherever they have them: `MatchType` for `match.header.type` and
/// `match.method.type`.
fn common_steps(places: &Paths<'_>) -> Vec<String> {
    let paths: Vec<Vec<String>> = places.keys().map(Path::steps).collect();
    let common: Vec<&str> =
        paths[0].iter().filter(|step| paths.iter().all(|path| path.contains(step))).map(String::as_str).collect();
    let ends_alike = paths.iter().all(|path| path.last() == paths[0].last());
    (2..=common.len().min(3)).filter(|_| ends_alike).map(|count| common[common.len() - count..].concat()).collect()
}

/// The words that every place's member has: `pod` and `affinity` for `podAffinity` and `podAntiAffinity`.
fn common_words<'p>(places: &'p Paths<'_>) -> Option<Vec<&'p String>> {
    let first = places.keys().next()?.last_step();
    let words: Vec<&String> =
        first.iter().filter(|word| places.keys().all(|path| path.last_step().contains(word))).collect();
    places.keys().all(|path| path.last_step().last() == words.last().copied()).then_some(words)
}

/// The step before the last, in each path.
fn holders(places: &Paths<'_>) -> Votes {
    Votes::new(places.keys().filter_map(|path| path.steps().into_iter().nth_back(1)))
}

/// `ContainerProbe` for `container.livenessProbe` and `container.startupProbe`.
fn after_usual_holder(places: &Paths<'_>) -> Option<String> {
    let holders = holders(places);
    let holder = holders.all().next().filter(|_| 2 * holders.count() >= places.len())?;
    Some(holder + &case::join(&common_words(places)?))
}

/// The names that single places would have, those of `package` first and then the shortest.
fn own_names(places: &Paths<'_>, package: &Package) -> Vec<String> {
    // A type used in many places has other names to choose from, so it leaves abbreviations to other types.
    let is_whole_enough = places.len() > 2 && places.keys().any(|path| path.whole().len() <= LONGEST);
    let names = |path: &Path| if is_whole_enough { vec![path.whole()] } else { path.names().0 };
    let mut own: Vec<(bool, Vec<String>)> =
        places.iter().map(|(path, place)| (place.package != *package, names(path))).collect();
    own.sort_by_key(|(is_elsewhere, names)| (*is_elsewhere, names[0].len()));
    own.into_iter().flat_map(|(_, names)| names).collect()
}

fn is_vague(name: &str) -> bool {
    VAGUE.split_ascii_whitespace().any(|word| word == name) || name.len() < 3
}
