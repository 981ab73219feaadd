//! `clobber`, which starts a brawl, and `leavebrawler`, which quits the scoreboard.

use super::lookup::address_of;
use super::referee::announce;
use super::rules::{Bout, Brawler, Entrant, LEAVING, Phase};
use super::text;
use crate::chat::Room;
use crate::engine::{Context, Handled};
use crate::game::{Character, PersonId};
use crate::text::{Arg, msg};

const CHALLENGERS_SHOWN: usize = 10;

pub async fn clobber(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    let room = cx.room()?;
    let challengers = cx.store.challengers(hero.id(), room, cx.now).await?;
    let foe = if cx.args().is_empty() {
        only_challenger(cx, room, &challengers).await?
    } else {
        cx.neighbour_argument().await?
    };
    // This is checked again when the challenge is answered, since much can happen in a minute.
    let own = entrant(cx, &hero, &cx.actor().address()).await?;
    let foes_address = address_of(cx, foe.id()).await?;
    let other = entrant(cx, &foe, &foes_address).await?;
    own.ensure_may_challenge(&other, cx.rules, cx.now)
        .map_err(|refusal| text::refusal(refusal, &foe.person.nick))?;
    cx.share();
    if challengers.contains(&foe.id()) {
        return begin(cx, room, [&foe, &hero]).await;
    }
    let time = cx.settings.brawls().challenge_time;
    cx.store
        .challenge(hero.id(), foe.id(), room, cx.now + time)
        .await?;
    cx.say(msg!(
        brawl.challenge,
        hero = &hero.person.nick,
        foe = &foe.person.nick,
        time
    ));
    Ok(())
}

/// The only challenger in the room. If there are several, the player must name one, or a second challenger could slip
/// in just before the first is accepted.
async fn only_challenger(
    cx: &mut Context<'_>,
    room: &Room,
    challengers: &[PersonId],
) -> Handled<Character> {
    let present: Vec<_> = challengers
        .iter()
        .copied()
        .filter(|&id| cx.roster.is_in(id, room))
        .collect();
    let foe = match present[..] {
        [] => None,
        [id] => cx.character(id).await?.filter(|foe| !foe.person.is_out()),
        _ => {
            let nicks = present
                .iter()
                .take(CHALLENGERS_SHOWN)
                .filter_map(|&id| cx.roster.nick_of(id));
            return Err(msg!(brawl.which_challenge, list = Arg::list(nicks)).into());
        }
    };
    Ok(foe.ok_or(msg!(brawl.no_challenge))?)
}

async fn entrant<'h>(
    cx: &mut Context<'_>,
    hero: &'h Character,
    address: &str,
) -> Handled<Entrant<'h>> {
    let ban = cx.store.ban(hero.id(), address, cx.now).await?;
    let brawler = cx.store.brawler(hero.id()).await?;
    Ok(Entrant {
        hero,
        ban,
        barred_until: brawler.and_then(|brawler| brawler.barred_until),
    })
}

async fn begin(cx: &mut Context<'_>, room: &Room, pair: [&Character; 2]) -> Handled {
    let ids = pair.map(Character::id);
    let is_away = |hero: &Character| !cx.roster.away_players(&hero.person).is_empty();
    let away = pair.into_iter().find(|hero| is_away(hero));
    for hero in pair {
        // Only the owner can put someone who has left the brawlers back on the board.
        let before = cx
            .store
            .brawler(hero.id())
            .await?
            .filter(|_| away.is_some());
        let brawler = Brawler {
            address: address_of(cx, hero.id()).await?,
            barred_until: before.and_then(|before| before.barred_until),
        };
        cx.store.save_brawler(hero.id(), &brawler).await?;
        cx.store.withdraw_challenge(hero.id()).await?;
    }
    let mut bout = Bout::new(
        pair,
        room.name(),
        cx.rules,
        cx.settings.brawls(),
        cx.now,
        cx.dice,
    );
    bout.is_friendly = away.is_some() || cx.share_an_address(pair[0], pair[1]);
    cx.store.save_bout(&bout).await?;

    let [one, other] = pair.map(|hero| &hero.person.nick);
    let [one_pool, other_pool] = bout.sides.each_ref().map(|side| side.pool);
    let first = match bout.phase {
        Phase::Fighting { mover, .. } if mover == ids[0] => one,
        _ => other,
    };
    cx.say(msg!(brawl.begins, one, other, one_pool, other_pool, first));
    if let Some(hero) = away {
        cx.add_to_first_reply(msg!(brawl.away, nick = &hero.person.nick));
    } else if bout.is_friendly {
        cx.add_to_first_reply(msg!(brawl.friendly));
    }
    announce(
        &mut cx.scene(),
        msg!(brawl.begins_elsewhere, one, other),
        std::slice::from_ref(room),
    );
    Ok(())
}

pub async fn leave(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    let time = cx.settings.brawls().rejoin_after;
    let brawler = cx.store.brawler(hero.id()).await?;
    let mut brawler = brawler
        .filter(|brawler| brawler.barred_until.is_none())
        .ok_or(msg!(brawl.not_a_brawler))?;
    hero.ensure_may(LEAVING, cx.now)?;
    if cx.args_as_keywords() != "yes" {
        return Err(msg!(brawl.confirm_leaving, time).into());
    }
    brawler.barred_until = Some(cx.now + time);
    cx.store.save_brawler(hero.id(), &brawler).await?;
    cx.answer(msg!(brawl.left, time));
    Ok(())
}
