//! Reading settings out of TOML values. `toml`'s own reader gives its faults only as text.

use serde::de::{
    self, DeserializeOwned, IntoDeserializer, Visitor,
    value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer},
};
use serde_path_to_error::Segment;
use toml::{Table, Value};

use crate::error::SettingFault;

/// The value that `table` describes, or the key at fault.
pub fn read<T: DeserializeOwned>(table: Table) -> Result<T, (String, SettingFault)> {
    serde_path_to_error::deserialize(Reader(table.into())).map_err(|error| {
        let parts = error.path().iter().filter_map(|segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key: name } | Segment::Enum { variant: name } => Some(name.clone()),
            Segment::Unknown => None,
        });
        (Vec::from_iter(parts).join("."), error.into_inner())
    })
}

impl de::Error for SettingFault {
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Self::Invalid(cause.to_string().trim_end().into())
    }

    fn unknown_field(typed: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownKey { typed: typed.into(), known }
    }

    fn unknown_variant(typed: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownValue { typed: typed.into(), known }
    }

    fn missing_field(key: &'static str) -> Self {
        Self::MissingKey(key)
    }
}

struct Reader(Value);

type Entries<'de, I> = MapDeserializer<'de, I, SettingFault>;

fn entries<'de>(table: Table) -> Entries<'de, impl Iterator<Item = (String, Reader)>> {
    MapDeserializer::new(table.into_iter().map(|(key, value)| (key, Reader(value))))
}

impl IntoDeserializer<'_, SettingFault> for Reader {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> de::Deserializer<'de> for Reader {
    type Error = SettingFault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, SettingFault> {
        match self.0 {
            Value::String(text) => visitor.visit_string(text),
            Value::Integer(number) => visitor.visit_i64(number),
            Value::Float(number) => visitor.visit_f64(number),
            Value::Boolean(truth) => visitor.visit_bool(truth),
            Value::Datetime(date) => visitor.visit_string(date.to_string()),
            Value::Array(items) => {
                SeqDeserializer::new(items.into_iter().map(Reader)).deserialize_any(visitor)
            }
            Value::Table(table) => entries(table).deserialize_any(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, SettingFault> {
        match self.0 {
            Value::String(text) => visitor.visit_string(text),
            other => Err(SettingFault::NotText(other.type_str())),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, SettingFault> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, SettingFault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, SettingFault> {
        match self.0 {
            Value::String(word) => visitor.visit_enum(word.into_deserializer()),
            Value::Table(table) if table.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(entries(table)))
            }
            other => Err(SettingFault::NotText(other.type_str())),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct seq
        tuple tuple_struct map struct identifier ignored_any
    }
}
