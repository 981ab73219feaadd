//! `!monster`, the protocol for monster bots. Programs read its notices, so no theme changes them.

use crate::chat::{Nick, Priority, Reply, Shape, Target};
use crate::commands::identity::Bar;
use crate::commands::turn::{Handled, Stop, Turn};
use crate::commands::{Standing, World};
use crate::game::{Character, MAX_STAT, Stats};

pub fn notice(to: &Nick, text: &str) -> Reply {
    let reply = Reply::new(
        Target::Nick(to.clone()),
        format!("MONSTER {text}"),
        Priority::Announcement,
    );
    Reply {
        shape: Shape::Notice,
        ..reply
    }
}

/// Silence for anyone without the flag.
pub fn permit(turn: &Turn<'_>) -> Handled {
    match &turn.standing {
        Standing::Playing { hero, .. } if hero.person.is_monster => return Ok(()),
        _ if turn.settings.is_monster(turn.sender) => return Ok(()),
        Standing::Barred(Bar::Monster) => turn.know_account()?,
        _ if turn.settings.monsters.iter().any(|mask| mask.is_account()) => turn.know_account()?,
        _ => {}
    }
    let nick = turn.sender.nick.as_str();
    let address = &turn.sender.address;
    tracing::info!(
        "{nick:?} at {address:?} speaks as a monster, but irc.monsters does not match it"
    );
    Err(Stop::Silence)
}

pub fn report_death(world: &mut World, dead: &Character, killer: &str) {
    report(world, dead, &format!("died by={killer}"));
}

pub fn report_deletion(world: &mut World, deleted: &Character) {
    report(world, deleted, "deleted");
}

/// Players are told nothing.
fn report(world: &mut World, subject: &Character, text: &str) {
    if subject.person.is_monster {
        for nick in world.roster.nicks_of(subject.id()).to_vec() {
            world.send(notice(&nick, text));
        }
    }
}

pub async fn set_stats(turn: &mut Turn<'_>) -> Handled {
    let mut stat = || turn.args.number(1..=MAX_STAT);
    let stats = (|| {
        Ok::<_, Stop>(Stats {
            attack: stat()?,
            defense: stat()?,
            crit: stat()?,
        })
    })();
    let rules = turn.rules;
    let now = turn.now;
    act(turn, |monster| {
        let stats = stats.map_err(|_| "range")?;
        // A monster says its stats each time it connects, and that must not heal it.
        if (monster.stats, monster.level) != (stats, stats.level()) {
            monster.stats = stats;
            monster.level = stats.level();
            monster.set_health(if monster.is_dead() { 0 } else { i64::MAX }, rules, now);
        }
        Ok(())
    })
    .await
}

pub async fn respawn(turn: &mut Turn<'_>) -> Handled {
    let rules = turn.rules;
    let now = turn.now;
    act(turn, |monster| {
        if monster.is_dead() {
            monster.set_health(i64::MAX, rules, now);
        }
        Ok(())
    })
    .await
}

pub async fn heal(turn: &mut Turn<'_>) -> Handled {
    let rules = turn.rules;
    let now = turn.now;
    act(turn, |monster| {
        monster.ensure_home(now).map_err(|_| "dead")?;
        monster.set_health(i64::MAX, rules, now);
        Ok(())
    })
    .await
}

pub async fn status(turn: &mut Turn<'_>) -> Handled {
    act(turn, |_| Ok(())).await
}

/// Applies a change, which may fail with a reason, and answers in the protocol's form.
async fn act(
    turn: &mut Turn<'_>,
    change: impl FnOnce(&mut Character) -> Result<(), &'static str>,
) -> Handled {
    let changed = match &turn.standing {
        Standing::Playing { hero, .. } => {
            let mut monster = Character::clone(hero);
            change(&mut monster).map(|()| (monster != **hero, monster))
        }
        Standing::Barred(Bar::PlayersName) => Err("name-taken"),
        Standing::Barred(_) => Err("not-in-channel"),
    };
    let text = match changed {
        Ok((is_changed, monster)) => {
            if is_changed {
                turn.store.save(&monster).await?;
            }
            let alive = u8::from(!monster.is_dead());
            format!(
                "ok alive={alive} health={}/{}",
                monster.health,
                monster.max_health(turn.rules)
            )
        }
        Err(reason) => format!("error reason={reason}"),
    };
    let reply = Reply {
        ticket: Some(turn.request.ticket.clone()),
        ..notice(&turn.sender.nick, &text)
    };
    turn.send(reply);
    Ok(())
}
