//! `!monster`, the protocol for monster bots. Programs read its notices, so no theme changes them.

use crate::chat::Origin;
use crate::engine::{Args, Context, Handled, Scene, monster_notice};
use crate::game::{Character, Event, PersonId, Points, Stats};
use crate::identity::{Bar, Lifecycle, Role};

/// What follows `MONSTER error reason=`.
type Reason = &'static str;

pub async fn on_event(scene: &mut Scene<'_>, event: &Event) -> Handled {
    let (victim, killer) = match event {
        Event::Slew { killer, victim, .. } => (*victim, scene.nick_of(*killer).await?),
        Event::Smote { admin, victim } => (*victim, admin.clone()),
        _ => return Ok(()),
    };
    if scene
        .character(victim)
        .await?
        .is_some_and(|victim| victim.person.is_monster())
    {
        inform(scene, victim, &format!("died by={killer}"));
    }
    Ok(())
}

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    if let &Lifecycle::Deleted(id) = change
        && scene.store.person(id).await?.is_monster()
    {
        inform(scene, id, "deleted");
    }
    Ok(())
}

fn inform(scene: &mut Scene<'_>, monster: PersonId, text: &str) {
    for handle in scene.roster.handles_of(monster).to_vec() {
        if handle.origin != Origin::Game {
            scene.send(handle.origin, monster_notice(&handle.nick, text));
        }
    }
}

pub async fn set_stats(cx: &mut Context<'_>) -> Handled {
    let stats = stats_argument(cx.args());
    act(cx, |monster, cx| {
        monster.set_monster_stats(stats.or(Err("range"))?, cx.rules, cx.now);
        Ok(())
    })
    .await
}

fn stats_argument(args: &mut Args<'_>) -> Handled<Stats> {
    let mut points = || args.number(1..=Points::MAX);
    Ok(Stats::new(points()?, points()?, points()?))
}

pub async fn respawn(cx: &mut Context<'_>) -> Handled {
    act(cx, |monster, cx| {
        monster.respawn(cx.rules, cx.now);
        Ok(())
    })
    .await
}

pub async fn heal(cx: &mut Context<'_>) -> Handled {
    act(cx, |monster, cx| {
        monster.mend(cx.rules, cx.now).or(Err("dead"))
    })
    .await
}

pub async fn status(cx: &mut Context<'_>) -> Handled {
    act(cx, |_, _| Ok(())).await
}

/// Applies a change to the actor's monster, and answers in the protocol's form.
async fn act(
    cx: &mut Context<'_>,
    change: impl FnOnce(&mut Character, &Context<'_>) -> Result<(), Reason>,
) -> Handled {
    let changed = own_monster(cx).and_then(|before| {
        let mut monster = before.clone();
        change(&mut monster, cx)?;
        Ok((monster != before, monster))
    });
    let text = match changed {
        Ok((has_changed, monster)) => {
            if has_changed {
                cx.save(&monster).await?;
            }
            let alive = u8::from(!monster.is_dead());
            format!(
                "ok alive={alive} health={}/{}",
                monster.health,
                monster.max_health(cx.rules)
            )
        }
        Err(reason) => format!("error reason={reason}"),
    };
    let request = cx.request();
    let reply = cx.send(
        request.actor.origin.clone(),
        monster_notice(request.actor.nick(), &text),
    );
    reply.ticket = Some(request.ticket.clone());
    Ok(())
}

fn own_monster(cx: &Context<'_>) -> Result<Character, Reason> {
    match cx.role() {
        Role::Playing { hero, .. } => Ok(Character::clone(hero)),
        Role::Barred(Bar::PlayersName) => Err("name-taken"),
        Role::Barred(Bar::Damaged) => Err("storage"),
        Role::Barred(_) => Err("not-in-channel"),
    }
}
