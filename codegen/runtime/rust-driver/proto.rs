//! The `proto` format.

use prost::Message;
use rt::json::Json;

use crate::{Binary, Data, Failure};

#[derive(Default)]
pub struct Proto<T>(pub T);

pub fn message<T: Json + Message + Default + 'static>() -> Box<dyn Data> {
    Box::new(Proto(T::default()))
}

impl<T: Json + Message + Default> Data for Proto<T> {
    fn json(&mut self) -> &mut dyn Json {
        &mut self.0
    }

    fn binary(&mut self, format: &str) -> Option<&mut dyn Binary> {
        if format == "proto" { Some(self) } else { None }
    }
}

impl<T: Message + Default> Binary for Proto<T> {
    fn read(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.0 = T::decode(bytes)?;
        Ok(())
    }

    fn write(&self) -> Vec<u8> {
        self.0.encode_to_vec()
    }
}
