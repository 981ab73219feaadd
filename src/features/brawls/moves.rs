//! What brawlers do in the ring: `attack`, `heal`, `flee` and `victory`.

use super::referee::finish;
use crate::engine::{Context, Handled};
use crate::game::brawl::{Bout, BrawlRefusal, Move, Outcome};
use crate::game::{Character, Event, InBrawl};
use crate::store::Fault;
use crate::text::{brawl, msg};

pub async fn attack(cx: &mut Context<'_>) -> Handled {
    let (hero, InBrawl { mut bout, foe }) = in_the_ring(cx)?;
    if !cx.args().is_empty() && cx.person_argument().await? != bout.opponent_of(hero.id()) {
        return Err(msg!(brawl.busy, foe).into());
    }
    let made = bout.attack(hero.id(), cx.rules, &cx.settings.brawls, cx.now, cx.dice);
    let made = made.map_err(|refusal| brawl::refusal(refusal, &foe))?;
    tell_move(cx, &hero, made, &bout).await
}

pub async fn heal(cx: &mut Context<'_>) -> Handled {
    let (mut hero, InBrawl { mut bout, foe }) = in_the_ring(cx)?;
    let made = bout.heal(&mut hero, &cx.settings.brawls, cx.now, cx.dice);
    let made = made.map_err(|refusal| brawl::refusal(refusal, &foe))?;
    cx.save(&hero).await?;
    tell_move(cx, &hero, made, &bout).await
}

async fn tell_move(cx: &mut Context<'_>, hero: &Character, made: Move, bout: &Bout) -> Handled {
    let foe = cx
        .character(bout.opponent_of(hero.id()))
        .await?
        .ok_or(Fault::Missing)?;
    cx.store.save_bout(bout).await?;
    cx.say(brawl::made_move(hero, &foe, made, bout, cx.rules));
    if let Move::Blow(blow) = made {
        cx.report(Event::Struck {
            striker: hero.id(),
            blow,
        });
    }
    Ok(())
}

pub async fn flee(cx: &mut Context<'_>) -> Handled {
    let (hero, InBrawl { bout, foe }) = in_the_ring(cx)?;
    if bout.clock().is_none() {
        return Err(brawl::refusal(BrawlRefusal::Over, &foe).into());
    }
    end(cx, &bout, bout.if_left_by(hero.id())).await
}

pub async fn victory(cx: &mut Context<'_>) -> Handled {
    let (hero, InBrawl { bout, foe }) = in_the_ring(cx)?;
    let outcome = bout
        .claim(hero.id())
        .map_err(|refusal| brawl::refusal(refusal, &foe))?;
    end(cx, &bout, outcome).await
}

async fn end(cx: &mut Context<'_>, bout: &Bout, outcome: Outcome) -> Handled {
    let news = finish(&mut cx.scene(), bout, outcome).await?;
    cx.say(news);
    Ok(())
}

/// The actor's character and its brawl, which must be in this room.
fn in_the_ring(cx: &mut Context<'_>) -> Handled<(Character, InBrawl)> {
    let hero = cx.hero()?;
    let brawl = *hero.brawl.clone().ok_or(msg!(brawl.not_in_one))?;
    if *cx.room()? != cx.roster.room(&brawl.bout.room) {
        return Err(msg!(brawl.elsewhere).into());
    }
    cx.share();
    Ok((hero, brawl))
}
