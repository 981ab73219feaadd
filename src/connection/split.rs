//! Cuts long text into lines without losing or breaking anything.

use unicode_segmentation::UnicodeSegmentation;

/// Returns the most that fits in `limit` bytes, and the rest. Cuts at a space, or else between characters. The first
/// part is never empty, even if it must exceed the limit.
pub fn split(text: &str, limit: usize) -> (&str, &str) {
    if text.len() <= limit {
        return (text, "");
    }
    let starts = || {
        text.grapheme_indices(true)
            .skip(1)
            .take_while(|&(at, _)| at <= limit)
    };
    // A list reads best when it breaks between its items.
    let fitting = text.split_at(text.floor_char_boundary(limit)).0;
    if let Some(at) = fitting.rfind("| ").filter(|&at| at >= limit * 3 / 4) {
        let (head, rest) = text.split_at(at + 1);
        return (head, rest.trim_start_matches(' '));
    }
    // A space near the start would leave the line nearly empty.
    if let Some((at, _)) = starts()
        .filter(|&(at, letter)| letter == " " && at >= limit / 4)
        .last()
    {
        let (head, rest) = text.split_at(at);
        return (head, rest.trim_start_matches(' '));
    }
    let between_marks = || {
        text.floor_char_boundary(limit)
            .max(text.ceil_char_boundary(1))
    };
    text.split_at(starts().last().map_or_else(between_marks, |(at, _)| at))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::split;

    #[test]
    fn prefers_a_space_and_never_cuts_a_character() {
        assert_eq!(split("one two three", 9), ("one two", "three"));
        assert_eq!(
            split("an item | another | a third one", 23),
            ("an item | another |", "a third one")
        );
        assert_eq!(split("ééééé", 5), ("éé", "ééé"));
        assert_eq!(split("👩‍🚀👩‍🚀", 20), ("👩‍🚀", "👩‍🚀"));
    }

    proptest! {
        #[test]
        fn every_piece_fits_and_nothing_is_lost(text in "(\\PC| |\u{301}){0,300}", limit in 4_usize..100) {
            let mut rest = text.as_str();
            let mut joined = String::new();
            while !rest.is_empty() {
                let head;
                (head, rest) = split(rest, limit);
                prop_assert!(!head.is_empty() && head.len() <= limit);
                joined += head;
            }
            prop_assert_eq!(joined.replace(' ', ""), text.replace(' ', ""));
        }
    }
}
