//! The config's JSON Schema, from which editors complete and check it.

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use crate::config::{self, Config};
use crate::lint::built_in_rules;

pub fn config_schema() -> String {
    // Draft 7 is the newest that the YAML language server has always understood.
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Config>().to_value();
    schema["title"] = json!(config::FILE_NAME);
    for owner in ["CheckSettings", "Override"] {
        // The types take any id, since a team has rules of its own. Naming ours lets an editor offer them.
        let rules = &mut schema["definitions"][owner]["properties"]["rules"];
        let known = built_in_rules().iter().map(|rule| (rule.id.to_string(), rules["additionalProperties"].clone()));
        rules["properties"] = Value::Object(known.collect::<Map<_, _>>());
    }
    drop_empty_defaults(&mut schema);
    format!("{schema:#}\n")
}

/// An editor would offer to fill these in.
fn drop_empty_defaults(schema: &mut Value) {
    let Value::Object(fields) = schema else { return };
    fields.retain(|key, value| key != "default" || !(value.is_null() || value.is_object() || value.is_array()));
    fields.values_mut().for_each(drop_empty_defaults);
}
