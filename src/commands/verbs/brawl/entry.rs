//! `clobber` and `leavebrawler`: getting into brawls, and out of them for good.

use super::{address_of, ensure_free, ensure_other_free};
use crate::commands::turn::{Handled, Turn};
use crate::game::brawl::{Bout, Phase};
use crate::game::{Character, Refusal};
use crate::store::{Ban, Brawler};
use crate::text::{Arg, msg};

pub async fn clobber(turn: &mut Turn<'_>) -> Handled {
    let hero = turn.hero()?;
    let channel = turn.channel()?;
    let now = turn.now;
    let challengers = turn.store.challengers(hero.id(), channel, now).await?;
    let foe = if turn.args.is_empty() {
        let present: Vec<_> = challengers
            .iter()
            .filter(|&&id| turn.roster.is_in(id, channel))
            .copied()
            .collect();
        // A second challenger could otherwise slip in just before the answer to the first.
        if present.len() > 1 {
            let nicks = present
                .iter()
                .take(10)
                .filter_map(|&id| turn.roster.nicks_of(id).last());
            return Err(msg!(brawl.which_challenge, list = Arg::list(nicks)).into());
        }
        let foe = turn
            .character(*present.first().ok_or(msg!(brawl.no_challenge))?)
            .await?;
        foe.filter(|foe| !foe.person.opted_out)
            .ok_or(msg!(brawl.no_challenge))?
    } else {
        turn.neighbour().await?
    };
    // All of this is checked again when the challenge is answered, since much can happen in a minute.
    ensure_may_brawl(turn, &hero).await?;
    ensure_may_be_challenged(turn, &hero, &foe).await?;
    if challengers.contains(&foe.id()) {
        return begin(turn, [&foe, &hero]).await;
    }
    let time = turn.settings.brawls.challenge_time;
    turn.store
        .challenge(hero.id(), foe.id(), channel, now + time)
        .await?;
    turn.say(msg!(
        brawl.challenge,
        hero = &hero.person.nick,
        foe = &foe.person.nick,
        time
    ));
    Ok(())
}

async fn ensure_may_brawl(turn: &mut Turn<'_>, hero: &Character) -> Handled {
    let now = turn.now;
    let sender = turn.sender;
    hero.ensure_fit_to_brawl(turn.rules, now)?;
    ensure_free(turn, hero).await?;
    let barred_for = turn
        .store
        .brawler(hero.id())
        .await?
        .and_then(|brawler| now.until(brawler.barred_until?));
    match (
        turn.store.ban(hero.id(), &sender.address, now).await?,
        barred_for,
    ) {
        (Some(Ban::ForLife), _) => Err(msg!(brawl.banned_for_life).into()),
        (Some(Ban::Until(end)), _) => Err(msg!(brawl.banned, left = end.since(now)).into()),
        (None, Some(left)) => Err(msg!(brawl.barred, left).into()),
        (None, None) => Ok(()),
    }
}

async fn ensure_may_be_challenged(
    turn: &mut Turn<'_>,
    hero: &Character,
    foe: &Character,
) -> Handled {
    let now = turn.now;
    let nick = &foe.person.nick;
    if foe.id() == hero.id() {
        return Err(Refusal::OwnSelf.into());
    }
    if foe.person.is_monster {
        return Err(msg!(brawl.target_monster, nick).into());
    }
    foe.ensure_reachable()?;
    if let Some(left) = foe.fightlag_left(turn.rules, now) {
        return Err(msg!(brawl.target_lagged, nick, left).into());
    }
    ensure_other_free(turn, foe).await?;
    let address = address_of(turn, foe.id()).await?;
    let barred = turn
        .store
        .brawler(foe.id())
        .await?
        .is_some_and(|brawler| brawler.barred_until > Some(now));
    if barred || turn.store.ban(foe.id(), &address, now).await?.is_some() {
        return Err(msg!(brawl.target_barred, nick).into());
    }
    Ok(())
}

async fn begin(turn: &mut Turn<'_>, pair: [&Character; 2]) -> Handled {
    let channel = turn.channel()?;
    let settings = turn.settings;
    for id in pair.map(Character::id) {
        let brawler = Brawler {
            address: address_of(turn, id).await?,
            barred_until: None,
        };
        turn.store.save_brawler(id, &brawler).await?;
        turn.store.withdraw_challenge(id).await?;
    }
    let bout = Bout::new(
        pair,
        channel.to_string(),
        turn.rules,
        &settings.brawls,
        turn.now,
        &mut turn.dice,
    );
    turn.store.save_bout(&bout).await?;

    let [one, other] = pair.map(|hero| &hero.person.nick);
    let [one_pool, other_pool] = bout.sides.each_ref().map(|side| side.pool);
    let first = if matches!(bout.phase, Phase::Fighting { turn, .. } if turn == pair[0].id()) {
        one
    } else {
        other
    };
    turn.say(msg!(brawl.begins, one, other, one_pool, other_pool, first));
    turn.announce(
        msg!(brawl.begins_elsewhere, one, other),
        std::slice::from_ref(channel),
    );
    Ok(())
}

pub async fn leave(turn: &mut Turn<'_>) -> Handled {
    let hero = turn.hero()?;
    let time = turn.settings.brawls.rejoin_after;
    let brawler = turn
        .store
        .brawler(hero.id())
        .await?
        .filter(|brawler| brawler.barred_until.is_none());
    let brawler = brawler.ok_or(msg!(brawl.not_a_brawler))?;
    ensure_free(turn, &hero).await?;
    if !turn.args.rest().eq_ignore_ascii_case("yes") {
        return Err(msg!(brawl.confirm_leaving, time).into());
    }
    let brawler = Brawler {
        barred_until: Some(turn.now + time),
        ..brawler
    };
    turn.store.save_brawler(hero.id(), &brawler).await?;
    turn.answer(msg!(brawl.left, time));
    Ok(())
}
