//! The `!admin` verbs other than `set`, and the record that all of them leave.

use super::monster;
use crate::chat::{Mask, Target, is_valid_nick};
use crate::commands::Effect;
use crate::commands::turn::{Handled, Turn};
use crate::game::{Time, fit};
use crate::store::{AdminAction, Salute, Switches};
use crate::text::{Arg, msg, quoted};

const LOG_ROWS: i64 = 5;
const SALUTE_LENGTH: i64 = 300;

pub async fn audit(
    turn: &mut Turn<'_>,
    action: String,
    old_value: &str,
    new_value: &str,
) -> Handled {
    let nick = turn.sender.nick.to_string();
    let identity = turn.sender.identity();
    let old_value = old_value.into();
    let new_value = new_value.into();
    let action = AdminAction {
        at: turn.now.0,
        nick,
        identity,
        action,
        old_value,
        new_value,
    };
    Ok(turn.store.log_admin_action(&action).await?)
}

pub async fn switch(turn: &mut Turn<'_>, switches: Switches) -> Handled {
    turn.store.save_switches(&switches).await?;
    turn.step.effects.push(Effect::Switch(switches));
    Ok(())
}

pub async fn delete(turn: &mut Turn<'_>) -> Handled {
    let hero = turn.any_character_argument().await?;
    let stats = hero.stats;
    let name = &hero.person.name;
    let was = format!(
        "{}/{}/{}, level {}, {} juice",
        stats.attack, stats.defense, stats.crit, hero.level, hero.juice
    );
    turn.call_off_bout(hero.id()).await?;
    turn.unseat(hero.id()).await?;
    turn.store.delete_character(hero.id()).await?;
    audit(turn, format!("delete {name}"), &was, "").await?;
    turn.answer(msg!(admin.deleted, name));
    monster::report_deletion(turn, &hero);
    Ok(())
}

pub async fn rename(turn: &mut Turn<'_>) -> Handled {
    let id = turn.person_argument().await?;
    let old = turn.store.person(id).await?.name;
    let new = turn.nick_argument()?;
    if !is_valid_nick(new.as_str()) {
        return Err(msg!(admin.bad_name, text = quoted(new.as_str())).into());
    }
    if turn
        .store
        .person_named(&new)
        .await?
        .is_some_and(|other| other.id != id)
    {
        return Err(msg!(admin.name_taken, name = &new).into());
    }
    turn.store.rename(id, &new).await?;
    audit(turn, format!("rename {old}"), &old, new.as_str()).await?;
    turn.answer(msg!(admin.renamed, old, new = &new));
    Ok(())
}

pub async fn greeting(turn: &mut Turn<'_>) -> Handled {
    set_salute(turn, "greeting", |switches| &mut switches.greeting).await
}

pub async fn farewell(turn: &mut Turn<'_>) -> Handled {
    set_salute(turn, "farewell", |switches| &mut switches.farewell).await
}

async fn set_salute(
    turn: &mut Turn<'_>,
    which: &str,
    field: fn(&mut Switches) -> &mut Salute,
) -> Handled {
    let mut switches = turn.switches.clone();
    let new = Salute::new(turn.args.rest());
    fit(new.as_str(), SALUTE_LENGTH)?;
    let old = std::mem::replace(field(&mut switches), new.clone());
    switch(turn, switches).await?;
    audit(turn, which.into(), old.as_str(), new.as_str()).await?;
    turn.answer(msg!(admin.salute_set, which, text = new.as_str()));
    Ok(())
}

pub async fn ignore(turn: &mut Turn<'_>) -> Handled {
    let mut switches = turn.switches.clone();
    if turn.args.is_empty() {
        let masks: Vec<_> = turn
            .settings
            .ignore
            .iter()
            .chain(&switches.ignored)
            .map(Mask::to_string)
            .collect();
        let list = Arg::list(masks.iter().rev().take(30));
        let told = if masks.is_empty() {
            msg!(admin.ignoring_nobody)
        } else {
            msg!(admin.ignoring, list)
        };
        turn.say_to(Target::Nick(turn.sender.nick.clone()), told);
        return Ok(());
    }
    let mask = mask_argument(turn)?;
    let who = mask.to_string();
    if !switches.ignored.contains(&mask) {
        switches.ignored.push(mask);
    }
    switch(turn, switches).await?;
    audit(turn, format!("ignore {who}"), "heard", "ignored").await?;
    turn.answer(msg!(admin.ignored, who));
    Ok(())
}

pub async fn unignore(turn: &mut Turn<'_>) -> Handled {
    let mut switches = turn.switches.clone();
    let mask = mask_argument(turn)?;
    let who = mask.to_string();
    if switches
        .ignored
        .extract_if(.., |other| *other == mask)
        .count()
        == 0
    {
        return Err(msg!(admin.not_ignored, who).into());
    }
    switch(turn, switches).await?;
    audit(turn, format!("unignore {who}"), "ignored", "heard").await?;
    turn.answer(msg!(admin.unignored, who));
    Ok(())
}

fn mask_argument(turn: &mut Turn<'_>) -> Handled<Mask> {
    let text = turn.args.name()?;
    text.parse()
        .map_err(|_| msg!(admin.bad_mask, text = quoted(text)).into())
}

pub async fn reload(turn: &mut Turn<'_>) -> Handled {
    let loader = turn.loader.clone();
    let reloaded = turn.offload(move || loader())?.map_err(|problems| {
        tracing::error!("nothing was reloaded:\n{problems}");
        let first = problems
            .0
            .first()
            .map(ToString::to_string)
            .unwrap_or_default();
        msg!(
            admin.reload_failed,
            count = problems.0.len(),
            problem = first.chars().take(300).collect::<String>()
        )
    })?;
    audit(turn, "reload".into(), "", "").await?;
    turn.answer(match reloaded.need_restart.as_slice() {
        [] => msg!(admin.reloaded),
        keys => msg!(
            admin.reloaded_partly,
            keys = Arg::list(keys.iter().copied())
        ),
    });
    turn.step.effects.push(Effect::Reload(reloaded.settings));
    Ok(())
}

pub async fn log(turn: &mut Turn<'_>) -> Handled {
    let actions = turn.store.admin_actions(LOG_ROWS).await?;
    if actions.is_empty() {
        turn.answer(msg!(admin.log_empty));
    }
    for AdminAction {
        at,
        nick,
        action,
        old_value,
        new_value,
        ..
    } in actions
    {
        let when = Time(at).date().format("%Y-%m-%d %H:%M").to_string();
        let nick = turn.settings.listed(&nick);
        turn.row(match (old_value.as_str(), new_value.as_str()) {
            ("", "") => msg!(admin.log_row, when, nick, action),
            (old, new) => msg!(
                admin.log_change,
                when,
                nick,
                action,
                old = quoted(old),
                new = quoted(new)
            ),
        });
    }
    Ok(())
}

pub async fn die(turn: &mut Turn<'_>) -> Handled {
    audit(turn, "die".into(), "", "").await?;
    turn.say(msg!(admin.stopping));
    turn.step.effects.push(Effect::Stop);
    Ok(())
}
