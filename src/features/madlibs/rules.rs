//! Mad Libs: a story with blanks, and a game of filling them. Both are stored as JSON: do not rename fields.

use serde::{Deserialize, Serialize};

use crate::game::PersonId;

const MOST_BLANKS: usize = 200;
const LONGEST_PROMPT: usize = 100;
/// A story with more lines than this has its lines joined, several to a message.
const MOST_LINES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Modifier {
    Capital,
    Upper,
    Lower,
    Title,
    Numeric,
    Ordinal,
}

/// Writes a number in words. The flag asks for the ordinal.
pub type Speller<'a> = &'a dyn Fn(i64, bool) -> String;

impl Modifier {
    fn named(name: &str) -> Result<Self, String> {
        Ok(match name.trim().to_lowercase().as_str() {
            "capital" => Self::Capital,
            "allcaps" | "upper" => Self::Upper,
            "lower" => Self::Lower,
            "title" => Self::Title,
            "numeric" => Self::Numeric,
            "ordinal" => Self::Ordinal,
            other => {
                let start: String = other.chars().take(20).collect();
                return Err(format!(
                    "{start:?} is not capital, allcaps, upper, lower, title, numeric or ordinal"
                ));
            }
        })
    }

    fn apply(self, text: String, spell: Speller<'_>) -> String {
        match self {
            Self::Capital => capital(&text),
            Self::Upper => text.to_uppercase(),
            Self::Lower => text.to_lowercase(),
            Self::Title => text
                .to_lowercase()
                .split_inclusive([' ', '-'])
                .map(capital)
                .collect(),
            Self::Numeric => text.parse().map_or(text, |number| spell(number, false)),
            Self::Ordinal => text.parse().map_or(text, |number| spell(number, true)),
        }
    }
}

fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Part {
    Text(String),
    /// The answer to the prompt with this index.
    Blank(usize, Vec<Modifier>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Story {
    pub title: String,
    pub prompts: Vec<String>,
    parts: Vec<Part>,
}

/// What is wrong with a story, and at which byte.
#[derive(Clone, Debug, PartialEq)]
pub struct ParseError {
    pub offset: usize,
    pub cause: String,
}

impl Story {
    pub fn parse(title: String, text: &str) -> Result<Self, ParseError> {
        let mut story = Self {
            title,
            prompts: Vec::new(),
            parts: Vec::new(),
        };
        let mut rest = text;
        let mut reuse_keys = Vec::new();
        while let Some((before, after)) = rest.split_once("{{") {
            let flaw = |cause: String| ParseError {
                offset: text.len() - after.len(),
                cause,
            };
            let (blank, after) = (after
                .split_once("}}")
                .filter(|(blank, _)| !blank.contains("{{")))
            .ok_or_else(|| flaw("a blank opens with {{ and is not closed with }}".into()))?;
            if story.parts.len() >= 2 * MOST_BLANKS {
                return Err(flaw(format!("a story holds at most {MOST_BLANKS} blanks")));
            }
            let blank = story.blank(blank, &mut reuse_keys).map_err(flaw)?;
            story.parts.extend([Part::Text(before.into()), blank]);
            rest = after;
        }
        if story.prompts.is_empty() {
            return Err(ParseError {
                offset: 0,
                cause: "the story has no blanks, such as {{a noun}}".into(),
            });
        }
        story.parts.push(Part::Text(rest.into()));
        Ok(story)
    }

    /// Parses one blank. `reuse_keys` has an entry for each prompt, which is `None` if its answer is not reused.
    fn blank(
        &mut self,
        inside: &str,
        reuse_keys: &mut Vec<Option<(String, String)>>,
    ) -> Result<Part, String> {
        let mut pieces = inside.split('|');
        let head = pieces.next().unwrap_or_default().trim();
        let (prompt, tag) = match (
            head.strip_prefix('#'),
            head.trim_start_matches('#').split_once('#'),
        ) {
            (_, Some((prompt, tag))) => (prompt, Some(tag.trim())),
            (Some(prompt), None) => (prompt, Some("")),
            (None, None) => (head, None),
        };
        let prompt = prompt.split_whitespace().collect::<Vec<_>>().join(" ");
        if prompt.is_empty() || prompt.chars().count() > LONGEST_PROMPT {
            return Err(format!(
                "a blank says what to ask for, in 1 to {LONGEST_PROMPT} characters"
            ));
        }
        let key = tag.map(|tag| (prompt.to_lowercase(), tag.to_lowercase()));
        let index = reuse_keys
            .iter()
            .position(|known| key.is_some() && *known == key)
            .unwrap_or_else(|| {
                reuse_keys.push(key);
                self.prompts.push(prompt);
                self.prompts.len() - 1
            });
        Ok(Part::Blank(
            index,
            pieces.map(Modifier::named).collect::<Result<_, _>>()?,
        ))
    }

    /// The story's lines, with the answers filled in.
    pub fn tell(&self, answers: &[String], spell: Speller<'_>) -> Vec<String> {
        let fill = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Blank(index, modifiers) => {
                let answer = answers.get(*index).cloned().unwrap_or_default();
                modifiers
                    .iter()
                    .fold(answer, |answer, modifier| modifier.apply(answer, spell))
            }
        };
        let text: String = self.parts.iter().map(fill).collect();
        let lines: Vec<_> = text
            .split(['\r', '\n'])
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        lines
            .chunks(lines.len().div_ceil(MOST_LINES).max(1))
            .map(|lines| lines.join(" "))
            .collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Madlib {
    /// The room is choosing one of these stories.
    Choosing(Vec<Story>),
    Filling {
        story: Story,
        answers: Vec<String>,
        /// The index of each answer and the person who gave it, if they have a character.
        #[serde(default)]
        authors: Vec<(usize, PersonId)>,
    },
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn english(number: i64, is_ordinal: bool) -> String {
        crate::features::madlibs::play::spell(number, is_ordinal, &crate::text::Theme::default())
    }

    fn fill(text: &str, answers: &[&str]) -> String {
        let story = Story::parse(String::new(), text).unwrap();
        assert_eq!(story.prompts.len(), answers.len(), "{:?}", story.prompts);
        story
            .tell(
                &answers
                    .iter()
                    .map(|answer| answer.to_string())
                    .collect::<Vec<_>>(),
                &english,
            )
            .join("/")
    }

    #[test]
    fn a_plain_blank_is_asked_each_time_and_a_marked_one_once_for_each_tag() {
        let text = "{{a noun}} {{a noun}} {{#a noun#}} {{a noun#}} {{#a noun#4}} {{a noun#4|upper}} {{a verb#4}}";
        assert_eq!(fill(text, &["a", "b", "c", "d", "e"]), "a b c c d D e");
    }

    #[test]
    fn modifiers_chain_and_ignore_case() {
        let text = "{{x#|capital}} {{x#|ALLCAPS}} {{x#| lower }} {{x#|title}} {{x#|numeric}}";
        assert_eq!(fill(text, &["éa bC"]), "Éa bC ÉA BC éa bc Éa Bc éa bC");
        assert_eq!(
            fill(
                "{{n#|numeric}} {{n#|ordinal|capital}} {{m|ordinal}}",
                &["3", "42"]
            ),
            "three Third forty-second"
        );
    }

    #[test]
    fn answers_are_only_text_and_line_endings_do_not_matter() {
        assert_eq!(
            fill("a {{x}}\r\n\r\n  b {{y}}\rc\n", &["{{y}}", "}}"]),
            "a {{y}}/b }}/c"
        );
    }

    #[test]
    fn flaws_are_found_where_they_are() {
        for (text, offset) in [
            ("ab {{x {{y}}", 5),
            ("{{x}} {{ }}", 8),
            ("{{x|loud}}", 2),
            ("none", 0),
        ] {
            assert_eq!(
                Story::parse(String::new(), text).unwrap_err().offset,
                offset,
                "{text}"
            );
        }
        assert!(Story::parse(String::new(), &"{{x#}}".repeat(200)).is_ok());
        assert!(Story::parse(String::new(), &"{{x#}}".repeat(201)).is_err());
    }

    proptest! {
        #[test]
        fn any_text_is_a_flaw_or_can_be_told(
            text in "(\\{\\{|\\}\\}|\\{\\{n|#|\\|numeric|\\|ordinal|\\|title|\n|\\PC){0,16}",
            answer in prop_oneof!["\\PC{1,9}", any::<i64>().prop_map(|n| n.to_string()), Just(i64::MIN.to_string())],
        ) {
            match Story::parse(String::new(), &text) {
                Ok(story) => prop_assert!(story.tell(&vec![answer; story.prompts.len()], &english).len() <= MOST_LINES),
                Err(flaw) => prop_assert!(flaw.offset <= text.len()),
            }
        }
    }
}
