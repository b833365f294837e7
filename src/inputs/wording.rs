//! Pieces of messages.

const SHOWN: usize = 5;
const LONGEST: usize = 60;

/// The user's text in quotes, cut short and with control characters made visible.
pub(crate) fn quoted(text: &str) -> String {
    let mut shown = String::from('"');
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown + if text.chars().nth(LONGEST).is_some() { "…\"" } else { "\"" }
}

/// The first few of some names.
pub(crate) fn some<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    listed(names, SHOWN)
}

/// Up to `most` names.
pub(crate) fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>, most: usize) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(most).map(|name| quoted(name.as_ref())).collect();
    shown.join(", ") + if names.next().is_some() { ", …" } else { "" }
}

/// A count with its noun: "1 row", "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
