//! Who may use `!monster`, and the form of its answers. Programs read them, so no theme changes them.

use super::context::Context;
use super::stop::{Handled, Stop};
use crate::chat::{Nick, Priority, Reply, Shape, Target};
use crate::identity::{Bar, Role};
use crate::text::Arg;

pub fn monster_notice(to: &Nick, text: &str) -> Reply<Arg> {
    let reply = Reply::new(
        Target::Nick(to.clone()),
        format!("MONSTER {text}").into(),
        Priority::Announcement,
    );
    Reply {
        shape: Shape::Notice,
        ..reply
    }
}

/// Lets only monsters use `!monster`. Anyone else gets no reply.
pub fn permit_monster(cx: &Context<'_>) -> Handled {
    match cx.role() {
        Role::Playing { hero, .. } if hero.person.is_monster() => return Ok(()),
        _ if cx.actor().is_listed_monster(cx.settings) => return Ok(()),
        Role::Barred(Bar::Monster) => cx.know_account()?,
        _ if cx.network().monsters.iter().any(|mask| mask.is_account()) => cx.know_account()?,
        _ => {}
    }
    let nick = cx.nick().as_str();
    let address = cx.actor().address();
    tracing::info!(
        "{nick:?} at {address:?} speaks as a monster, but irc.monsters does not match it"
    );
    Err(Stop::Silence)
}
