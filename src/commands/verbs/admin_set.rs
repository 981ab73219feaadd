//! `!admin set`, which changes any field of any character.

use std::time::Duration;

use super::admin::audit;
use super::monster;
use crate::commands::args::Args;
use crate::commands::turn::{Handled, Stop, Turn};
use crate::game::{Character, Juice, MAX_LEVEL, MAX_STAT, Phrase, Shield, Stat, Time, Word};
use crate::text::{msg, quoted};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Field {
    Stat(Stat),
    Level,
    Health,
    Juice,
    Monster,
    Account,
    Home,
    Password,
    Timer(Timer),
    Phrase(Phrase),
    Word(Word),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Timer {
    Cooldown,
    Fightlag,
    Shield,
    FreeRez,
    Training,
    Quest,
}

const FIELDS: [(&str, Field); 13] = [
    ("level", Field::Level),
    ("health", Field::Health),
    ("juice", Field::Juice),
    ("monster", Field::Monster),
    ("account", Field::Account),
    ("home", Field::Home),
    ("password", Field::Password),
    ("cooldown", Field::Timer(Timer::Cooldown)),
    ("fightlag", Field::Timer(Timer::Fightlag)),
    ("shield", Field::Timer(Timer::Shield)),
    ("freerez", Field::Timer(Timer::FreeRez)),
    ("training", Field::Timer(Timer::Training)),
    ("quest", Field::Timer(Timer::Quest)),
];

impl Field {
    /// A profile text goes by its verb, or by the verb without `set` where that names no stat.
    fn named(name: &str) -> Option<Self> {
        let is_phrase = |phrase: &Phrase| [name, &format!("set{name}")].contains(&phrase.verb());
        (Stat::named(name).map(Self::Stat))
            .or_else(|| {
                FIELDS
                    .into_iter()
                    .find(|field| field.0 == name)
                    .map(|field| field.1)
            })
            .or_else(|| Phrase::ALL.into_iter().find(is_phrase).map(Self::Phrase))
            .or_else(|| Word::named(name.strip_prefix("word.")?).map(Self::Word))
    }

    fn show(self, hero: &Character, now: Time) -> String {
        let or_off = |value: Option<&str>| value.unwrap_or("off").to_owned();
        match self {
            Self::Stat(stat) => hero.stats[stat].to_string(),
            Self::Level => hero.level.to_string(),
            Self::Health => hero.health.to_string(),
            Self::Juice => hero.juice.to_string(),
            Self::Monster => or_off(hero.person.is_monster.then_some("on")),
            Self::Account => or_off(hero.person.account.as_deref()),
            Self::Home => hero.person.home.clone(),
            Self::Password => or_off(hero.person.has_password.then_some("on")),
            Self::Phrase(phrase) => hero.profile.phrase(phrase).unwrap_or("default").into(),
            Self::Word(word) => hero
                .profile
                .words
                .get(&word)
                .map_or("default", String::as_str)
                .into(),
            Self::Timer(timer) => {
                let left = timer
                    .deadline(hero)
                    .map_or(0, |deadline| deadline.since(now).as_secs());
                humantime::format_duration(Duration::from_secs(left)).to_string()
            }
        }
    }
}

impl Timer {
    fn deadline(self, hero: &Character) -> Option<Time> {
        match (self, hero.shield) {
            (Self::Cooldown, _) => Some(hero.cooldown_until),
            (Self::Fightlag, _) => Some(hero.fightlag_until),
            (Self::Shield, Shield::Until(end)) => Some(end),
            (Self::Shield, Shield::AfterRez) => None,
            (Self::FreeRez, _) => Some(hero.free_rez_at),
            (Self::Training, _) => hero.training.as_ref().map(|training| training.due),
            (Self::Quest, _) => hero.quest.as_ref().map(|quest| quest.planned_end()),
        }
    }
}

pub async fn set(turn: &mut Turn<'_>) -> Handled {
    let mut ahead = turn.args;
    let name = ahead.nth(1).unwrap_or_default().to_lowercase();
    let field =
        Field::named(&name).ok_or_else(|| msg!(admin.unknown_field, text = quoted(&name)))?;
    if field == Field::Monster && ahead.switch()? {
        make_room_for_monster(turn).await?;
    }
    let before = turn.any_character_argument().await?;
    turn.args.next();

    let mut hero = before.clone();
    change(turn, &mut hero, field).await?;
    if !turn.args.is_empty() {
        return Err(Stop::Usage);
    }
    let now = turn.now;
    hero.settle(turn.rules, now);
    turn.store.save(&hero).await?;
    turn.store.save_person(&hero.person).await?;
    if field == Field::Level {
        turn.store.record_level(hero.id(), hero.level, now).await?;
    }
    if hero.is_dead() || hero.person != before.person {
        turn.call_off_bout(hero.id()).await?;
    }
    if hero.is_dead() && !before.is_dead() {
        monster::report_death(turn.world, &hero, turn.sender.nick.as_str());
    }
    // A change of protection can let someone in, or put them out.
    if hero.person != before.person {
        let namesake = turn.roster.casemapping.nick(&hero.person.name);
        for nick in turn
            .roster
            .nicks_of(hero.id())
            .to_vec()
            .into_iter()
            .chain([namesake])
        {
            turn.attend(&nick).await?;
        }
    }
    let who = &hero.person.name;
    let old = field.show(&before, now);
    let new = field.show(&hero, now);
    audit(turn, format!("set {who} {name}"), &old, &new).await?;
    turn.answer(msg!(admin.set, name = who, field = name, old, new));
    Ok(())
}

/// A flagged bot has no character until an admin makes it a monster.
async fn make_room_for_monster(turn: &mut Turn<'_>) -> Handled {
    let mut ahead = turn.args;
    let nick = turn.roster.casemapping.nick(ahead.name()?);
    let bot = turn
        .roster
        .get(&nick)
        .map(|member| member.sender.clone())
        .filter(|sender| sender.is_bot);
    if let Some(bot) = bot.filter(|_| turn.roster.plays(&nick).is_none()) {
        let person = match turn.store.person_named(&nick).await? {
            Some(person) => person,
            None => turn.add_person(&nick, &bot).await?,
        };
        turn.take_up(&bot, person).await?;
    }
    Ok(())
}

async fn change(turn: &mut Turn<'_>, hero: &mut Character, field: Field) -> Handled {
    let rules = turn.rules;
    let now = turn.now;
    match field {
        Field::Stat(stat) => hero.stats[stat] = turn.args.number(1..=MAX_STAT)?,
        Field::Level => hero.level = turn.args.number(1..=MAX_LEVEL)?,
        Field::Health => hero.set_health(turn.args.number(0..=hero.max_health(rules))?, rules, now),
        Field::Juice => hero.juice = Juice::new(turn.args.number(0..=Juice::MAX)?),
        Field::Phrase(phrase) => hero.profile.set_phrase(phrase, turn.args.rest(), rules)?,
        Field::Word(word) => hero.profile.set_word(word, turn.args.rest(), rules)?,
        Field::Timer(timer) => set_timer(turn, hero, timer)?,
        Field::Monster => set_monster(turn, hero)?,
        Field::Home => {
            let home = Some(turn.args.word()?)
                .filter(|home| home.contains('@') && !home.contains(['!', '*']));
            hero.person.home = home.ok_or(msg!(admin.bad_home))?.into();
        }
        Field::Account if take_off(&mut turn.args) => hero.person.account = None,
        Field::Account => {
            let account = turn.roster.casemapping.nick(turn.args.word()?);
            if let Some(other) = turn
                .store
                .person_with_account(&account)
                .await?
                .filter(|other| other.id != hero.id())
            {
                return Err(msg!(admin.account_taken, name = other.name).into());
            }
            hero.person.account = Some(account.key().into());
        }
        Field::Password if take_off(&mut turn.args) => {
            turn.store.set_password(hero.id(), None).await?;
            hero.person.has_password = false;
        }
        Field::Password => return Err(msg!(admin.password_only_off).into()),
    }
    Ok(())
}

fn take_off(args: &mut Args<'_>) -> bool {
    args.0.eq_ignore_ascii_case("off") && args.next().is_some()
}

/// `0` ends a timer now, and `off` calls off a training or a quest unpaid.
fn set_timer(turn: &mut Turn<'_>, hero: &mut Character, timer: Timer) -> Handled {
    let is_off = take_off(&mut turn.args);
    let left = if is_off {
        Duration::ZERO
    } else {
        turn.args.duration()?
    };
    let end = turn.now + left;
    let at_most = |longest: Duration| {
        if left > longest {
            Err(msg!(admin.timer_too_long, longest))
        } else {
            Ok(end)
        }
    };
    match timer {
        Timer::Cooldown => hero.cooldown_until = at_most(turn.rules.attack_cooldown)?,
        Timer::Fightlag => hero.fightlag_until = at_most(turn.rules.fightlag)?,
        Timer::Shield => hero.shield = Shield::Until(end),
        Timer::FreeRez => hero.free_rez_at = end,
        Timer::Training if is_off => hero.training = None,
        Timer::Quest if is_off => hero.quest = None,
        Timer::Training => hero.training.as_mut().ok_or(msg!(admin.timer_idle))?.due = end,
        Timer::Quest => {
            let quest = hero.quest.as_mut().ok_or(msg!(admin.timer_idle))?;
            quest.departed = end - quest.planned_end().since(quest.departed);
        }
    }
    Ok(())
}

/// The flag is tied to whoever plays the character now, or else to its account or home.
fn set_monster(turn: &mut Turn<'_>, hero: &mut Character) -> Handled {
    let person = &mut hero.person;
    person.is_monster = turn.args.switch()?;
    let present = turn
        .roster
        .nicks_of(person.id)
        .last()
        .and_then(|nick| turn.roster.get(nick));
    if !person.is_monster && present.is_some_and(|member| turn.settings.is_monster(&member.sender))
    {
        return Err(msg!(admin.listed_monster, name = &person.name).into());
    }
    let tie = (present.map(|member| member.sender.identity()))
        .or_else(|| {
            person
                .account
                .as_ref()
                .map(|account| format!("account:{account}"))
        })
        .unwrap_or_else(|| person.home.clone());
    person.monster_tie = person.is_monster.then_some(tie);
    if person.is_monster {
        hero.shield = Shield::DOWN;
        hero.quest = None;
    }
    Ok(())
}
