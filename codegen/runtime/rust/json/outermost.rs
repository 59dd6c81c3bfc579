//! The `apiVersion` and `kind` of a Kubernetes object that is not inside another.
//!
//! One that was built in code is written with them. One that was read without them is written back as it came.

use super::{
    Error, Json, Node, Place, Reader, View,
    input::Input,
    members::{Sink, each_member, put},
};
use crate::ResourceKind;

fn kind_of(view: &View<'_>) -> Option<ResourceKind> {
    if let View::Record(record, _) = view { record.rules().resource } else { None }
}

fn members(view: &View<'_>, mut visit: &mut dyn FnMut(&str, &View<'_>)) {
    if let View::Record(record, unknown) = *view {
        each_member(record, unknown, &mut visit);
    }
}

/// Which of the two members are unset or empty.
fn missing(view: &View<'_>) -> [bool; 2] {
    let mut missing = [true; 2];
    members(view, &mut |name, member| {
        if let Some(index) = ResourceKind::MEMBERS.iter().position(|each| *each == name) {
            missing[index] = matches!(member, View::String(""));
        }
    });
    missing
}

impl Reader {
    pub(super) fn read_outermost(&mut self, value: &mut dyn Json, input: Input<'_, '_>) -> Result<(), Error> {
        let Some(kind) = kind_of(&value.view()) else { return self.read_afresh(value.place(), input) };
        self.in_custom_resource = kind.is_custom;
        let outcome = self.read_afresh(value.place(), input);
        // Being of another kind is the better explanation of any other fault.
        check_kind(&value.view(), kind)?;
        if missing(&value.view()).contains(&true) {
            mark_decoded(value.place());
        }
        outcome
    }
}

fn check_kind(view: &View<'_>, kind: ResourceKind) -> Result<(), Error> {
    let mut refusal = None;
    members(view, &mut |name, member| match member {
        _ if refusal.is_some() || !ResourceKind::MEMBERS.contains(&name) => {}
        View::String(text) => refusal = kind.refusal(name, text),
        View::Leaf(listed) => {
            if let Ok(Node::String(text)) = listed.write() {
                refusal = kind.refusal(name, &text);
            }
        }
        _ => {}
    });
    refusal.map_or(Ok(()), |why| Err(Error::new(why)))
}

fn mark_decoded(place: Place<'_>) {
    if let Place::Record(record) = place {
        record.unknown().kept_mut().came_without_kind = true;
    }
}

/// An object that was built in code and lacks one of the two members.
pub(super) struct Incomplete<'a> {
    view: View<'a>,
    added: Vec<(&'static str, &'static str)>,
}

impl<'a> Incomplete<'a> {
    pub(super) fn of(view: View<'a>) -> Option<Self> {
        let was_decoded = matches!(view, View::Record(_, unknown) if unknown.came_without_kind());
        let kind = kind_of(&view).filter(|_| !was_decoded)?;
        let members = ResourceKind::MEMBERS.into_iter().zip(kind.values()).zip(missing(&view));
        let added: Vec<_> = members.filter_map(|(member, is_missing)| is_missing.then_some(member)).collect();
        (!added.is_empty()).then_some(Self { view, added })
    }

    pub(super) fn each_member(&self, sink: &mut dyn Sink) {
        self.added.iter().for_each(|(name, text)| sink.string(name, text));
        members(&self.view, &mut |name, member| {
            if self.added.iter().all(|(added, _)| *added != name) {
                put(sink, name, member);
            }
        });
    }
}
