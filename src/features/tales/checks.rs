//! Finds what is wrong between the tales of a file: dead ends, tales that nothing reaches, and prompts too long to send.

use std::collections::HashSet;

use super::rules::{Choice, Outcome, Question, Tale, TalePlace};
use super::settings::TaleSettings;
use super::text::{Cast, prompt};
use crate::files::{Problems, Source};
use crate::game::{Character, Level, Person, Time};
use crate::settings::Settings;
use crate::text::{Arg, placeholders, quoted};

/// The bytes that are left of an IRC line after a usual hostmask and nick.
const ONE_LINE: usize = 420;
/// A prompt is measured for a hero of this level, and with names of this length.
const SAMPLE_LEVEL: i64 = 100;
const SAMPLE_NAME: &str = "somebody123";

/// One thing wrong with a tale. `near` is some text on the line that is at fault.
struct Flaw {
    key: &'static str,
    near: String,
    cause: String,
}

fn flaw(key: &'static str, near: &str, cause: impl Into<String>) -> Flaw {
    Flaw {
        key,
        near: near.into(),
        cause: cause.into(),
    }
}

struct Checker<'a> {
    tale_settings: &'a TaleSettings,
    settings: &'a Settings,
    remembered: HashSet<&'a str>,
    reached: HashSet<&'a str>,
}

pub fn problems(tale_settings: &TaleSettings, source: &Source, settings: &Settings) -> Problems {
    let mut problems = Problems::default();
    if tale_settings.own.is_empty() {
        return problems;
    }
    let outcomes = tale_settings.all().flat_map(Tale::outcomes);
    let checker = Checker {
        tale_settings,
        settings,
        remembered: outcomes
            .filter_map(|outcome| outcome.remember.as_deref())
            .collect(),
        reached: reached(tale_settings),
    };
    for tale in tale_settings
        .all()
        .filter(|tale| tale_settings.own.iter().any(|own| own.id() == tale.id()))
    {
        let start = tale.id.span().start;
        for Flaw { key, near, cause } in checker.tale(tale) {
            let after = source.text.get(start..).and_then(|rest| rest.find(&near));
            problems.add(|| source.problem(start + after.unwrap_or(0), Some(key), cause));
        }
    }
    problems
}

/// The ids of every tale that a player can reach.
fn reached(tale_settings: &TaleSettings) -> HashSet<&str> {
    let mut pending: Vec<_> = tale_settings.all().filter(|tale| !tale.passed).collect();
    let mut reached = HashSet::new();
    while let Some(tale) = pending.pop() {
        if reached.insert(tale.id()) {
            pending.extend(
                tale.outcomes()
                    .filter_map(|outcome| tale_settings.with_id(outcome.pass.as_ref()?)),
            );
        }
    }
    reached
}

impl Checker<'_> {
    fn tale(&self, tale: &Tale) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        if [tale.passed, tale.pack, tale.saga.is_some()]
            .iter()
            .filter(|is_set| **is_set)
            .count()
            > 1
        {
            flaws.push(flaw(
                "tale",
                "",
                "can have only one of `passed`, `pack` and `saga`",
            ));
        }
        if !tale.is_standalone()
            && (tale.place.is_some() || tale.needs.is_some() || tale.unless.is_some())
        {
            flaws.push(flaw(
                "tale",
                "",
                "with `passed`, `pack` or `saga`, cannot have `place`, `needs` or `unless`",
            ));
        }
        if !self.reached.contains(tale.id()) {
            flaws.push(flaw(
                "tale.passed",
                "",
                "nothing reaches this tale; name it in an outcome's `pass`",
            ));
        }
        flaws.extend(
            tale.place
                .iter()
                .filter_map(|place| self.place("tale.place", place)),
        );
        for (key, memories) in [("tale.needs", &tale.needs), ("tale.unless", &tale.unless)] {
            flaws.extend(
                memories
                    .iter()
                    .flat_map(|all| all.iter())
                    .filter_map(|name| self.memory(key, name)),
            );
        }
        let mut lines = tale
            .outcomes()
            .map(|outcome| &outcome.text)
            .chain([&tale.text]);
        let names_friend = |line: &str| {
            placeholders(line)
                .iter()
                .flatten()
                .any(|name| name.starts_with("friend"))
        };
        if !tale.passed && !tale.pack && lines.any(|line| names_friend(&line.0)) {
            flaws.push(flaw(
                "tale",
                "{friend",
                "only a `passed` tale or a `pack` has a {friend}",
            ));
        }
        let is_set_elsewhere = |memory: &String| {
            let mut others = self
                .tale_settings
                .all()
                .filter(|other| other.id() != tale.id())
                .flat_map(Tale::outcomes);
            others.any(|outcome| outcome.remember.as_ref() == Some(memory))
        };
        if flaws.is_empty()
            && tale
                .needs
                .as_ref()
                .is_some_and(|needs| !needs.iter().any(is_set_elsewhere))
        {
            flaws.push(flaw(
                "tale.needs",
                "needs",
                "nothing reaches this tale, since only it sets that memory",
            ));
        }
        let labels = tale.options.iter().map(|choice| &choice.label);
        let names = tale.outcomes().flat_map(Outcome::names).chain(labels);
        flaws.extend(names.filter(|name| name.contains('{')).map(|name| {
            flaw(
                "tale.option",
                name,
                "only `text` and `report` can have placeholders",
            )
        }));
        flaws.extend(self.length(tale));
        flaws.extend(tale.options.iter().filter_map(odds));
        flaws.extend(
            tale.outcomes()
                .flat_map(|outcome| self.outcome(tale, outcome)),
        );
        flaws
    }

    fn outcome(&self, tale: &Tale, outcome: &Outcome) -> Vec<Flaw> {
        let mut flaws = Vec::from_iter(
            outcome
                .forget
                .iter()
                .filter_map(|name| self.memory("tale.option.forget", name)),
        );
        if let Some(next) = outcome.pass.as_ref().filter(|next| {
            !self
                .tale_settings
                .with_id(next)
                .is_some_and(|next| next.passed)
        }) {
            let cause = format!("no tale with `passed = true` has the id {:?}", quoted(next));
            flaws.push(flaw("tale.option.pass", &format!("{next:?}"), cause));
        }
        if let Some(landmark) = &outcome.landmark {
            flaws.extend(self.place("tale.option.landmark.place", &landmark.place));
            if outcome.pass.is_some() || !self.is_in_a_saga(tale) {
                flaws.push(flaw(
                    "tale.option.landmark",
                    "landmark",
                    "only the end of a saga leaves a landmark",
                ));
            }
        }
        if outcome.pass.is_none() && outcome.landmark.is_none() && self.is_in_a_saga(tale) {
            flaws.push(flaw(
                "tale.option",
                &outcome.text.0,
                "in a saga, each outcome needs a `pass` or a `landmark`",
            ));
        }
        if outcome.returns_pack && !tale.pack {
            flaws.push(flaw(
                "tale.option.returns_pack",
                "returns_pack",
                "is only for a tale with `pack = true`",
            ));
        }
        flaws
    }

    fn is_in_a_saga(&self, tale: &Tale) -> bool {
        let mut pending = vec![tale];
        let mut visited = HashSet::new();
        while let Some(step) = pending.pop() {
            if step.saga.is_some() {
                return true;
            }
            if visited.insert(step.id()) {
                let leads_here = |outcome: &Outcome| outcome.pass.as_deref() == Some(step.id());
                pending.extend(
                    self.tale_settings
                        .all()
                        .filter(|earlier| earlier.outcomes().any(leads_here)),
                );
            }
        }
        false
    }

    fn place(&self, key: &'static str, id: &str) -> Option<Flaw> {
        let places = self.settings.atlas();
        // With no places at all, their own file has failed to load and has been reported.
        (!places.all().is_empty() && places.with_id(id).is_none()).then(|| {
            flaw(
                key,
                &format!("{id:?}"),
                format!("no place has the id {:?}", quoted(id)),
            )
        })
    }

    fn memory(&self, key: &'static str, name: &str) -> Option<Flaw> {
        (!self.remembered.contains(name)).then(|| {
            flaw(
                key,
                &format!("{name:?}"),
                format!("no outcome has `remember = {:?}`", quoted(name)),
            )
        })
    }

    fn length(&self, tale: &Tale) -> Option<Flaw> {
        let rules = &self.settings.rules;
        let mut hero = Character::new(Person::default(), rules, Time(0));
        hero.level = Level::new(SAMPLE_LEVEL);
        let setting = TalePlace {
            place_id: String::new(),
            place: SAMPLE_NAME.repeat(2),
            foe: SAMPLE_NAME.repeat(2),
        };
        let question = Question::new(tale, &hero, setting, rules);
        let cast = Cast::named(Arg::from(SAMPLE_NAME), Some(SAMPLE_NAME), &question.setting);
        let length = self.settings.theme.say(prompt(&question, &cast)).len();
        (length > ONE_LINE).then(|| {
            let cause = format!("with its options and stakes this is {length} bytes, and one IRC line holds {ONE_LINE}");
            flaw("tale.text", "text =", cause)
        })
    }
}

fn odds(choice: &Choice) -> Option<Flaw> {
    ((choice.chance < 100) != choice.otherwise.is_some()).then(|| {
        flaw(
            "tale.option",
            &choice.label,
            "needs both a `chance` under 100 and an `else`, or neither",
        )
    })
}
