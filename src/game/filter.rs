//! The words that admins do not allow in what players write.

/// The forbidden words, each normalized by [`Self::spelling`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter(pub Vec<String>);

impl Filter {
    /// A text's letters and digits, in lower case.
    pub fn spelling(text: &str) -> String {
        squeeze(text).0
    }

    /// Whether the text has a forbidden word. Spacing is ignored, but a match must start and end at word boundaries.
    pub fn catches(&self, text: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let (letters, edges) = squeeze(text);
        edges.iter().any(|&start| {
            let rest = letters.split_at(start).1;
            let is_there = |word: &String| {
                rest.starts_with(word) && edges.binary_search(&(start + word.len())).is_ok()
            };
            self.0.iter().any(is_there)
        })
    }
}

/// Returns the text's spelling, and the offsets of the word boundaries in it. `BadGuy99` is three words.
fn squeeze(text: &str) -> (String, Vec<usize>) {
    let mut letters = String::new();
    let mut edges = Vec::new();
    let mut last = ' ';
    for letter in text.chars() {
        if letter.is_alphanumeric() {
            let is_hump = last.is_lowercase() && letter.is_uppercase();
            if !last.is_alphanumeric() || is_hump || last.is_numeric() != letter.is_numeric() {
                edges.push(letters.len());
            }
            letters.extend(letter.to_lowercase());
        }
        last = letter;
    }
    edges.push(letters.len());
    (letters, edges)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_word_is_caught_in_any_case_or_spacing_but_not_inside_another() {
        let filter = Filter(vec!["ass".into(), "grüß".into()]);
        for text in [
            "ass",
            "an ASS!",
            "a s s",
            "A.s-S",
            "big_ass_99",
            "BigAss",
            "ass9",
            "a\u{200D}ss",
            "GRÜß dich",
        ] {
            assert!(filter.catches(text), "{text}");
        }
        for text in [
            "class",
            "assassin",
            "as simple",
            "was set",
            "Grass",
            "a sss",
            "",
        ] {
            assert!(!filter.catches(text), "{text}");
        }
    }

    proptest! {
        #[test]
        fn any_word_is_caught_between_any_others(before: String, word in "\\PC{1,12}", after: String) {
            let spelling = Filter::spelling(&word);
            prop_assume!(!spelling.is_empty());
            let text = format!("{before} {word} {after}");
            prop_assert!(Filter(vec![spelling]).catches(&text));
        }
    }
}
