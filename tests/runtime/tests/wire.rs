//! The protobuf half of the support code, through messages written as the generator writes them.
#![cfg(feature = "prost")]

use std::collections::BTreeMap;

use prost::{Message, bytes::Buf};
use rt::wire::{Fields, Reader, Writer};

#[derive(Clone, Debug, Default, PartialEq)]
struct Tree {
    label: Option<String>,
    child: Option<Box<Tree>>,
    pair: Option<Pair>,
    offsets: Vec<i32>,
    counts: BTreeMap<u32, i64>,
    stops: Vec<Tree>,
    weight: i32,
    host: Option<String>,
    unknown: rt::Unknown,
}

impl Fields for Tree {
    fn expected(&self) -> &'static [u32] {
        &[7, 8]
    }

    fn read_field(&mut self, r: &mut Reader<'_>) -> rt::wire::Result {
        match r.number() {
            1 => r.optional("label", &mut self.label),
            2 => r.optional("child", &mut self.child),
            3 => r.optional("pair", &mut self.pair),
            4 => r.zigzag().repeated("offsets", &mut self.offsets),
            5 => r.fixed_keys().zigzag().map("counts", &mut self.counts),
            6 => r.group().repeated("stops", &mut self.stops),
            7 => r.plain("weight", &mut self.weight),
            8 => r.embedded("source", &[], &mut |r| match r.number() {
                1 => r.optional("host", &mut self.host),
                _ => r.unknown(),
            }),
            _ => r.unknown(),
        }
    }

    fn write_fields(&self, w: &mut Writer<'_>) {
        w.optional(1, &self.label);
        w.optional(2, &self.child);
        w.optional(3, &self.pair);
        w.zigzag().packed(4, &self.offsets);
        w.fixed_keys().zigzag().map(5, &self.counts);
        w.group().repeated(6, &self.stops);
        w.plain(7, &self.weight);
        w.embedded(8, &|w| w.optional(1, &self.host));
    }
}

rt::wire::message!(Tree, "test", "Tree");

#[derive(Clone, Debug, Default, PartialEq)]
struct Pair {
    left: i32,
    right: i32,
    unknown: rt::Unknown,
}

impl Fields for Pair {
    fn expected(&self) -> &'static [u32] {
        &[1, 2]
    }

    fn has_required(&self) -> bool {
        true
    }

    fn read_field(&mut self, r: &mut Reader<'_>) -> rt::wire::Result {
        match r.number() {
            1 => r.plain("left", &mut self.left),
            2 => r.plain("right", &mut self.right),
            _ => r.unknown(),
        }
    }

    fn write_fields(&self, w: &mut Writer<'_>) {
        w.require(1, "left");
        w.plain(1, &self.left);
        w.require(2, "right");
        w.plain(2, &self.right);
    }
}

rt::wire::message!(Pair, "test", "Pair");

/// Every field of [`Tree`], then an unknown group and an unknown varint.
const FULL: &[u8] = b"\x0a\x01a\x12\x00\x1a\x04\x08\x00\x10\x02\x22\x02\x01\x04\x2a\x07\x0d\x09\0\0\0\x10\x03\
    \x33\x38\x01\x34\x38\x05\x42\x05\x0a\x01h\x48\x01\x53\x08\x01\x54\x58\x07";

fn again(bytes: &[u8]) -> Vec<u8> {
    Tree::decode(bytes).unwrap().encode_to_vec()
}

fn refusal(bytes: &[u8]) -> String {
    Tree::decode(bytes).unwrap_err().to_string()
}

fn nested(levels: usize) -> Vec<u8> {
    (0..levels).fold(Vec::new(), |inner, _| {
        let mut outer = Vec::new();
        prost::encoding::bytes::encode(2, &inner, &mut outer);
        outer
    })
}

#[test]
fn every_kind_of_field_is_read_and_written_back() {
    let tree = Tree::decode(FULL).unwrap();
    assert_eq!((&tree.offsets, &tree.counts), (&vec![-1, 2], &BTreeMap::from([(9, -2)])));
    assert_eq!((tree.stops[0].weight, tree.weight, tree.host.as_deref()), (1, 5, Some("h")));
    assert_eq!(tree.encode_to_vec(), FULL);
    assert_eq!(tree.encoded_len(), FULL.len());
}

#[test]
fn absence_is_remembered_only_while_the_value_stays_zero() {
    assert_eq!(Tree::default().encode_to_vec(), b"\x38\x00\x42\x00");
    let mut tree = Tree::decode(&b""[..]).unwrap();
    assert_eq!(tree.encode_to_vec(), b"");
    (tree.weight, tree.host) = (1, Some(String::new()));
    assert_eq!(tree.encode_to_vec(), b"\x38\x01\x42\x02\x0a\x00");
}

#[test]
fn a_required_field_may_come_in_any_occurrence_but_must_come() {
    assert_eq!(again(b"\x1a\x02\x10\x00\x0a\x00\x1a\x02\x08\x00"), b"\x0a\x00\x1a\x04\x08\x00\x10\x00");
    assert!(refusal(b"\x12\x04\x1a\x02\x08\x00").contains("Pair.right: a required field is missing"));
    assert!(Pair::decode_length_delimited(&b"\x02\x08\x01"[..]).is_err());
}

#[test]
fn unknown_fields_go_last_in_the_message_that_held_them() {
    let bytes = b"\x58\x07\x42\x02\x48\x01\x42\x02\x0a\x00\x0a\x00";
    assert_eq!(again(bytes), b"\x0a\x00\x42\x04\x0a\x00\x48\x01\x58\x07");
    assert!(rt::wire::has_unknown_fields(&Tree::decode(&b"\x12\x04\x42\x02\x48\x01"[..]).unwrap()));
    assert!(!rt::wire::has_unknown_fields(&Tree::decode(&b"\x12\x00"[..]).unwrap()));
}

#[test]
fn long_messages_get_the_lengths_that_prost_gives_them() {
    for len in [124, 125, 126, 127, 128, 16_379, 16_380, 16_381, 16_384, 3_000_000] {
        let (mut child, mut bytes) = (Vec::new(), Vec::new());
        prost::encoding::string::encode(1, &"x".repeat(len), &mut child);
        prost::encoding::bytes::encode(2, &child, &mut bytes);
        assert!(again(&bytes) == bytes, "a label of {len} bytes");
    }
}

#[test]
fn a_known_field_with_another_wire_type_is_unknown() {
    let fields: [&[u8]; 9] = [
        b"\x08\x01",
        b"\x13\x08\x01\x14",
        b"\x25\x01\x02\x03\x04",
        b"\x28\x01",
        // A map's entry whose key is no `fixed32`, and one whose value is no varint.
        b"\x2a\x04\x08\x01\x10\x02",
        b"\x2a\x07\x0d\x01\x00\x00\x00\x12\x00",
        b"\x32\x00",
        b"\x3a\x01\x07",
        b"\x40\x01",
    ];
    for field in fields {
        let tree = Tree::decode(field).unwrap();
        assert_eq!(tree.encode_to_vec(), field);
        assert_eq!(Tree { unknown: rt::Unknown::default(), ..tree }, Tree::default());
    }
    assert_eq!(again(b"\x0a\x01a\x08\x01"), b"\x0a\x01a\x08\x01");
}

#[test]
fn bad_bytes_are_errors_that_name_the_field() {
    assert!(refusal(b"\x12\x03\x0a\x01\xff").contains("Tree.label: Tree.child: a string is not valid UTF-8"));
    assert!(refusal(b"\x22\xff\xff\xff\xff\xff\xff\xff\xff\x7f").contains("Tree.offsets: a length runs past the end"));
    assert!(refusal(b"\x33\x38\x01").contains("Tree.stops: a group has no end tag"));
    assert!(refusal(b"\x33\x54").contains("an end tag matches no open group"));
}

#[test]
fn text_in_a_long_message_is_checked_too() {
    let with_label =
        |label: &[u8]| [b"\x12\xad\x02\x0a\xaa\x02", &[b'x'; 298][..], &[0x0a, label.len() as u8], label].concat();
    for label in ["", "plain", "caf\u{e9}"] {
        assert_eq!(Tree::decode(&with_label(label.as_bytes())[..]).unwrap().label.as_deref(), Some(label));
    }
    assert!(refusal(&with_label(b"caf\xe9")).contains("Tree.label: a string is not valid UTF-8"));
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Wide {
    values: [i32; 4],
    unknown: rt::Unknown,
}

const WIDE: [u32; 4] = [1, 63, 64, 5000];

impl Fields for Wide {
    fn expected(&self) -> &'static [u32] {
        &WIDE
    }

    fn read_field(&mut self, r: &mut Reader<'_>) -> rt::wire::Result {
        match WIDE.binary_search(&r.number()) {
            Ok(index) => r.plain("value", &mut self.values[index]),
            Err(_) => r.unknown(),
        }
    }

    fn write_fields(&self, w: &mut Writer<'_>) {
        WIDE.iter().zip(&self.values).for_each(|(number, value)| w.plain(*number, value));
    }
}

rt::wire::message!(Wide, "test", "Wide");

#[test]
fn absence_is_remembered_for_any_number_and_over_several_merges() {
    let fields = |chosen: usize, encode: &dyn Fn(u32, &mut Vec<u8>)| {
        let mut bytes = Vec::new();
        (0..4).filter(|index| chosen >> index & 1 == 1).for_each(|index| encode(WIDE[index], &mut bytes));
        bytes
    };
    let zeros = |chosen| fields(chosen, &|number, bytes| prost::encoding::int32::encode(number, &0, bytes));
    let misfits = |chosen| fields(chosen, &|number, bytes| prost::encoding::fixed32::encode(number, &0, bytes));
    for (first, second) in (0..16).flat_map(|first| (0..16).map(move |second| (first, second))) {
        let mut wide = Wide::decode(&[zeros(first), misfits(15)].concat()[..]).unwrap();
        assert_eq!(wide.encode_to_vec(), [zeros(first), misfits(15)].concat());
        wide.merge(&zeros(second)[..]).unwrap();
        assert_eq!(wide.encode_to_vec(), [zeros(first | second), misfits(15)].concat());
    }
}

#[test]
fn nesting_stops_after_a_hundred_levels() {
    assert_eq!(again(&nested(100)), nested(100));
    for bytes in [nested(101), vec![0x33; 100_000], vec![0x53; 100_000]] {
        assert!(refusal(&bytes).contains("more than 100 levels"));
    }
}

#[test]
fn whatever_a_mutated_message_decodes_as_is_stable() {
    for (index, byte) in (0..FULL.len()).flat_map(|index| (0..=u8::MAX).map(move |byte| (index, byte))) {
        let mut bytes = FULL.to_vec();
        bytes[index] = byte;
        for tree in [&bytes[..], &bytes[..=index]].into_iter().filter_map(|bytes| Tree::decode(bytes).ok()) {
            let written = tree.encode_to_vec();
            assert_eq!(again(&written), written, "from {bytes:?}");
        }
    }
}

#[test]
fn any_buffer_will_do() {
    let tree = Tree::decode(FULL).unwrap();
    assert_eq!(Tree::decode(FULL[..9].chain(&FULL[9..])).unwrap(), tree);

    let stream = [tree.encode_length_delimited_to_vec(), b"rest".to_vec()].concat();
    let mut rest = stream.as_slice();
    assert_eq!(Tree::decode_length_delimited(&mut rest).unwrap(), tree);
    assert_eq!(rest, b"rest");

    let error = tree.encode(&mut &mut [0; 8][..]).unwrap_err();
    assert_eq!((error.required_capacity(), error.remaining()), (FULL.len(), 8));
}

#[test]
fn prost_can_read_a_message_field_by_field() {
    assert_eq!(Box::<Tree>::decode(FULL).unwrap().encode_to_vec(), FULL);
    assert!(Box::<Tree>::decode(&[0x53; 100_000][..]).is_err());
}
