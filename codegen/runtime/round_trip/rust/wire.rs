//! The few rules that join values' bytes into a message. The codecs under test have no part in it.

use serde_json::Value;

pub const DELIMITED: u64 = 2;

/// One value of a field: its wire type, and its bytes with no tag or length.
pub type Item = (u64, Vec<u8>);

fn varint(mut number: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

pub fn field(number: u64, (wire_type, bytes): &Item) -> Vec<u8> {
    let length = if *wire_type == DELIMITED { varint(bytes.len() as u64) } else { Vec::new() };
    [varint(number << 3 | wire_type), length, bytes.clone()].concat()
}

fn group(number: u64, bytes: Vec<u8>) -> Vec<u8> {
    [varint(number << 3 | 3), bytes, varint(number << 3 | 4)].concat()
}

/// The bytes of a member that holds these items.
pub fn member(part: &Value, number: u64, items: &[Item]) -> Vec<u8> {
    if part["packed"] == true && !items.is_empty() {
        return field(number, &(DELIMITED, items.iter().flat_map(|(_, bytes)| bytes.clone()).collect()));
    }
    let each = |item: &Item| {
        if part["group"] == true {
            group(number, item.1.clone())
        } else if part["item"] == true {
            group(1, [field(2, &(0, varint(number))), field(3, item)].concat())
        } else {
            field(number, item)
        }
    };
    items.iter().flat_map(each).collect()
}
