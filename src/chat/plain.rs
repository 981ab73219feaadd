//! Keeps text plain: no formatting on the way in, and no commands or highlights on the way out.

use std::borrow::Cow;

const ZERO_WIDTH_SPACE: char = '\u{200B}';

/// Drops IRC's and terminals' colour codes, control characters and invisible direction marks, and leaves single spaces.
/// See <https://modern.ircdocs.horse/formatting>.
pub fn plain(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut rest = text.chars();
    while let Some(letter) = rest.next() {
        match letter {
            '\x03' => rest = after_colour(rest.as_str(), 2, u8::is_ascii_digit).chars(),
            '\x04' => rest = after_colour(rest.as_str(), 6, u8::is_ascii_hexdigit).chars(),
            '\x1b' if rest.as_str().starts_with('[') => {
                rest = after_terminal_code(rest.as_str()).chars()
            }
            '\u{061C}' | ZERO_WIDTH_SPACE | '\u{200E}' | '\u{200F}' | '\u{FEFF}' => {}
            '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {}
            // Only an ASCII space ends the name of a channel.
            '\u{A0}'
            | '\u{1680}'
            | '\u{2000}'..='\u{200A}'
            | '\u{202F}'
            | '\u{205F}'
            | '\u{3000}'
                if kept
                    .rsplit(' ')
                    .next()
                    .is_some_and(|word| word.starts_with('#')) =>
            {
                kept.push(letter)
            }
            _ if letter.is_whitespace() && (kept.is_empty() || kept.ends_with(' ')) => {}
            _ if letter.is_whitespace() => kept.push(' '),
            _ if letter.is_control() => {}
            _ => kept.push(letter),
        }
    }
    kept.truncate(kept.trim_end_matches(' ').len());
    kept
}

/// Skips a colour code's `foreground[,background]`.
fn after_colour(text: &str, width: usize, is_digit: fn(&u8) -> bool) -> &str {
    let digits = |text: &str| text.bytes().take(width).take_while(is_digit).count();
    let (foreground, rest) = text.split_at(digits(text));
    match rest.strip_prefix(',') {
        Some(background) if !foreground.is_empty() && digits(background) > 0 => {
            background.split_at(digits(background)).1
        }
        _ => rest,
    }
}

/// Skips what follows the escape in a terminal's control sequence, such as `[1;32m`.
fn after_terminal_code(text: &str) -> &str {
    let last = text
        .trim_start_matches('[')
        .trim_start_matches(|letter| matches!(letter, '0'..='?'));
    last.strip_prefix(|letter| matches!(letter, '@'..='~'))
        .unwrap_or(last)
}

/// Prefixes a zero-width space to a line that another bot could take for a command.
pub fn defuse(line: &str) -> Cow<'_, str> {
    let is_trigger = |first: char| first.is_ascii_punctuation() && !"[(\"_".contains(first);
    if line.starts_with(is_trigger) {
        format!("{ZERO_WIDTH_SPACE}{line}").into()
    } else {
        line.into()
    }
}

/// Inserts a zero-width space in each `@name`, `<@id>` and `<!channel>`, which a bridge would turn into a mention.
pub fn unmention(line: &str) -> String {
    let mut safe = String::with_capacity(line.len());
    for piece in line.split_inclusive(['@', '!']) {
        let is_mention = match safe.strip_suffix('@') {
            // These three are mentions even inside a word. Any other `@` there is part of a name or a mask.
            Some(before) => {
                ["everyone", "here", "room"]
                    .iter()
                    .any(|crowd| piece.starts_with(crowd))
                    || !before
                        .ends_with(|last: char| last.is_alphanumeric() || "*_]".contains(last))
            }
            None => safe.ends_with("<!"),
        };
        safe.extend(is_mention.then_some(ZERO_WIDTH_SPACE));
        safe.push_str(piece);
    }
    safe
}

/// Inserts a zero-width space in a nick, so that its owner's client does not highlight the line.
pub fn unhighlight(nick: &str) -> String {
    let mut letters = nick.chars();
    letters
        .next()
        .into_iter()
        .chain([ZERO_WIDTH_SPACE])
        .chain(letters)
        .collect()
}

/// Undoes [`unhighlight`] throughout a line.
pub fn rehighlight(line: &str) -> String {
    line.replace(ZERO_WIDTH_SPACE, "")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn formatting_goes_and_words_stay() {
        assert_eq!(
            plain("\x0304,12!q\x03 \x02at\u{200B}tack\x0f \t \x0399bob\x04FF00AA  "),
            "!q attack bob"
        );
        assert_eq!(plain("\x034,x \x03,5 \u{202E}a\r\nb\0\x01"), ",x ,5 a b");
        assert_eq!(plain("👩‍🚀 é"), "👩‍🚀 é");
        assert_eq!(plain("\x1b[1;32mgreen\x1b[m [32m"), "green [32m");
    }

    #[test]
    fn mentions_are_broken_and_names_and_masks_are_not() {
        assert_eq!(
            unmention("@ann x@everyone <@12> <!here> (@room) ann@far *!*@host!")
                .replace(ZERO_WIDTH_SPACE, "|"),
            "@|ann x@|everyone <@|12> <!|here> (@|room) ann@far *!*@host!"
        );
    }

    proptest! {
        #[test]
        fn plain_text_has_no_controls_and_stays_as_it_is(text in "(\\PC|[\\x00-\\x20,0-9]){0,40}") {
            let once = plain(&text);
            prop_assert!(!once.contains(char::is_control));
            prop_assert_eq!(plain(&once), once);
        }
    }
}
