//! Who one is, and whether one plays: `whoami`, `optout`, `optin`, and passwords.

mod password;

use crate::engine::{Command, Context, Handled, ReadContext, Scope, Who, command};
use crate::game::Action;
use crate::identity::Lifecycle;
use crate::text::msg;

pub const COMMANDS: &[Command] = &[
    command! {
        name: "whoami", topic: Account, help: help.whoami, reads: whoami,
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
];

async fn whoami(cx: &mut ReadContext<'_>) -> Handled {
    cx.know_account()?;
    let person = cx.own_character()?.person.clone();
    let name = &person.name;
    cx.answer(match cx.actor().account() {
        _ if person.is_monster() => msg!(account.is_monster, name),
        _ if cx.actor().is_bridged() => msg!(relay.whoami, name),
        Some(account) => msg!(account.by_account, name, account),
        None if person.has_password => msg!(account.by_password, name),
        None => msg!(account.unprotected, name),
    });
    Ok(())
}

async fn opt_out(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    hero.ensure_may(Action::OptOut, cx.now)?;
    hero.ensure_calm(cx.rules, cx.now)?;
    hero.person.opted_out = true;
    hero.idling.stop(cx.now);
    cx.save(&hero);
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
    hero.person.opted_out = false;
    hero.idling.start(cx.now);
    cx.save(&hero);
    cx.store.save_person(&hero.person).await?;
    cx.answer(msg!(account.back_in));
    Ok(())
}
