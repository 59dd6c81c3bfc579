//! The `k8s` format.

use prost::Message;
use rt::{
    json::Json,
    kubernetes::{Enveloped, from_envelope, to_envelope},
};

use crate::{Binary, Data, Failure, proto::Proto};

struct Object<T>(Proto<T>);

pub fn object<T: Json + Message + Enveloped + Default + 'static>() -> Box<dyn Data> {
    Box::new(Object(Proto(T::default())))
}

impl<T: Json + Message + Enveloped + Default> Data for Object<T> {
    fn json(&mut self) -> &mut dyn Json {
        self.0.json()
    }

    fn binary(&mut self, format: &str) -> Option<&mut dyn Binary> {
        if format == "k8s" { Some(self) } else { self.0.binary(format) }
    }
}

impl<T: Enveloped> Binary for Object<T> {
    fn read(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.0.0 = from_envelope(bytes)?;
        Ok(())
    }

    fn write(&self) -> Vec<u8> {
        to_envelope(&self.0.0)
    }
}
