//! Reads and writes a field by way of a `serde_json::Value`.
//!
//! Serde compiles a type's reader afresh for each source that it is read from. A state is read from a `Value` in any
//! case, and a second copy of that code would add a tenth to the time that the game takes to build.

use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

pub fn serialize<S: Serializer>(field: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    serde_json::to_value(field)
        .map_err(S::Error::custom)?
        .serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<T, D::Error> {
    serde_json::from_value(Value::deserialize(deserializer)?).map_err(D::Error::custom)
}
