//! Turns tales into lines: the prompt with its stakes, the outcome with what it brought, and the journal's entries.

use serde::{Deserialize, Serialize};

use super::rules::{Answered, Choice, Line, Outcome, Question, TalePlace};
use super::store::PlacedLandmark;
use crate::engine::RenderedEntry;
use crate::game::{Character, PersonId, Phrase, Rules};
use crate::settings::Settings;
use crate::store::Entry;
use crate::text::{Arg, Msg, msg, phrase};

/// The phrases that a line can quote, each with its placeholder for the hero and for the friend.
const QUOTED: [(Phrase, &str, &str); 3] = [
    (Phrase::Attack, "attack", "friend.attack"),
    (Phrase::Defend, "defend", "friend.defend"),
    (Phrase::Die, "die", "friend.die"),
];

/// The values of a line's placeholders.
pub struct Cast(Vec<(&'static str, Arg)>);

impl Cast {
    /// Uses the theme's phrases and not the players', for the journal. `friend` is `None` if they are hidden.
    pub fn named(hero: Arg, friend: Option<&str>, setting: &TalePlace) -> Self {
        let friend = friend.map_or_else(
            || msg!(journal.stranger).into(),
            |name| Arg::Name(name.into()),
        );
        let mut values = vec![
            ("hero", hero),
            ("friend", friend),
            ("place", Arg::from(&setting.place)),
            ("foe", Arg::from(&setting.foe)),
        ];
        for (quoted, own, friends) in QUOTED {
            values.extend(
                [own, friends].map(|key| (key, phrase::usual_with_target(quoted, &setting.foe))),
            );
        }
        Self(values)
    }

    /// With the players' own phrases.
    pub fn live(
        hero: &Character,
        friend: Option<&Character>,
        setting: &TalePlace,
        settings: &Settings,
    ) -> Self {
        let friends_name = friend.map(|friend| settings.listed(&friend.person.nick));
        let mut cast = Self::named(
            Arg::from(&hero.person.nick),
            friends_name.as_deref(),
            setting,
        );
        for (quoted, own, friends) in QUOTED {
            cast.quote(own, hero, quoted, setting, &settings.rules);
            friend.inspect(|friend| cast.quote(friends, friend, quoted, setting, &settings.rules));
        }
        cast
    }

    fn quote(
        &mut self,
        key: &'static str,
        who: &Character,
        quoted: Phrase,
        setting: &TalePlace,
        rules: &Rules,
    ) {
        self.0.retain(|(other, _)| *other != key);
        self.0.push((
            key,
            phrase::with_target(who, quoted, Some(&setting.foe), rules),
        ));
    }

    pub fn say(&self, line: &Line) -> Msg {
        Msg::written(&line.0, self.0.clone())
    }
}

pub fn prompt(question: &Question, cast: &Cast) -> Msg {
    let options = question
        .options
        .iter()
        .zip(1_i64..)
        .map(|(choice, number)| {
            msg!(
                tales.option,
                number,
                label = &choice.label,
                stakes = stakes(choice, question.share)
            )
        });
    msg!(
        tales.prompt,
        text = cast.say(&question.text),
        options = Arg::sentences(options)
    )
}

pub fn stakes(choice: &Choice, share: i64) -> Arg {
    let then = stake(&choice.then, share);
    match &choice.otherwise {
        Some(otherwise) => msg!(
            tales.gamble,
            chance = choice.chance,
            then,
            otherwise = stake(otherwise, share)
        )
        .into(),
        None => then,
    }
}

fn stake(outcome: &Outcome, share: i64) -> Arg {
    let parts = [
        juice(outcome.juice * share),
        outcome.keepsake.as_ref().map(|_| msg!(tales.a_keepsake)),
        outcome.title.as_ref().map(|_| msg!(tales.a_title)),
        (outcome.training > 0).then(|| msg!(tales.training, percent = outcome.training)),
        outcome.returns_pack.then(|| msg!(tales.returns)),
    ];
    let all = parts
        .into_iter()
        .flatten()
        .reduce(|one, other| msg!(tales.both, one, other));
    all.unwrap_or(msg!(tales.nothing)).into()
}

fn juice(amount: i64) -> Option<Msg> {
    match amount {
        0 => None,
        1.. => Some(msg!(tales.gain, amount)),
        _ => Some(msg!(tales.loss, amount = -amount)),
    }
}

/// The outcome's line, followed by what it brought. `returned` is what a pack that came home gave its owner.
pub fn outcome(answered: &Answered<'_>, returned: Option<Msg>, cast: &Cast) -> Msg {
    let outcome = answered.outcome;
    let gains = [
        if answered.juice < 0 {
            Some(msg!(tales.lost, amount = -answered.juice))
        } else {
            juice(answered.juice)
        },
        outcome
            .keepsake
            .as_ref()
            .map(|gift| msg!(tales.keepsake, name = &gift.name.0, text = &gift.text.0)),
        outcome
            .title
            .as_ref()
            .map(|title| msg!(tales.title, title = &title.0)),
        (answered.haste.as_secs() >= 60).then(|| msg!(tales.haste, time = answered.haste)),
        returned,
    ];
    if gains.iter().all(Option::is_none) {
        return cast.say(&outcome.text);
    }
    msg!(
        tales.outcome,
        text = cast.say(&outcome.text),
        gains = Arg::list(gains.into_iter().flatten())
    )
}

/// A line to be told again later. It holds no names and nobody's own words, which may be withdrawn meanwhile.
/// Stored as JSON: do not rename fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Retelling {
    pub line: Line,
    pub setting: TalePlace,
}

impl Retelling {
    pub fn say(&self, hero: Arg, friend: Option<&str>) -> Msg {
        Cast::named(hero, friend, &self.setting).say(&self.line)
    }
}

/// An entry of the chronicle. Stored as JSON: do not rename fields or variants.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Happening {
    /// The outcome of a hero's choice. `friend` is the player who left the tale on the road, if anyone did.
    Tale {
        told: Retelling,
        friend: Option<PersonId>,
    },
    /// What `friend` did with a tale that the hero had left, and the juice that it brought the hero.
    Report {
        told: Retelling,
        friend: PersonId,
        juice: i64,
    },
}

pub fn render_entry(entry: &Entry, hero: Arg) -> Option<RenderedEntry> {
    let text = match entry.read()? {
        Happening::Tale { told, .. } => told.say(hero, entry.other.as_deref()),
        Happening::Report {
            told,
            juice: amount,
            ..
        } => {
            let chooser = entry
                .other
                .clone()
                .map_or_else(|| msg!(journal.stranger).into(), Arg::Name);
            let text = told.say(chooser, Some(&entry.name));
            match juice(amount) {
                Some(gains) => msg!(tales.outcome, text, gains),
                None => text,
            }
        }
    };
    Some(RenderedEntry {
        text,
        colour: "tale",
    })
}

/// The name of a landmark's place, unless the place has left its file.
pub fn place_of<'s>(id: &str, settings: &'s Settings) -> Option<&'s String> {
    settings.atlas().with_id(id).map(|place| &place.name)
}

/// Tells of the first of these landmarks, and counts the rest.
pub fn new_landmarks(landmarks: &[PlacedLandmark], settings: &Settings) -> Option<Msg> {
    let (latest, others) = landmarks.split_first()?;
    let place = place_of(&latest.place, settings)?;
    Some(match others.len() {
        0 => msg!(tales.new_landmark, name = &latest.name, place),
        _ => msg!(
            tales.new_landmarks,
            count = landmarks.len(),
            name = &latest.name,
            place
        ),
    })
}
