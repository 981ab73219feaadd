//! `!admin set`, which changes any field of any character.

use std::time::Duration;

use super::field::{Countdown, Field};
use crate::chat::UserHost;
use crate::engine::{Args, Context, Handled, Stop, audit};
use crate::game::{
    Character, Engagement, Event, Health, Juice, Kind, Level, Person, Points, Proof, Shield,
};
use crate::identity::Lifecycle;
use crate::text::{msg, quoted};

pub async fn set(cx: &mut Context<'_>) -> Handled {
    let mut ahead = *cx.args();
    let name = ahead.nth(1).unwrap_or_default().to_lowercase();
    let field =
        Field::named(&name).ok_or_else(|| msg!(admin.unknown_field, text = quoted(&name)))?;
    if field == Field::Monster && ahead.switch()? {
        give_bot_a_character(cx).await?;
    }
    let before = cx.any_character_argument().await?;
    cx.args().next();

    let mut hero = before.clone();
    change(cx, &mut hero, field).await?;
    if !cx.args().is_empty() {
        return Err(Stop::Usage);
    }
    hero.settle(cx.rules, cx.now);

    cx.save(&hero).await?;
    cx.store.save_person(&hero.person).await?;
    if field == Field::Level {
        cx.report(Event::GivenLevel {
            hero: hero.id(),
            level: hero.level,
        });
    }
    if hero.is_dead() && !before.is_dead() {
        cx.report(Event::Smote {
            admin: cx.nick().to_string(),
            victim: hero.id(),
        });
    }
    if hero.is_dead() || hero.person != before.person {
        cx.notify(Lifecycle::Altered(hero.id()));
    }
    if hero.person != before.person || field == Field::Home {
        cx.store.drop_claim(hero.id()).await?;
        cx.store.sign_out_everywhere(hero.id()).await?;
        recognise_again(cx, &hero.person).await?;
    }

    let origin = hero.person.name.origin().clone();
    let old = field.show(&before, &origin, cx.now);
    let new = field.show(&hero, &origin, cx.now);
    audit("set")
        .about(&hero.person.name)
        .detail(&name)
        .change(&old, &new)
        .log(cx)
        .await?;
    let told = msg!(admin.set, name = hero.person.name, field = name, old, new);
    if field == Field::Home {
        cx.say_privately(told);
    } else {
        cx.answer(told);
    }
    Ok(())
}

/// Creates a character for a user with the IRC bot flag, who has none until an admin makes it a monster.
async fn give_bot_a_character(cx: &mut Context<'_>) -> Handled {
    let mut ahead = *cx.args();
    let handle = cx.roster.handle(&cx.actor().origin, ahead.name()?);
    if let Some(bot) = cx.roster.get(&handle).map(|member| member.actor.clone())
        && bot.sender.is_bot
        && cx.roster.plays(&handle).is_none()
    {
        let person = cx.registry().namesake_or_new(&bot).await?;
        cx.registry().start_playing(&bot, person).await?;
    }
    Ok(())
}

/// Works out again who plays this person, since a change of protection can lock users out or let them in.
pub async fn recognise_again(cx: &mut Context<'_>, person: &Person) -> Handled {
    let mut handles = cx.roster.handles_of(person.id).to_vec();
    handles.push(cx.roster.handle(person.name.origin(), person.name.nick()));
    for handle in &handles {
        cx.registry().recognise(handle).await?;
    }
    Ok(())
}

async fn change(cx: &mut Context<'_>, hero: &mut Character, field: Field) -> Handled {
    let rules = cx.rules;
    let origin = hero.person.name.origin().clone();
    match field {
        Field::Stat(stat) => hero.stats[stat] = Points::new(cx.args().number(1..=Points::MAX)?),
        Field::Level => hero.level = Level::new(cx.args().number(1..=Level::MAX)?),
        Field::Health => {
            let health = cx.args().number(0..=hero.max_health(rules).get())?;
            hero.set_health(Health::new(health), rules, cx.now);
        }
        Field::Juice => hero.set_balance(cx.args().number(0..=Juice::MAX)?),
        Field::Phrase(phrase) => hero.profile.set_phrase(phrase, cx.args().rest(), rules)?,
        Field::Word(word) => hero.profile.set_word(word, cx.args().rest(), rules)?,
        Field::Countdown(countdown) => set_countdown(cx, hero, countdown).await?,
        Field::Monster => set_monster(cx, hero).await?,
        Field::Home => {
            let home = cx.args().word()?;
            if !home.contains('@') || home.contains(['!', '*']) {
                return Err(msg!(admin.bad_home).into());
            }
            hero.person.home = UserHost::new(&origin, home);
        }
        Field::Account if take_off(cx.args()) => hero
            .person
            .identities
            .retain(|identity| identity.proof != Proof::Account),
        Field::Account if cx.store.is_bridged(&hero.person.name).await? => {
            return Err(msg!(relay.not_for_bridged, name = &hero.person.name).into());
        }
        Field::Account => {
            let account = cx.roster.casemapping(&origin).nick(cx.args().word()?);
            let owner = cx.store.person_with_account(&origin, &account).await?;
            if let Some(other) = owner.filter(|owner| owner.id != hero.id()) {
                return Err(msg!(admin.account_taken, name = other.name).into());
            }
            hero.person
                .set_identity(&origin, Proof::Account, Some(account.key().into()));
        }
        Field::Password if take_off(cx.args()) => {
            cx.store.set_password(hero.id(), None).await?;
            hero.person.has_password = false;
            hero.person.drop_visiting_accounts(|_| true);
        }
        Field::Password => return Err(msg!(admin.password_only_off).into()),
    }
    Ok(())
}

fn take_off(args: &mut Args<'_>) -> bool {
    args.0.eq_ignore_ascii_case("off") && args.next().is_some()
}

/// Sets a countdown. `0` ends it now, and `off` cancels a training or a quest with no reward.
async fn set_countdown(
    cx: &mut Context<'_>,
    hero: &mut Character,
    countdown: Countdown,
) -> Handled {
    let is_off = take_off(cx.args());
    let left = if is_off {
        Duration::ZERO
    } else {
        cx.args().duration()?
    };
    let end = cx.now + left;
    let at_most = |longest: Duration| {
        if left > longest {
            Err(msg!(admin.timer_too_long, longest))
        } else {
            Ok(end)
        }
    };
    match countdown {
        Countdown::Cooldown => hero.cooldown_until = at_most(cx.rules.attack_cooldown)?,
        Countdown::Fightlag => hero.fightlag_until = at_most(cx.rules.fightlag)?,
        Countdown::Shield => hero.shield = Shield::Until(end),
        Countdown::FreeRez => hero.free_rez_at = end,
        Countdown::Training if is_off => hero.training = None,
        Countdown::Training => hero.training.as_mut().ok_or(msg!(admin.timer_idle))?.due = end,
        Countdown::Quest if is_off => {
            hero.engagement
                .take_if(|engagement| matches!(engagement, Engagement::Away { .. }));
            cx.store.leave_quest(hero.id()).await?;
        }
        Countdown::Quest => {
            let until = hero.away_until().ok_or(msg!(admin.timer_idle))?;
            cx.store.delay_quest(hero.id(), end.0 - until.0).await?;
            hero.engagement = Some(Engagement::Away { until: end });
        }
    }
    Ok(())
}

/// Makes a character a monster, or a player again.
/// A monster is tied to whoever plays it, or else to its account or home.
async fn set_monster(cx: &mut Context<'_>, hero: &mut Character) -> Handled {
    let is_on = cx.args().switch()?;
    if is_on && cx.store.is_bridged(&hero.person.name).await? {
        return Err(msg!(relay.not_for_bridged, name = &hero.person.name).into());
    }
    let player = cx.roster.actor_of(hero.id());
    if !is_on {
        if player.is_some_and(|actor| actor.is_listed_monster(cx.settings)) {
            return Err(msg!(admin.listed_monster, name = &hero.person.name).into());
        }
        hero.person.kind = Kind::Player;
        hero.person
            .identities
            .retain(|identity| identity.proof != Proof::Monster);
        return Ok(());
    }
    let home_origin = hero.person.home.origin().clone();
    let (origin, tie) = match (player, hero.person.identity(&home_origin, Proof::Account)) {
        (Some(actor), _) => (actor.origin.clone(), actor.sender.subject()),
        (None, Some(account)) => (home_origin, format!("account:{account}")),
        (None, None) => (home_origin, hero.person.home.local().to_owned()),
    };
    hero.person.set_identity(&origin, Proof::Monster, Some(tie));
    hero.become_monster();
    Ok(())
}
