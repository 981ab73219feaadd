//! Identity and taking part: `whoami`, `optout`, `optin`, passwords and claims.

mod claims;
mod guidance;
mod password;
mod web;

use async_trait::async_trait;

use crate::engine::{
    ACCOUNT, ADMIN, Command, Context, Feature, Handled, Root, Scene, Scope, Timer, Who, command,
    read_timer,
};
use crate::game::{Action, ClaimTimer, Status};
use crate::identity::Lifecycle;
use crate::store::Deadline;
use crate::text::msg;

const COMMANDS: &[Command] = &[
    command! {
        name: "whoami", topic: ACCOUNT, help: help.whoami, reads: guidance::whoami,
        who: Who::Present,
    },
    command! {
        name: "password", topic: ACCOUNT, help: help.password, writes: password::set,
        usage: "TEXT...", scope: Scope::Secret, who: Who::Present,
    },
    command! {
        name: "login", topic: ACCOUNT, help: help.login, writes: password::login,
        usage: "NAME TEXT...", scope: Scope::Secret, who: Who::Present,
    },
    command! {
        name: "logout", topic: ACCOUNT, help: help.logout, writes: password::logout,
        who: Who::Present,
    },
    command! {
        name: "web", topic: ACCOUNT, help: help.web, writes: web::send_link,
        is_irreversible: true,
    },
    command! {
        name: "optout", topic: ACCOUNT, help: help.optout, writes: opt_out,
    },
    command! {
        name: "optin", topic: ACCOUNT, help: help.optin, writes: opt_in,
        who: Who::Present,
    },
    command! {
        name: "confirm", topic: ADMIN, help: help.admin_confirm, writes: claims::confirm,
        root: Root::Admin, who: Who::Admin, usage: "NICK [yes]",
    },
];

pub struct Accounts;

#[async_trait(?Send)]
impl Feature for Accounts {
    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    async fn before_command(
        &self,
        cx: &mut Context<'_>,
        command: &Command,
        _is_play: bool,
    ) -> Handled {
        if command.is_irreversible {
            // A relayed name can be forged.
            if cx.actor().is_bridged() {
                return Err(msg!(relay.irreversible).into());
            }
            guidance::ensure_owner(cx).await?;
        }
        Ok(())
    }

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<ClaimTimer>(stored)
    }

    async fn on_lifecycle(&self, scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
        if let Lifecycle::Banned(id) | Lifecycle::Deleted(id) = *change {
            scene.store.sign_out_everywhere(id).await?;
        }
        claims::on_lifecycle(scene, change).await?;
        guidance::on_lifecycle(scene, change).await
    }
}

#[async_trait(?Send)]
impl Timer for ClaimTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        claims::grant_when_due(scene, self.claim).await
    }
}

async fn opt_out(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    hero.ensure_may(Action::LEAVE, cx.now)?;
    hero.ensure_calm(cx.rules, cx.now)?;
    hero.person.status = if cx.actor().owns(&hero.person) {
        Status::OptedOut
    } else {
        Status::OptedOutAway
    };
    hero.idling.stop(cx.now);
    cx.save(&hero).await?;
    cx.store.save_person(&hero.person).await?;
    cx.notify(Lifecycle::OptedOut(hero.id()));
    cx.answer(msg!(account.out));
    Ok(())
}

async fn opt_in(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.own_character()?.clone();
    if !hero.person.is_out() {
        return Err(msg!(account.already_in).into());
    }
    if !cx.may_opt_in(&hero.person) {
        guidance::ensure_owner(cx).await?;
    }
    hero.person.status = Status::Playing;
    hero.idling.start(cx.now);
    cx.save(&hero).await?;
    cx.store.save_person(&hero.person).await?;
    cx.answer(msg!(account.back_in));
    Ok(())
}

#[cfg(test)]
pub mod tests;
