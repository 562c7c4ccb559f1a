//! Helpers that edit JSON values. Each ignores a value of an unexpected type, and parsing reports the error later.

use serde_json::{Map, Value};

/// The part of a value at a JSON pointer, unless it is missing or null.
pub(super) fn at<'a>(value: &'a mut Value, pointer: &str) -> Option<&'a mut Value> {
    value.pointer_mut(pointer).filter(|it| !it.is_null())
}

pub(super) fn items(array: Option<&mut Value>) -> impl Iterator<Item = &mut Value> {
    array.and_then(Value::as_array_mut).into_iter().flatten()
}

/// Removes the keys, which are separated by spaces, and returns them as an object.
pub(super) fn remove(object: Option<&mut Value>, keys: &str) -> Value {
    let Some(Value::Object(fields)) = object else {
        return Value::Null;
    };
    Value::Object(
        keys.split(' ')
            .filter_map(|key| fields.remove_entry(key))
            .collect(),
    )
}

/// Moves the keys, which are separated by spaces, into a new object under `name`.
pub(super) fn nest(object: &mut Value, name: &str, keys: &str) {
    let nested = remove(Some(object), keys);
    set(Some(object), name, nested);
}

pub(super) fn set(object: Option<&mut Value>, key: &str, value: Value) {
    if let Some(Value::Object(fields)) = object {
        fields.insert(key.into(), value);
    }
}

pub(super) fn rename(object: Option<&mut Value>, old: &str, new: &str) {
    if let Some(Value::Object(fields)) = object
        && let Some(value) = fields.remove(old)
    {
        fields.insert(new.into(), value);
    }
}

/// Adds each field of `defaults` that the object lacks.
pub(super) fn fill(object: Option<&mut Value>, defaults: Value) {
    if let (Some(Value::Object(fields)), Value::Object(defaults)) = (object, defaults) {
        for (key, value) in defaults {
            fields.entry(key).or_insert(value);
        }
    }
}

/// Visits every object in a value, the innermost first.
pub(super) fn each_object(value: &mut Value, visit: &mut dyn FnMut(&mut Map<String, Value>)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|it| each_object(it, visit)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|it| each_object(it, visit));
            visit(fields);
        }
        _ => {}
    }
}

/// Visits the present state of a file's body, and the state in which its recording starts.
pub(super) fn each_state(body: &mut Value, mut visit: impl FnMut(&mut Value)) {
    for pointer in ["/state", "/recording/start"] {
        at(body, pointer).map(&mut visit);
    }
}

/// Converts every copy of the mod in a file's body: the current one, the recording's, and each debugger reload.
pub(super) fn each_mod(
    body: &mut Value,
    convert: impl Fn(Vec<crate::content::Source>) -> Vec<crate::content::Source>,
) {
    each_object(body, &mut |fields| {
        for key in ["sources", "scripts"] {
            if let Some(files) = fields.get_mut(key)
                && let Ok(sources) = serde::Deserialize::deserialize(&*files)
            {
                *files = serde_json::json!(convert(sources));
            }
        }
    });
}
