//! `money.proto` as prost has it, with no serde.

#[derive(Clone, PartialEq, prost::Message)]
pub struct Amount {
    #[prost(int64, tag = "1")]
    pub cents: i64,
    #[prost(enumeration = "amount::Sign", tag = "2")]
    pub sign: i32,
    #[prost(message, optional, tag = "3")]
    pub code: Option<IsoCode>,
}

pub mod amount {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, prost::Enumeration)]
    #[repr(i32)]
    pub enum Sign {
        Credit = 0,
        Debit = 1,
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub struct IsoCode {
    #[prost(string, tag = "1")]
    pub letters: String,
}
