//! What brawlers do in the ring: `attack`, `heal`, `flee` and `victory`.

use crate::commands::turn::{Handled, Turn};
use crate::commands::verbs::fight::show_dice;
use crate::game::Character;
use crate::game::brawl::{Bout, BrawlRefusal, Move};
use crate::store::Fault;
use crate::text::{brawl, msg};

pub async fn attack(turn: &mut Turn<'_>, hero: Character, mut bout: Bout) -> Handled {
    let foe = opponent(turn, &hero, &bout).await?;
    if !turn.args.is_empty() && turn.person_argument().await? != foe.id() {
        return Err(msg!(brawl.busy, foe = foe.person.nick).into());
    }
    let made = bout.attack(
        hero.id(),
        turn.rules,
        &turn.settings.brawls,
        turn.now,
        &mut turn.dice,
    );
    conclude(turn, &hero, &foe, made, &bout).await
}

pub async fn heal(turn: &mut Turn<'_>, mut hero: Character, mut bout: Bout) -> Handled {
    let foe = opponent(turn, &hero, &bout).await?;
    let made = bout.heal(&mut hero, &turn.settings.brawls, turn.now, &mut turn.dice);
    conclude(turn, &hero, &foe, made, &bout).await?;
    Ok(turn.store.save(&hero).await?)
}

async fn conclude(
    turn: &mut Turn<'_>,
    hero: &Character,
    foe: &Character,
    made: Result<Move, BrawlRefusal>,
    bout: &Bout,
) -> Handled {
    let made = made.map_err(|refusal| brawl::refusal(refusal, &foe.person.nick))?;
    turn.store.save_bout(bout).await?;
    turn.say(brawl::turn(hero, foe, made, bout));
    if let Move::Blow(blow) = made {
        show_dice(turn, hero, blow);
    }
    Ok(())
}

pub async fn flee(turn: &mut Turn<'_>) -> Handled {
    let (hero, bout, foe) = in_the_ring(turn).await?;
    bout.clock()
        .ok_or_else(|| brawl::refusal(BrawlRefusal::Over, &foe.person.nick))?;
    let news = turn.finish_bout(&bout, bout.if_left_by(hero.id())).await?;
    turn.say(news);
    Ok(())
}

pub async fn victory(turn: &mut Turn<'_>) -> Handled {
    let (hero, bout, foe) = in_the_ring(turn).await?;
    let outcome = bout
        .claim(hero.id())
        .map_err(|refusal| brawl::refusal(refusal, &foe.person.nick))?;
    let news = turn.finish_bout(&bout, outcome).await?;
    turn.say(news);
    Ok(())
}

async fn in_the_ring(turn: &mut Turn<'_>) -> Handled<(Character, Bout, Character)> {
    let hero = turn.hero()?;
    let bout = turn.bout_of(&hero).await?.ok_or(msg!(brawl.not_in_one))?;
    let foe = opponent(turn, &hero, &bout).await?;
    Ok((hero, bout, foe))
}

/// Also refuses a move typed anywhere but in the brawl's own channel.
async fn opponent(turn: &mut Turn<'_>, hero: &Character, bout: &Bout) -> Handled<Character> {
    if *turn.channel()? != turn.ring(bout) {
        return Err(msg!(brawl.elsewhere).into());
    }
    Ok(turn
        .character(bout.opponent_of(hero.id()))
        .await?
        .ok_or(Fault::Missing)?)
}
