//! Describes blows, deaths, healing and rezzes, using the fighters' own phrases.

use super::phrase::{predicate, with_target};
use super::{Arg, Msg, msg};
use crate::chat::unhighlight;
use crate::game::combat::{Blow, Exchange, Hit, KillReward};
use crate::game::{Character, Healing, Health, Phrase, Revival, Rules};

/// The hero's name as shown in a fight. It always includes the nick, so that nobody can pose as another player.
pub fn title(hero: &Character) -> String {
    // The title goes with the nick, since a name may end in a title of its own.
    let nick = styled(hero);
    match hero.profile.phrase(Phrase::Name) {
        None => nick,
        // "OtherBot: do this" at the start of a line would be a command to that bot.
        Some(name) if name.contains([':', ',']) => format!("{} ({nick})", unhighlight(name)),
        Some(name) => format!("{name} ({nick})"),
    }
}

/// The result of [`title`], followed by the equipped item.
pub fn armed_title(hero: &Character) -> Arg {
    match &hero.wielding {
        Some(name) => msg!(relics.wielding, hero = title(hero), name).into(),
        None => title(hero).into(),
    }
}

/// `alice attacks bob who defends for 3 damage`
pub fn blow(attacker: &Character, victim: &Character, blow: Blow, rules: &Rules) -> Msg {
    let hero = armed_title(attacker);
    let foe = title(victim);
    let amount = blow.damage;
    let phrase = if blow.is_crit {
        Phrase::Crit
    } else {
        Phrase::Attack
    };
    let attacks = predicate(attacker, phrase, Some(&victim.person.nick), rules);
    let defends = with_target(victim, Phrase::Defend, Some(&attacker.person.nick), rules);
    let told = match (blow.is_crit, attacks.awaits_target) {
        (true, true) => msg!(fight.crit, hero, foe, amount, crits = attacks.text),
        (false, true) => msg!(
            fight.hit,
            hero,
            foe,
            amount,
            attacks = attacks.text,
            defends
        ),
        (true, false) => msg!(fight.placed_crit, hero, amount, crits = attacks.text),
        (false, false) => msg!(
            fight.placed_hit,
            hero,
            foe,
            amount,
            attacks = attacks.text,
            defends
        ),
    };
    told.with_own_words(attacker)
}

pub fn exchange(
    attacker: &Character,
    victim: &Character,
    exchange: Exchange,
    rules: &Rules,
) -> Arg {
    let first = blow(attacker, victim, exchange.hit.blow, rules);
    let mut told = vec![aftermath(first, attacker, victim, exchange.hit, rules)];
    if let Some(hit) = exchange.riposte {
        told.push(aftermath(
            riposte(victim, attacker, hit.blow, rules),
            victim,
            attacker,
            hit,
            rules,
        ));
    }
    Arg::sentences(told)
}

/// Describes a counterattack: briefly, unless it is a crit or the striker has their own attack phrase.
fn riposte(striker: &Character, struck: &Character, blow: Blow, rules: &Rules) -> Msg {
    let hero = &striker.person.nick;
    let foe = &struck.person.nick;
    let amount = blow.damage;
    let phrase = if blow.is_crit {
        Phrase::Crit
    } else {
        Phrase::Attack
    };
    let attacks = predicate(striker, phrase, Some(foe), rules);
    let told = if !blow.is_crit && striker.profile.phrase(phrase).is_none() {
        msg!(fight.riposte, hero, amount)
    } else if attacks.awaits_target {
        msg!(fight.own_riposte, hero, foe, attacks = attacks.text, amount)
    } else {
        msg!(fight.placed_riposte, hero, attacks = attacks.text, amount)
    };
    told.with_own_words(striker)
}

fn aftermath(blow: Msg, striker: &Character, struck: &Character, hit: Hit, rules: &Rules) -> Arg {
    let Some(won) = hit.kill else {
        return msg!(
            fight.wound,
            blow,
            health = struck.health,
            max = struck.max_health(rules)
        )
        .into();
    };
    let foe = &struck.person.nick;
    let dies = with_target(struck, Phrase::Die, Some(&striker.person.nick), rules);
    let mut told = vec![msg!(fight.kill, blow, foe, dies)];
    told.extend(spoils(striker, struck, won));
    if !struck.person.kind.respawns() {
        told.push(msg!(fight.rez_hint, foe));
    }
    Arg::sentences(told)
}

pub fn spoils(killer: &Character, victim: &Character, spoils: KillReward) -> Option<Msg> {
    let hero = &killer.person.nick;
    let foe = &victim.person.nick;
    match spoils {
        KillReward::Paid(amount) => Some(msg!(fight.spoils, hero, amount).with_own_words(killer)),
        KillReward::TooSoon => Some(msg!(fight.spoils_too_soon, hero, foe)),
        KillReward::TooMany => Some(msg!(fight.spoils_too_many, hero)),
        KillReward::SameAddress => Some(msg!(fight.spoils_kin, hero, foe)),
        KillReward::Nothing => None,
    }
}

pub fn healing(
    hero: &Character,
    healing: Healing,
    health: Health,
    max: Health,
    rules: &Rules,
) -> Msg {
    let heals = with_target(hero, Phrase::Heal, None, rules);
    msg!(
        fight.heal,
        hero = title(hero),
        heals,
        amount = healing.points,
        cost = healing.cost,
        health,
        max
    )
    .with_own_words(hero)
}

pub fn revival(hero: &Character, revival: Revival, rules: &Rules) -> Arg {
    let rises = with_target(hero, Phrase::Rez, None, rules);
    let told = match revival {
        Revival::Free => msg!(fight.rez_free, hero = title(hero), rises),
        Revival::Paid(cost) => msg!(fight.rez_paid, hero = title(hero), rises, cost),
    };
    let debt = hero.memory.debt.map(|amount| msg!(fight.rez_owed, amount));
    Arg::sentences(
        [told]
            .into_iter()
            .chain(debt)
            .map(|line| line.with_own_words(hero)),
    )
}

/// The nick, with the title that is equipped.
pub fn styled(hero: &Character) -> String {
    with_title(&hero.person.nick, hero)
}

pub fn with_title(name: &str, hero: &Character) -> String {
    match &hero.title {
        Some(title) => format!("{name} {title}"),
        None => name.into(),
    }
}
