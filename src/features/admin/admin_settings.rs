//! What admins set for the whole game: the greeting, the farewell, how much is said, and who is ignored.

use crate::chat::{Chatter, Mask};
use crate::engine::{Context, Effect, Handled, Scene, audit};
use crate::game::fit;
use crate::identity::options_of;
use crate::store::{AdminSettings, Greeting};
use crate::text::{Arg, Msg, msg, quoted};

const GREETING_LENGTH: i64 = 300;
const MASKS_SHOWN: usize = 30;

pub async fn save_admin_settings(scene: &mut Scene<'_>, admin_settings: AdminSettings) -> Handled {
    scene.store.save_admin_settings(&admin_settings).await?;
    scene.after_commit(Effect::Switch(Box::new(admin_settings)));
    Ok(())
}

pub async fn greeting(cx: &mut Context<'_>) -> Handled {
    set_greeting(cx, "greeting", |admin_settings| {
        &mut admin_settings.greeting
    })
    .await
}

pub async fn farewell(cx: &mut Context<'_>) -> Handled {
    set_greeting(cx, "farewell", |admin_settings| {
        &mut admin_settings.farewell
    })
    .await
}

async fn set_greeting(
    cx: &mut Context<'_>,
    which: &str,
    field: fn(&mut AdminSettings) -> &mut Greeting,
) -> Handled {
    let new = Greeting::new(cx.args().rest());
    fit(new.as_str(), GREETING_LENGTH)?;
    let mut admin_settings = cx.admin_settings.clone();
    let old = std::mem::replace(field(&mut admin_settings), new.clone());
    save_admin_settings(&mut cx.scene(), admin_settings).await?;
    audit(which)
        .change(old.as_str(), new.as_str())
        .log(cx)
        .await?;
    cx.answer(msg!(admin.salute_set, which, text = new.as_str()));
    Ok(())
}

pub async fn chatter(cx: &mut Context<'_>) -> Handled {
    let room = cx.room()?;
    let old = cx.channel_options(room).chatter.to_string();
    let Some(text) = cx.args().next() else {
        cx.answer(msg!(admin.chatter, level = old));
        return Ok(());
    };
    let mut admin_settings = cx.admin_settings.clone();
    admin_settings
        .chatter
        .retain(|(name, _)| cx.roster.room(name) != *room);
    if !text.eq_ignore_ascii_case("default") {
        let level: Chatter = text
            .parse()
            .map_err(|_| msg!(admin.bad_chatter, text = quoted(text)))?;
        admin_settings.chatter.push((room.name(), level));
    }
    let level = options_of(room, cx.roster, cx.settings, &admin_settings)
        .chatter
        .to_string();
    save_admin_settings(&mut cx.scene(), admin_settings).await?;
    audit("chatter")
        .detail(room.name())
        .change(&old, &level)
        .log(cx)
        .await?;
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
    let mut admin_settings = cx.admin_settings.clone();
    if !admin_settings.ignored.contains(&mask) {
        admin_settings.ignored.push(mask);
    }
    save_admin_settings(&mut cx.scene(), admin_settings).await?;
    audit("ignore")
        .about(&who)
        .change("heard", "ignored")
        .log(cx)
        .await?;
    answer_about(cx, typed, &who, msg!(admin.ignored, who = &who));
    Ok(())
}

fn list_ignored(cx: &mut Context<'_>) {
    let masks = cx.network().ignore.iter().chain(&cx.admin_settings.ignored);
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
    let mut admin_settings = cx.admin_settings.clone();
    if !admin_settings.ignored.contains(&mask) {
        return Err(msg!(admin.not_ignored, who = quoted(typed)).into());
    }
    admin_settings.ignored.retain(|other| *other != mask);
    save_admin_settings(&mut cx.scene(), admin_settings).await?;
    audit("unignore")
        .about(&who)
        .change("ignored", "heard")
        .log(cx)
        .await?;
    answer_about(cx, typed, &who, msg!(admin.unignored, who = &who));
    Ok(())
}

/// Replies in private if the mask differs from what the admin typed, since it then shows someone's home address.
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

/// The next argument, as a mask. The name of someone on another network or behind a relay is not a nick here, so it
/// becomes a mask for their home address.
async fn mask_argument(cx: &mut Context<'_>) -> Handled<Mask> {
    let text = cx.args().name()?;
    let handle = cx.roster.handle(&cx.actor().origin, text);
    let mut mask = text.to_owned();
    if let Some(id) = cx.find(&handle).await? {
        let person = cx.store.person(id).await?;
        if *person.name.origin() != handle.origin && !person.home.is_empty() {
            mask = format!("*!{}", person.home.local());
        }
    }
    mask.parse()
        .map_err(|_| msg!(admin.bad_mask, text = quoted(text)).into())
}
