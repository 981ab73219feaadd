//! What brawlers do in the ring: `attack`, `heal`, `flee` and `victory`.

use super::referee::finish;
use super::rules::{Bout, BrawlRefusal, Move, Outcome};
use super::text;
use crate::engine::{Context, Handled};
use crate::features::combat;
use crate::game::{Character, Engagement, Event};
use crate::store::Fault;
use crate::text::msg;

/// Takes over `attack` and `heal` for someone who is in a brawl.
pub async fn take_over(cx: &mut Context<'_>, verb: &str) -> Handled<bool> {
    let is_brawling = |hero: &Character| matches!(hero.engagement, Some(Engagement::Duel { .. }));
    match verb {
        "attack" if is_brawling(cx.own_character()?) => attack(cx).await?,
        "heal" if is_brawling(cx.own_character()?) => heal(cx).await?,
        _ => return Ok(false),
    }
    Ok(true)
}

async fn attack(cx: &mut Context<'_>) -> Handled {
    let (hero, mut bout, foe) = in_the_ring(cx).await?;
    if !cx.args().is_empty() && cx.person_argument().await? != bout.opponent_of(hero.id()) {
        return Err(msg!(brawl.busy, foe).into());
    }
    let made = bout.attack(hero.id(), cx.rules, cx.settings.brawls(), cx.now, cx.dice);
    let made = made.map_err(|refusal| text::refusal(refusal, &foe))?;
    tell_move(cx, &hero, made, &bout).await
}

async fn heal(cx: &mut Context<'_>) -> Handled {
    // A brawl's heal is rolled, so the amount is only checked.
    combat::wanted_health(cx)?;
    let (mut hero, mut bout, foe) = in_the_ring(cx).await?;
    let made = bout.heal(&mut hero, cx.settings.brawls(), cx.now, cx.dice);
    let made = made.map_err(|refusal| text::refusal(refusal, &foe))?;
    cx.save(&hero).await?;
    tell_move(cx, &hero, made, &bout).await
}

async fn tell_move(cx: &mut Context<'_>, hero: &Character, made: Move, bout: &Bout) -> Handled {
    let foe = cx
        .character(bout.opponent_of(hero.id()))
        .await?
        .ok_or(Fault::Missing)?;
    cx.store.save_bout(bout).await?;
    cx.say(text::made_move(hero, &foe, made, bout, cx.rules));
    if let Move::Blow(blow) = made {
        cx.report(Event::Struck {
            striker: hero.id(),
            blow,
        });
    }
    Ok(())
}

pub async fn flee(cx: &mut Context<'_>) -> Handled {
    let (hero, bout, foe) = in_the_ring(cx).await?;
    if bout.clock().is_none() {
        return Err(text::refusal(BrawlRefusal::Over, &foe).into());
    }
    end(cx, &bout, bout.if_left_by(hero.id())).await
}

pub async fn victory(cx: &mut Context<'_>) -> Handled {
    let (hero, bout, foe) = in_the_ring(cx).await?;
    let outcome = bout
        .claim(hero.id())
        .map_err(|refusal| text::refusal(refusal, &foe))?;
    end(cx, &bout, outcome).await
}

async fn end(cx: &mut Context<'_>, bout: &Bout, outcome: Outcome) -> Handled {
    let news = finish(&mut cx.scene(), bout, outcome).await?;
    cx.say(news);
    Ok(())
}

/// The actor's character, their brawl and their opponent's nick. The brawl must be in this room.
async fn in_the_ring(cx: &mut Context<'_>) -> Handled<(Character, Bout, String)> {
    let hero = cx.hero()?;
    let bout = cx
        .store
        .bout_of(hero.id())
        .await?
        .ok_or(msg!(brawl.not_in_one))?;
    if *cx.room()? != cx.roster.room(&bout.room) {
        return Err(msg!(brawl.elsewhere).into());
    }
    cx.share();
    let foe = cx.nick_of(bout.opponent_of(hero.id())).await?;
    Ok((hero, bout, foe))
}
