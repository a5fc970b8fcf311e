//! The texts in a Rust file. It is read as tokens, since many of them are inside other macros.

use anyhow::{Result, anyhow, ensure};
use heck::ToSnakeCase;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::id_to_words;

/// Constants and enums whose ids are shown as words, by file.
const ID_LISTS: [(&str, &str); 4] = [
    ("rust/extension/src/api/game_settings/keys.rs", "ACTIONS"),
    ("rust/tabletop/src/ability.rs", "Ability"),
    ("rust/tabletop/src/content/channels.rs", "ATTACK_CHANNELS"),
    ("rust/tabletop/src/content/channels.rs", "SHEET_CHANNELS"),
];

/// Returns the translatable texts in a Rust file. Fails if it can't be read as tokens, or a list in
/// [`ID_LISTS`] is no longer there.
pub fn texts(path: &str, code: &str) -> Result<Vec<String>> {
    let shipped = code.split("#[cfg(test)]\nmod tests").next();
    let stream: TokenStream = shipped
        .unwrap_or(code)
        .parse()
        .map_err(|error| anyhow!("{error}"))?;
    let tokens = Vec::from_iter(stream);
    let mut texts = marked_texts(&tokens);
    for (_, name) in ID_LISTS.iter().filter(|(file, _)| *file == path) {
        let ids = ids_of(name, &tokens);
        ensure!(!ids.is_empty(), "it no longer declares {name}");
        texts.extend(ids.iter().map(|id| id_to_words(id)));
    }
    Ok(texts)
}

/// Returns the texts that are passed to the macros and functions that translate.
fn marked_texts(tokens: &[TokenTree]) -> Vec<String> {
    let mut texts = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            continue;
        };
        let inner = tokens_in(group);
        let first = inner.first().and_then(string);
        match callee(&tokens[..index]).as_str() {
            "text!" | "phrase" | "translate" | "translatable" => texts.extend(first),
            "refusals!" => texts.extend(inner.iter().filter_map(string)),
            "table!" => texts.extend(
                body(&inner)
                    .map(variants)
                    .into_iter()
                    .flatten()
                    .map(|variant| id_to_words(&variant)),
            ),
            "Kind::of" => texts.extend(first.map(|id| id_to_words(&id))),
            "spelled_out" => texts.extend(strings(&inner).iter().map(|id| id_to_words(id))),
            _ => {}
        }
        texts.extend(marked_texts(&inner));
    }
    texts
}

/// The macro or function that these tokens end with.
fn callee(before: &[TokenTree]) -> String {
    let is = |token: &TokenTree, word: &str| {
        !matches!(token, TokenTree::Group(_)) && token.to_string() == word
    };
    match before {
        [.., TokenTree::Ident(name), mark] if is(mark, "!") => format!("{name}!"),
        [.., TokenTree::Ident(name)] => name.to_string(),
        [call @ .., end] if is(end, ">") => {
            let generic = call.iter().rposition(|token| is(token, "of"));
            match generic.and_then(|index| call.get(index.checked_sub(3)?)) {
                Some(owner) if is(owner, "Kind") => "Kind::of".into(),
                _ => String::new(),
            }
        }
        _ => String::new(),
    }
}

/// The strings of a constant, or the variants of an enum.
fn ids_of(name: &str, tokens: &[TokenTree]) -> Vec<String> {
    let declared = |keyword: &str| {
        let is_declaration = |pair: &[TokenTree]| matches!(pair, [TokenTree::Ident(a), TokenTree::Ident(b)] if a == keyword && b == name);
        Some(&tokens[tokens.windows(2).position(is_declaration)?..])
    };
    let is_end =
        |token: &TokenTree| matches!(token, TokenTree::Punct(token) if token.as_char() == ';');
    let constant = declared("const").and_then(|rest| rest.split(is_end).next());
    constant
        .map(strings)
        .or_else(|| body(declared("enum")?).map(variants))
        .unwrap_or_default()
}

fn body(tokens: &[TokenTree]) -> Option<&Group> {
    tokens.iter().find_map(|token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group),
        _ => None,
    })
}

fn variants(body: &Group) -> Vec<String> {
    let names = body
        .stream()
        .into_iter()
        .filter(|token| matches!(token, TokenTree::Ident(_)));
    names.map(|name| name.to_string().to_snake_case()).collect()
}

fn strings(tokens: &[TokenTree]) -> Vec<String> {
    let within = |token: &TokenTree| match token {
        TokenTree::Group(group) => strings(&tokens_in(group)),
        _ => Vec::from_iter(string(token)),
    };
    tokens.iter().flat_map(within).collect()
}

fn string(token: &TokenTree) -> Option<String> {
    let literal = litrs::StringLit::try_from(token).ok()?;
    Some(literal.value().to_owned())
}

fn tokens_in(group: &Group) -> Vec<TokenTree> {
    group.stream().into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn translations_take_marked_rust_wherever_it_is_nested() {
        let code = r#"
            // text!("A comment")
            table!(/** A doc. */ Skill { SleightOfHand });
            refusals! { Full { count: usize } => "You have all {count}." }
            static KIND: Kind = Kind::of::<Vec<Foe>>("magic_items", "items.json");
            fn view() { vec![text!("{a} \"ore\"", a = kernel::text!("Inner")), format!("A log")] }
        "#;
        assert_eq!(
            texts("", code).unwrap(),
            [
                "sleight of hand",
                "You have all {count}.",
                "magic items",
                "{a} \"ore\"",
                "Inner"
            ]
        );
    }

    #[test]
    fn translations_notice_a_list_of_ids_that_is_gone() {
        let (path, name) = ID_LISTS[0];
        let code = format!("const {name}: [&str; 1] = [\"zoom_in\"]; const B: &str = \"b\";");
        assert_eq!(texts(path, &code).unwrap(), ["zoom in"]);
        assert!(texts(path, "").is_err());
    }
}
