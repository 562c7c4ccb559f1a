//! Version 2 had two ways to write some actions and orders. Version 3 has one.

use serde_json::{Value, json};

/// Converts every `action` and every `order` in a file.
pub(in crate::storage::files) fn convert(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(convert),
        Value::Object(fields) => {
            for (key, field) in fields {
                match converted(key, field) {
                    Some(new) => *field = new,
                    None => convert(field),
                }
            }
        }
        _ => {}
    }
}

fn converted(key: &str, old: &Value) -> Option<Value> {
    // Such a value has one field, which names its variant. A notebook entry called `order` is a number or a position.
    let (variant, data) = old.as_object().filter(|it| it.len() == 1)?.iter().next()?;
    Some(match (key, variant.as_str()) {
        ("action", "throw") => json!({ "use": [data[0], { "tile": data[1] }] }),
        ("action", "heal") => json!({ "use": ["medkit", { "unit": data }] }),
        ("order", "go_to") => json!({ "do": { "go": data } }),
        ("order", "stalk") => json!({ "on_the_mark": { "takedown": data } }),
        ("order", "take") => json!({ "do": { "takedown": data } }),
        _ => return None,
    })
}
