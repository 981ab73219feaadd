//! Who one is, and whether one plays: `whoami`, `optout`, `optin`, passwords and claims.

mod claims;
mod guidance;
mod password;

pub use claims::grant_when_due;
pub use guidance::ensure_owner;

use crate::engine::{Command, Context, Handled, Root, Scene, Scope, Who, command};
use crate::game::Action;
use crate::identity::Lifecycle;
use crate::text::msg;

pub const COMMANDS: &[Command] = &[
    command! {
        name: "whoami", topic: Account, help: help.whoami, reads: guidance::whoami,
        who: Who::Present,
    },
    command! {
        name: "password", topic: Account, help: help.password, writes: password::set,
        usage: "TEXT...", scope: Scope::Secret, who: Who::Present,
    },
    command! {
        name: "login", topic: Account, help: help.login, writes: password::login,
        usage: "NAME TEXT...", scope: Scope::Secret, who: Who::Present,
    },
    command! {
        name: "logout", topic: Account, help: help.logout, writes: password::logout,
        who: Who::Present,
    },
    command! {
        name: "optout", topic: Account, help: help.optout, writes: opt_out,
    },
    command! {
        name: "optin", topic: Account, help: help.optin, writes: opt_in,
        who: Who::Present,
    },
    command! {
        name: "confirm", topic: Admin, help: help.admin_confirm, writes: claims::confirm,
        root: Root::Admin, who: Who::Admin, usage: "NICK [yes]",
    },
];

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    claims::on_lifecycle(scene, change).await?;
    guidance::on_lifecycle(scene, change).await
}

async fn opt_out(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    hero.ensure_may(Action::OptOut, cx.now)?;
    hero.ensure_calm(cx.rules, cx.now)?;
    hero.person.opted_out = true;
    hero.person.opted_out_away = !cx.actor().owns(&hero.person);
    hero.idling.stop(cx.now);
    cx.save(&hero).await?;
    cx.store.save_person(&hero.person).await?;
    cx.notify(Lifecycle::OptedOut(hero.id()));
    cx.answer(msg!(account.out));
    Ok(())
}

async fn opt_in(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.own_character()?.clone();
    if !hero.person.opted_out {
        return Err(msg!(account.already_in).into());
    }
    if !cx.may_opt_in(&hero.person) {
        ensure_owner(cx).await?;
    }
    hero.person.opted_out = false;
    hero.person.opted_out_away = false;
    hero.idling.start(cx.now);
    cx.save(&hero).await?;
    cx.store.save_person(&hero.person).await?;
    cx.answer(msg!(account.back_in));
    Ok(())
}
