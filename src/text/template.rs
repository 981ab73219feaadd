//! Parses one line of a theme. `build.rs` includes this file too, so it uses nothing else of the crate.

use std::str::FromStr;

/// One part of a parsed line. `W` is the type of the keys of the theme's `[words]`.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece<W> {
    Text(Box<str>),
    /// `{name}`, or `{name:form}` for one of the value's grammatical forms.
    Value(Box<str>, Option<Box<str>>),
    /// `{=yes}`
    Keyword(Box<str>),
    /// `{@juice}`
    Word(W),
    /// `{!attack}`
    Command(Box<str>),
}

/// Splits a line into pieces. `{{` and `}}` stand for literal braces.
pub fn parse<W: FromStr>(mut text: &str) -> Result<Box<[Piece<W>]>, String> {
    if text.contains(char::is_control) {
        return Err("a line cannot hold a line break or another control character".into());
    }
    let mut pieces = Vec::new();
    while let Some(at) = text.find(['{', '}']) {
        let (before, rest) = text.split_at(at);
        pieces.push(Piece::Text(before.into()));
        let (piece, after) = braced(rest)?;
        pieces.push(piece);
        text = after;
    }
    pieces.push(Piece::Text(text.into()));
    pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
    Ok(pieces.into())
}

/// The piece at the start of a text that begins with a brace, and the text after it.
fn braced<W: FromStr>(text: &str) -> Result<(Piece<W>, &str), String> {
    for (doubled, brace) in [("{{", "{"), ("}}", "}")] {
        if let Some(after) = text.strip_prefix(doubled) {
            return Ok((Piece::Text(brace.into()), after));
        }
    }
    let (name, after) = text
        .strip_prefix('{')
        .and_then(|inside| inside.split_once('}'))
        .ok_or("a brace has no partner; write {{ or }} for a plain one")?;
    let piece = if let Some(word) = name.strip_prefix('@') {
        Piece::Word(
            word.parse()
                .map_err(|_| format!("{{{name}}} is not one of the [words]"))?,
        )
    } else if let Some(verb) = name.strip_prefix('!') {
        Piece::Command(verb.into())
    } else if let Some(keyword) = name.strip_prefix('=') {
        Piece::Keyword(keyword.into())
    } else if let Some((name, form)) = name.split_once(':') {
        Piece::Value(name.into(), Some(form.into()))
    } else {
        Piece::Value(name.into(), None)
    };
    Ok((piece, after))
}
