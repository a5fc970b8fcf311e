//! The JSON form of an effect in content, and its schema.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Action, Effect, Formula, Grant};

/// An effect as it is written: `{"op": "add", "to": "move_speed", "amount": "2 * rank", "when":
/// ["equipped"]}`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EffectJson {
    op: String,
    /// A channel, or the name of what is granted.
    to: String,
    amount: Option<Formula>,
    #[serde(default)]
    when: Vec<String>,
    #[serde(default)]
    unless: Vec<String>,
}

impl TryFrom<EffectJson> for Effect {
    type Error = String;

    fn try_from(
        EffectJson {
            op,
            to,
            amount,
            when,
            unless,
        }: EffectJson,
    ) -> Result<Self, String> {
        let action = if let Ok(parsed) = op.parse() {
            Action::Change {
                op: parsed,
                channel: to.into(),
                amount: amount.ok_or(format!("`{op}` needs an amount"))?,
            }
        } else if let Ok(edge) = op.parse() {
            Action::Edge { edge, channel: to }
        } else if let Ok(kind) = op.parse() {
            Action::Grant(Grant {
                kind,
                name: to,
                amount: amount.unwrap_or(Formula::Number(0)),
            })
        } else {
            return Err(format!(
                "unknown op `{op}`; use base, add, multiply, set, floor, cap, advantage, disadvantage, tag, sense, defence or action"
            ));
        };
        Ok(Self {
            action,
            when,
            unless,
        })
    }
}

impl JsonSchema for Effect {
    fn schema_name() -> Cow<'static, str> {
        "Effect".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let formula = generator.subschema_for::<Formula>();
        let tags = |about| json!({"description": about, "type": "array", "items": {"type": "string"}, "x-id": true});
        // `needs_amount` is true if an amount is required, false if optional, and `None` if
        // refused.
        let variant = |op: &str, to: &str, needs_amount: Option<bool>| {
            let mut properties =
                json!({"op": {"const": op}, "to": {"type": "string", "x-may-give": to}});
            needs_amount
                .into_iter()
                .for_each(|_| properties["amount"] = json!(formula));
            properties["when"] = tags("Only while all of these tags or states hold.");
            properties["unless"] = tags("Only while none of these holds.");
            let required = &["op", "to", "amount"][..2 + usize::from(needs_amount == Some(true))];
            json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
        };
        let changes = ["add", "base", "multiply", "set", "floor", "cap"]
            .map(|op| variant(op, "channels", Some(true)));
        let edges = ["advantage", "disadvantage"].map(|op| variant(op, "channels", None));
        let grants = ["tag", "sense", "defence", "action"].map(|op| variant(op, op, Some(false)));
        json_schema!({"oneOf": Value::from([&changes[..], &edges, &grants].concat())})
    }
}
