//! Reading and writing canonical ProtoJSON.

use depot::{
    Parcel,
    runtime::json::{self, Options},
};

fn rewrite(options: Options, text: &str) -> Result<String, String> {
    options.from_str::<Parcel>(text).and_then(|parcel| json::to_string(&parcel)).map_err(|error| error.to_string())
}

#[test]
fn every_spelling_is_written_as_the_canonical_one() {
    for (given, written) in [
        (r#"{"serial_number":1e3}"#, r#"{"serialNumber":"1000"}"#),
        (r#"{"serialNumber":"-9223372036854775808"}"#, r#"{"serialNumber":"-9223372036854775808"}"#),
        (r#"{"state":"STATE_SHIPPED","history":[2,7]}"#, r#"{"state":"STATE_SENT","history":["STATE_SENT",7]}"#),
        (r#"{"state":0,"goal":0,"mass":null}"#, r#"{"goal":"STATE_NEW"}"#),
        (r#"{"mass":"0.1"}"#, r#"{"mass":0.1}"#),
        (r#"{"mass":"-Infinity"}"#, r#"{"mass":"-Infinity"}"#),
        (r#"{"address":"","inside":null}"#, r#"{"address":""}"#),
    ] {
        assert_eq!(rewrite(Options::new(), given).as_deref(), Ok(written));
    }
}

#[test]
fn what_is_not_protojson_is_refused() {
    for (given, words) in [
        (r#"{"serial_number":1,"serialNumber":2}"#, "serialNumber: the member is given twice"),
        (r#"{"serialNumber":" 1"}"#, "serialNumber: expected a number"),
        (r#"{"byDay":{"1":0,"1":2}}"#, "byDay.1: the key is given twice"),
        (r#"{"byDay":{"x":0}}"#, "byDay.x: expected a key"),
        (r#"{"address":"a","inside":{}}"#, "inside: `address` is already set"),
        (r#"{"history":[null]}"#, "history[0]: expected a name or a number"),
        (r#"{"mass":1e39}"#, "mass: the number 1e39 is out of range"),
        (r#"{"color":1}"#, "color: the message has no such field"),
        (r#"{"state":"GONE"}"#, "state: expected a value of ParcelState"),
    ] {
        let refusal = rewrite(Options::new(), given).unwrap_err();
        assert!(refusal.starts_with(words), "{refusal}");
    }
}

#[test]
fn unknown_members_and_names_can_be_ignored() {
    let given = r#"{"color":[1],"goal":"GONE","history":["GONE",2],"byDay":{"1":"GONE"},"address":"a","until":"GONE"}"#;
    let written = rewrite(Options::new().ignore_unknown(true), given);
    assert_eq!(written.as_deref(), Ok(r#"{"history":["STATE_SENT"],"address":"a"}"#));
}
