//! Words blows, deaths, healing and rezzes, in the fighters' own words.

use super::{Arg, Msg, msg};
use crate::game::combat::{Blow, Exchange, Hit, Spoils};
use crate::game::{Character, Healing, Health, Phrase, Revival, Rules};

/// A player's own phrase, or else the theme's.
pub fn phrase(hero: &Character, phrase: Phrase) -> Arg {
    let usual = || match phrase {
        Phrase::Name => Arg::from(&hero.person.nick),
        Phrase::Attack => msg!(phrases.attack).into(),
        Phrase::Defend => msg!(phrases.defend).into(),
        Phrase::Crit => msg!(phrases.crit).into(),
        Phrase::Die => msg!(phrases.die).into(),
        Phrase::Heal => msg!(phrases.heal).into(),
        Phrase::Rez => msg!(phrases.rez).into(),
    };
    hero.profile.phrase(phrase).map_or_else(usual, Arg::from)
}

/// The nick always shows, whatever the theme, so that nobody passes for another.
pub fn title(hero: &Character) -> String {
    let nick = &hero.person.nick;
    // "OtherBot: do this" at the start of a line would be a command to that bot.
    let unaddressed = |name: &str| {
        if name.contains([':', ',']) {
            crate::chat::unhighlight(name)
        } else {
            name.into()
        }
    };
    hero.profile
        .phrase(Phrase::Name)
        .map_or(nick.clone(), |name| {
            format!("{} ({nick})", unaddressed(name))
        })
}

/// `alice attacks bob who defends for 3 damage`
pub fn blow(attacker: &Character, victim: &Character, blow: Blow) -> Msg {
    let hero = title(attacker);
    let foe = title(victim);
    let amount = blow.damage;
    let hero: Arg = attacker.wielding.as_ref().map_or((&hero).into(), |name| {
        msg!(relics.wielding, hero, name).into()
    });
    let told = if blow.is_crit {
        msg!(
            fight.crit,
            hero,
            foe,
            amount,
            crits = phrase(attacker, Phrase::Crit)
        )
    } else {
        let attacks = phrase(attacker, Phrase::Attack);
        let defends = phrase(victim, Phrase::Defend);
        msg!(fight.hit, hero, foe, amount, attacks, defends)
    };
    told.voiced(attacker)
}

pub fn exchange(
    attacker: &Character,
    victim: &Character,
    exchange: Exchange,
    rules: &Rules,
) -> Arg {
    let first = aftermath(
        blow(attacker, victim, exchange.hit.blow),
        attacker,
        victim,
        exchange.hit,
        rules,
    );
    let second = exchange.riposte.map(|hit| {
        let told = msg!(
            fight.riposte,
            hero = &victim.person.nick,
            amount = hit.blow.damage
        )
        .voiced(victim);
        // A riposte is short, unless its owner has words of their own for it.
        let own = if hit.blow.is_crit {
            Phrase::Crit
        } else {
            Phrase::Attack
        };
        let told = match victim.profile.phrase(own) {
            None if !hit.blow.is_crit => told,
            _ => {
                let hero = &victim.person.nick;
                let foe = &attacker.person.nick;
                let attacks = phrase(victim, own);
                msg!(
                    fight.own_riposte,
                    hero,
                    foe,
                    attacks,
                    amount = hit.blow.damage
                )
                .voiced(victim)
            }
        };
        aftermath(told, victim, attacker, hit, rules)
    });
    Arg::sentences([first].into_iter().chain(second))
}

fn aftermath(blow: Msg, striker: &Character, struck: &Character, hit: Hit, rules: &Rules) -> Arg {
    let Some(spoils) = hit.kill else {
        return msg!(
            fight.wound,
            blow,
            health = struck.health,
            max = struck.max_health(rules)
        )
        .into();
    };
    let hero = &striker.person.nick;
    let foe = &struck.person.nick;
    let death = msg!(fight.kill, blow, foe, dies = phrase(struck, Phrase::Die));
    let pay = match spoils {
        Spoils::Paid(amount) => Some(msg!(fight.spoils, hero, amount).voiced(striker)),
        Spoils::TooSoon => Some(msg!(fight.spoils_too_soon, hero, foe)),
        Spoils::TooMany => Some(msg!(fight.spoils_too_many, hero)),
        Spoils::Nothing => None,
    };
    let hint = (!struck.person.kind.respawns()).then(|| msg!(fight.rez_hint, foe));
    Arg::sentences([death].into_iter().chain(pay).chain(hint))
}

pub fn healing(hero: &Character, healing: Healing, health: Health, max: Health) -> Msg {
    let heals = phrase(hero, Phrase::Heal);
    let amount = healing.points;
    let cost = healing.cost;
    msg!(
        fight.heal,
        hero = title(hero),
        heals,
        amount,
        cost,
        health,
        max
    )
    .voiced(hero)
}

pub fn revival(hero: &Character, revival: Revival) -> Msg {
    let rises = phrase(hero, Phrase::Rez);
    let told = match revival {
        Revival::Free => msg!(fight.rez_free, hero = title(hero), rises),
        Revival::Paid(cost) => msg!(fight.rez_paid, hero = title(hero), rises, cost),
    };
    told.voiced(hero)
}
