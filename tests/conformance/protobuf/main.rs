//! Answers Google's conformance runner with the generated Rust.

use std::io::{self, ErrorKind, Read, Write};

use check_conformance::{
    ConformanceRequest, ConformanceRequestPayload as Payload, ConformanceResponse,
    ConformanceResponseResult as Outcome, FailureSet, TestCategory, WireFormat,
    runtime::json::{self, Json},
};
use check_protobuf_test_messages::{
    edition_unstable, editions, proto2::TestAllTypesProto2, proto3::TestAllTypesProto3, registry,
};
use prost::Message;

fn main() -> io::Result<()> {
    registry::register_types();
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    loop {
        let mut length = [0; 4];
        match input.read_exact(&mut length) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(()),
            other => other?,
        }
        let mut request = vec![0; u32::from_le_bytes(length) as usize];
        input.read_exact(&mut request)?;
        let result = Some(answer(&ConformanceRequest::decode(request.as_slice())?));
        let response = ConformanceResponse { result, ..Default::default() }.encode_to_vec();
        output.write_all(&(response.len() as u32).to_le_bytes())?;
        output.write_all(&response)?;
        output.flush()?;
    }
}

fn answer(request: &ConformanceRequest) -> Outcome {
    match request.message_type.as_str() {
        "conformance.FailureSet" => Outcome::ProtobufPayload(FailureSet::default().encode_to_vec()),
        "protobuf_test_messages.proto2.TestAllTypesProto2" => convert::<TestAllTypesProto2>(request),
        "protobuf_test_messages.proto3.TestAllTypesProto3" => convert::<TestAllTypesProto3>(request),
        "protobuf_test_messages.editions.TestAllTypesEdition2023" => {
            convert::<editions::TestAllTypesEdition2023>(request)
        }
        "protobuf_test_messages.editions.proto2.TestAllTypesProto2" => {
            convert::<editions::proto2::TestAllTypesProto2>(request)
        }
        "protobuf_test_messages.editions.proto3.TestAllTypesProto3" => {
            convert::<editions::proto3::TestAllTypesProto3>(request)
        }
        "protobuf_test_messages.edition_unstable.TestAllTypesEditionUnstable" => {
            convert::<edition_unstable::TestAllTypesEditionUnstable>(request)
        }
        other => Outcome::RuntimeError(format!("there is no message {other}")),
    }
}

fn convert<M: Message + Json + Default>(request: &ConformanceRequest) -> Outcome {
    let ignore_unknown = request.test_category == TestCategory::JsonIgnoreUnknownParsingTest;
    let options = json::Options::new().ignore_unknown(ignore_unknown);
    let unsupported = || Outcome::Skipped("only binary and JSON are supported".into());
    let message = match &request.payload {
        Some(Payload::ProtobufPayload(bytes)) => M::decode(bytes.as_slice()).map_err(|error| error.to_string()),
        Some(Payload::JsonPayload(text)) => options.from_str(text).map_err(|error| error.to_string()),
        _ => return unsupported(),
    };
    match (message, request.requested_output_format) {
        (Ok(message), WireFormat::Protobuf) => Outcome::ProtobufPayload(message.encode_to_vec()),
        (Ok(message), WireFormat::Json) => json::to_string(&message)
            .map_or_else(|error| Outcome::SerializeError(error.to_string()), Outcome::JsonPayload),
        (Err(reason), WireFormat::Protobuf | WireFormat::Json) => Outcome::ParseError(reason),
        _ => unsupported(),
    }
}
