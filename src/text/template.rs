//! One line of a theme, parsed.

use crate::game::Word;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(Box<str>),
    /// `{name}`
    Value(Box<str>),
    /// `{@juice}`
    Word(Word),
    /// `{!attack}`
    Command(Box<str>),
}

pub type Template = Box<[Piece]>;

/// `{{` and `}}` stand for braces.
pub fn parse(mut text: &str) -> Result<Template, String> {
    if text.contains(char::is_control) {
        return Err("a line cannot hold a line break or another control character".into());
    }
    let mut pieces = Vec::new();
    while let Some(at) = text.find(['{', '}']) {
        let (before, rest) = text.split_at(at);
        pieces.push(Piece::Text(before.into()));
        let escaped = |brace: &str| {
            Some((
                Piece::Text(brace.into()),
                rest.strip_prefix(&brace.repeat(2))?,
            ))
        };
        let (piece, after) = match escaped("{").or_else(|| escaped("}")) {
            Some(brace) => brace,
            None => {
                let (name, after) = (rest
                    .strip_prefix('{')
                    .and_then(|inside| inside.split_once('}')))
                .ok_or("a brace has no partner; write {{ or }} for a plain one")?;
                (placeholder(name)?, after)
            }
        };
        pieces.push(piece);
        text = after;
    }
    pieces.push(Piece::Text(text.into()));
    pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
    Ok(pieces.into())
}

fn placeholder(name: &str) -> Result<Piece, String> {
    if let Some(word) = name.strip_prefix('@') {
        return Word::named(word)
            .map(Piece::Word)
            .ok_or_else(|| format!("{{{name}}} is not one of the [words]"));
    }
    Ok(name.strip_prefix('!').map_or_else(
        || Piece::Value(name.into()),
        |verb| Piece::Command(verb.into()),
    ))
}
