//! Takes a bridge's quotations and edit marks off what someone typed.

/// How teleirc begins a line that is a reply, or is in a topic.
const LEADING_QUOTES: [&str; 3] = ["[Re ", "[Topic Re ", "[Topic: "];
/// How matterbridge begins the quotation after a reply.
const TRAILING_QUOTE: &str = " (re @";
/// heisenbridge's mark, and teleirc's two.
const LEADING_EDIT_MARKS: [&str; 3] = ["* ", "(edited) ", "[EDIT] "];
const TRAILING_EDIT_MARK: &str = " (edited)";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RelayedText<'a> {
    pub words: &'a str,
    pub is_edit: bool,
}

impl<'a> RelayedText<'a> {
    /// A quotation is someone else's text, so in doubt it is taken to be as long as it could be.
    pub fn read(mut text: &'a str) -> Self {
        let marked = LEADING_EDIT_MARKS
            .iter()
            .find_map(|mark| text.strip_prefix(mark));
        text = marked.unwrap_or(text);
        if LEADING_QUOTES.iter().any(|start| text.starts_with(start)) {
            text = text.rsplit_once("] ").map_or("", |(_, own)| own);
        }
        let is_marked_last = text.ends_with(TRAILING_EDIT_MARK);
        text = text.split_once(TRAILING_QUOTE).map_or(text, |(own, _)| own);
        Self {
            words: text.strip_suffix(TRAILING_EDIT_MARK).unwrap_or(text),
            is_edit: marked.is_some() || is_marked_last || text.ends_with(TRAILING_EDIT_MARK),
        }
    }
}
