//! Reads how long a quest is to be and where it is to go, in either order.

use super::rules::{Place, usual_hours};
use crate::engine::{Context, Handled, Stop};
use crate::files::duration;
use crate::game::content::{Fit, called};
use crate::text::{Arg, msg, quoted};

pub struct QuestRequest<'a> {
    pub hours: i64,
    /// `None` if no place was named.
    pub place: Option<&'a Place>,
}

pub fn order_argument<'a>(cx: &mut Context<'a>) -> Handled<QuestRequest<'a>> {
    let typed = cx.args().rest().to_lowercase();
    let atlas = cx.settings.atlas();
    let most = cx.rules.quest_max_hours;
    let bad_hours = || Stop::Refused(msg!(refuse.quest_hours, most));
    let mut words: Vec<_> = typed
        .trim_end_matches(['.', '!'])
        .split_whitespace()
        .collect();
    let grammar = &cx.rules.grammar;
    let keyword = |word: &str| cx.settings.theme.in_usual_keywords(word);
    words.retain(|word| keyword(word) != "for");
    for word in &mut words {
        // The theme's word for hours may be joined to the number.
        let unit = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
        if keyword(unit) == "hours" {
            *word = word
                .strip_suffix(unit)
                .filter(|number| !number.is_empty())
                .unwrap_or("hours");
        }
    }
    let is_whole_name = |place: &Place| Fit::of(&typed, &place.name, grammar) == Some(Fit::Whole);
    let hours = if atlas.all().iter().any(is_whole_name) {
        None
    } else {
        take_hours(&mut words)
    };
    let hours = hours.unwrap_or(usual_hours(cx.own_character()?, cx.rules));
    if !(1..=most).contains(&hours) {
        return Err(bad_hours());
    }
    if words.is_empty() {
        return Ok(QuestRequest { hours, place: None });
    }
    let name = words.join(" ");
    let mut places = called(&name, atlas.all(), grammar, |place| &place.name);
    if places.is_empty() {
        // Players type a place in the form in which the bot says it.
        let has_form = |place: &&Place| {
            cx.settings
                .theme
                .forms_of(&place.name)
                .any(|(_, form)| Fit::of(&name, form, grammar).is_some())
        };
        places.extend(atlas.all().iter().filter(has_form));
    }
    match places[..] {
        [place] => Ok(QuestRequest {
            hours,
            place: Some(place),
        }),
        [] if name.contains(|letter: char| letter.is_ascii_digit()) => Err(bad_hours()),
        [] => Err(msg!(places.unknown, text = quoted(&name), most).into()),
        ref several => {
            let list = Arg::list(several.iter().map(|place| &place.name));
            Err(msg!(places.which, list).into())
        }
    }
}

/// Takes out the longest run of words, from the first number on, that is a whole number of hours.
fn take_hours(words: &mut Vec<&str>) -> Option<i64> {
    let start = words
        .iter()
        .position(|word| word.starts_with(|letter: char| letter.is_ascii_digit()))?;
    let (end, hours) = (start + 1..=words.len().min(start + 4))
        .rev()
        .find_map(|end| Some((end, whole_hours(&words.get(start..end)?.join(" "))?)))?;
    words.drain(start..end);
    Some(hours)
}

/// Parses a whole number of hours, such as `2`, `2 hours` or `120m`.
fn whole_hours(text: &str) -> Option<i64> {
    let text = text.trim_end_matches(',');
    text.parse().ok().or_else(|| {
        let seconds = i64::try_from(duration::parse(text)?.as_secs()).ok()?;
        (seconds % 3600 == 0).then_some(seconds / 3600)
    })
}
