//! Describes a character's stats, state and profile.

use super::fight::styled;
use super::fight::title;
use super::phrase;
use super::{Arg, Msg, msg, quoted};
use crate::game::{Character, Juice, Offer, Phrase, RezPrice, Rules, Time, Word};

const PROFILE_BYTES: usize = 2000;

/// The reply to `stats`. `killer` is who or what killed a dead hero, if known.
pub fn stats(hero: &Character, killer: Option<Arg>, rules: &Rules, now: Time) -> Msg {
    let field = |word: Word, value: String| match hero.profile.words.get(&word) {
        Some(own) => msg!(sheet.own_field, word, own, value),
        None => msg!(sheet.field, word, value),
    };
    let fields = [
        field(Word::Attack, hero.stats.attack.to_string()),
        field(Word::Defense, hero.stats.defense.to_string()),
        field(Word::Crit, hero.stats.crit.to_string()),
        field(Word::Level, hero.level.to_string()),
        field(
            Word::Health,
            format!("{}/{}", hero.health, hero.max_health(rules)),
        ),
        field(Word::Juice, hero.juice.to_string()),
    ];
    let person = &hero.person;
    let alias = (!person.nick.eq_ignore_ascii_case(&person.name))
        .then(|| msg!(sheet.alias, name = &person.name));
    let fields = Arg::fields(
        fields
            .into_iter()
            .chain((hero.stars > 0).then(|| msg!(sheet.star_field, stars = hero.stars)))
            .chain(killer.map(|killer| msg!(sheet.killed_by, killer)))
            .chain(states(hero, rules, now, msg!(sheet.automatic)))
            .chain(alias),
    );
    msg!(sheet.stats, nick = styled(hero), fields)
}

pub fn stars(count: i64) -> Msg {
    match count {
        1 => msg!(sheet.star),
        _ => msg!(sheet.stars, count),
    }
}

/// Whichever states apply, such as dead, training or shielded. `automatic` is the text for automatic training.
pub fn states(hero: &Character, rules: &Rules, now: Time, automatic: Msg) -> Vec<Msg> {
    let cost = hero.rez_cost(rules);
    let dead = hero.is_dead().then(|| match hero.rez_price(rules, now) {
        _ if hero.person.kind.respawns() => msg!(sheet.dead_monster),
        RezPrice::Waived => msg!(sheet.dead_newcomer),
        RezPrice::Daily(Juice::ZERO) => msg!(sheet.dead_free, cost),
        RezPrice::Daily(share) => msg!(sheet.dead_share, cost = share),
        RezPrice::Full { daily_in, .. } if rules.free_rez_purse_percent == 0 => {
            msg!(sheet.dead, cost, left = daily_in)
        }
        RezPrice::Full { daily_in, .. } => msg!(sheet.dead_again, cost, left = daily_in),
    });
    let training = hero
        .training
        .as_ref()
        .map(|training| match now.until(training.due) {
            None if hero.is_dead() => msg!(sheet.training_waits, stat = training.stat),
            left => msg!(
                sheet.training,
                stat = training.stat,
                left = left.unwrap_or_default()
            ),
        });
    let questing = hero
        .away_until()
        .map(|end| msg!(sheet.questing, left = end.since(now)));
    let shielded = hero.shield_left(now).map(|left| msg!(sheet.shielded, left));
    let monster = hero.person.is_monster().then(|| msg!(sheet.monster));
    let queue = &hero.plan.queue;
    let queued = (!queue.is_empty()).then(|| {
        msg!(
            sheet.queued,
            stats = Arg::list(queue.iter().map(|queued| queued.stat))
        )
    });
    let debt = hero.memory.debt.map(|amount| msg!(sheet.debt, amount));
    let automatic = hero.trains_automatically(rules).then_some(automatic);
    [
        monster, dead, debt, training, queued, automatic, questing, shielded,
    ]
    .into_iter()
    .flatten()
    .map(|state| state.with_own_words(hero))
    .collect()
}

pub fn offer(offer: Offer) -> Msg {
    msg!(
        train.offer,
        stat = offer.stat,
        cost = offer.cost,
        time = offer.time
    )
}

pub fn profile(hero: &Character) -> Vec<Msg> {
    // Long phrases are shortened, since a full profile in multi-byte characters would take more than six lines.
    let is_long = hero
        .profile
        .phrases
        .values()
        .chain(hero.profile.words.values())
        .map(String::len)
        .sum::<usize>()
        > PROFILE_BYTES;
    let said = |which| {
        hero.profile
            .phrase(which)
            .filter(|_| is_long)
            .map_or(phrase::raw(hero, which), |own| quoted(own).into())
    };
    let phrases = msg!(
        profile.sheet,
        hero = title(hero),
        attack = said(Phrase::Attack),
        defend = said(Phrase::Defend),
        crit = said(Phrase::Crit),
        die = said(Phrase::Die),
        heal = said(Phrase::Heal),
        rez = said(Phrase::Rez),
    );
    let words = hero
        .profile
        .words
        .iter()
        .map(|(&word, own)| msg!(profile.renamed, word, own));
    [phrases].into_iter().chain(words).collect()
}
