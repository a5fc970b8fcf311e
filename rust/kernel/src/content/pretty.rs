//! Formats JSON for people to read.

use std::fmt::Write;

use serde_json::Value;

const LINE_WIDTH: usize = 100;
const INDENT: &str = "  ";

/// Formats JSON with indentation, keeping small lists and objects on one line. The text ends with a
/// newline.
pub fn pretty_json(value: &Value) -> String {
    let mut text = String::new();
    write_indented(value, 0, &mut text);
    text + "\n"
}

fn write_indented(value: &Value, depth: usize, text: &mut String) {
    let Some((entries, [open, close])) = children(value) else {
        return text.push_str(&value.to_string());
    };
    // The top level, and the entries directly in it, are always spread over several lines.
    let may_be_flat = entries.len() == 0 || depth > usize::from(value.is_object());
    let start = text.len();
    let limit = text.rfind('\n').unwrap_or_default() + LINE_WIDTH;
    if may_be_flat && write_one_line(value, limit, text).is_some() {
        return;
    }
    text.truncate(start);
    text.push(open);
    for (index, (key, item)) in entries.enumerate() {
        text.push_str(if index == 0 { "\n" } else { ",\n" });
        text.extend(std::iter::repeat_n(INDENT, depth + 1));
        write_key(key, text);
        write_indented(item, depth + 1, text);
    }
    text.push('\n');
    text.extend(std::iter::repeat_n(INDENT, depth));
    text.push(close);
}

/// Writes `value` on one line. Returns `None` as soon as `text` is longer than `limit`.
fn write_one_line(value: &Value, limit: usize, text: &mut String) -> Option<()> {
    match children(value) {
        None => write!(text, "{value}").ok()?,
        Some((entries, [open, close])) => {
            text.push(open);
            for (index, (key, item)) in entries.enumerate() {
                text.push_str(if index == 0 { "" } else { ", " });
                write_key(key, text);
                write_one_line(item, limit, text)?;
            }
            text.push(close);
        }
    }
    (text.len() <= limit || value.as_array().is_some_and(Vec::is_empty)).then_some(())
}

fn write_key(key: Option<&str>, text: &mut String) {
    key.into_iter()
        .for_each(|key| _ = write!(text, "{}: ", Value::from(key)));
}

type Entries<'a> = Box<dyn ExactSizeIterator<Item = (Option<&'a str>, &'a Value)> + 'a>;

fn children(value: &Value) -> Option<(Entries<'_>, [char; 2])> {
    match value {
        Value::Array(items) => Some((Box::new(items.iter().map(|item| (None, item))), ['[', ']'])),
        Value::Object(map) => Some((
            Box::new(map.iter().map(|(key, child)| (Some(key.as_str()), child))),
            ['{', '}'],
        )),
        _ => None,
    }
}
