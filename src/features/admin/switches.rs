//! What admins set for the whole game: the greeting, the farewell, how much is said, and who is ignored.

use super::audit::audit;
use crate::chat::{Chatter, Mask, Origin};
use crate::engine::{Context, Effect, Handled, Scene};
use crate::game::fit;
use crate::identity::manners_in;
use crate::store::{Salute, Switches};
use crate::text::{Arg, Msg, msg, quoted};

const SALUTE_LENGTH: i64 = 300;
const MASKS_SHOWN: usize = 30;

pub async fn save_switches(scene: &mut Scene<'_>, switches: Switches) -> Handled {
    scene.store.save_switches(&switches).await?;
    scene.after_commit(Effect::Switch(Box::new(switches)));
    Ok(())
}

pub async fn greeting(cx: &mut Context<'_>) -> Handled {
    set_salute(cx, "greeting", |switches| &mut switches.greeting).await
}

pub async fn farewell(cx: &mut Context<'_>) -> Handled {
    set_salute(cx, "farewell", |switches| &mut switches.farewell).await
}

async fn set_salute(
    cx: &mut Context<'_>,
    which: &str,
    field: fn(&mut Switches) -> &mut Salute,
) -> Handled {
    let new = Salute::new(cx.args().rest());
    fit(new.as_str(), SALUTE_LENGTH)?;
    let mut switches = cx.switches.clone();
    let old = std::mem::replace(field(&mut switches), new.clone());
    save_switches(&mut cx.scene(), switches).await?;
    audit(cx, which, old.as_str(), new.as_str()).await?;
    cx.answer(msg!(admin.salute_set, which, text = new.as_str()));
    Ok(())
}

pub async fn chatter(cx: &mut Context<'_>) -> Handled {
    let room = cx.room()?;
    let old = cx.manners(room).chatter.to_string();
    let Some(text) = cx.args().next() else {
        cx.answer(msg!(admin.chatter, level = old));
        return Ok(());
    };
    let mut switches = cx.switches.clone();
    switches
        .chatter
        .retain(|(name, _)| cx.roster.room(name) != *room);
    if !text.eq_ignore_ascii_case("default") {
        let level: Chatter = text
            .parse()
            .map_err(|_| msg!(admin.bad_chatter, text = quoted(text)))?;
        switches.chatter.push((room.name(), level));
    }
    let level = manners_in(room, cx.roster, cx.settings, &switches)
        .chatter
        .to_string();
    save_switches(&mut cx.scene(), switches).await?;
    audit(cx, &format!("chatter {}", room.name()), &old, &level).await?;
    cx.answer(msg!(admin.chatter, level));
    Ok(())
}

pub async fn ignore(cx: &mut Context<'_>) -> Handled {
    if cx.args().is_empty() {
        list_ignored(cx);
        return Ok(());
    }
    let typed = cx.args().0;
    let mask = mask_argument(cx).await?;
    let who = mask.to_string();
    let mut switches = cx.switches.clone();
    if !switches.ignored.contains(&mask) {
        switches.ignored.push(mask);
    }
    save_switches(&mut cx.scene(), switches).await?;
    audit(cx, &format!("ignore {who}"), "heard", "ignored").await?;
    answer_about(cx, typed, &who, msg!(admin.ignored, who = &who));
    Ok(())
}

fn list_ignored(cx: &mut Context<'_>) {
    let masks = cx.network().ignore.iter().chain(&cx.switches.ignored);
    let latest: Vec<_> = masks.rev().take(MASKS_SHOWN).map(Mask::to_string).collect();
    let told = if latest.is_empty() {
        msg!(admin.ignoring_nobody)
    } else {
        msg!(admin.ignoring, list = Arg::list(latest))
    };
    cx.say_privately(told);
}

pub async fn unignore(cx: &mut Context<'_>) -> Handled {
    let typed = cx.args().0;
    let mask = mask_argument(cx).await?;
    let who = mask.to_string();
    let mut switches = cx.switches.clone();
    if !switches.ignored.contains(&mask) {
        return Err(msg!(admin.not_ignored, who = quoted(typed)).into());
    }
    switches.ignored.retain(|other| *other != mask);
    save_switches(&mut cx.scene(), switches).await?;
    audit(cx, &format!("unignore {who}"), "ignored", "heard").await?;
    answer_about(cx, typed, &who, msg!(admin.unignored, who = &who));
    Ok(())
}

/// In private if the mask shows more than the admin typed, which is someone's home.
fn answer_about(cx: &mut Context<'_>, typed: &str, mask: &str, told: Msg) {
    if typed
        .parse::<Mask>()
        .is_ok_and(|typed| typed.to_string() == mask)
    {
        cx.answer(told);
    } else {
        cx.say_privately(told);
    }
}

/// The name of someone on another network or behind a relay is no nick here, so it stands for their home.
async fn mask_argument(cx: &mut Context<'_>) -> Handled<Mask> {
    let text = cx.args().name()?;
    let handle = cx.roster.handle(&cx.actor().origin, text);
    let mut mask = text.to_owned();
    if let Some(id) = cx.find(&handle).await? {
        let person = cx.store.person(id).await?;
        if Origin::of_character(&person.name).0 != handle.origin && !person.home.is_empty() {
            mask = format!("*!{}", Origin::unqualify(&person.home).1);
        }
    }
    mask.parse()
        .map_err(|_| msg!(admin.bad_mask, text = quoted(text)).into())
}
