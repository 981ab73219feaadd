//! What a ban means for its target, and how it is worded.

use super::text::located;
use crate::engine::{ADMIN, Command, Context, Handled, Root, Stop, Who, command};
use crate::features::admin::save_admin_settings;
use crate::game::{GameBan, Reach, Time};
use crate::identity::{Actor, ban_on};
use crate::settings::Settings;
use crate::text::{Arg, Msg, msg};

/// The most accounts and addresses told of one ban, in case someone keeps changing address.
pub const MOST_TOLD: usize = 100;

/// Handles any command from someone who is banned.
static TELL: Command = command! {
    name: "banned", topic: ADMIN, help: help.admin_ban, writes: tell, usage: "[TEXT...]", who: Who::Anyone,
};

/// Whether a banned actor's command gets no reply: they have been told of the ban, and it is not `forgetme`.
pub fn shuts_out(ban: &GameBan, actor: &Actor, verb: &str, settings: &Settings) -> bool {
    has_told(ban, actor) && !is_forgetme(verb, settings)
}

pub fn intercept(cx: &Context<'_>, verb: &str) -> Option<&'static Command> {
    // A banned browser is signed out. Whoever has its nick on IRC may be someone else.
    if cx.request().browser.is_some() {
        return None;
    }
    ban_on(cx.actor(), cx.roster, cx.settings, cx.admin_settings)?;
    (!is_forgetme(verb, cx.settings)).then_some(&TELL)
}

fn is_forgetme(verb: &str, settings: &Settings) -> bool {
    settings
        .commands()
        .find(Root::Game, verb)
        .is_some_and(|command| command.name == "forgetme")
}

fn has_told(ban: &GameBan, actor: &Actor) -> bool {
    ban.told.len() >= MOST_TOLD || ban.told.iter().any(|subject| actor.answers_to(subject))
}

async fn tell(cx: &mut Context<'_>) -> Handled {
    let actor = cx.actor();
    let ban = ban_on(actor, cx.roster, cx.settings, cx.admin_settings);
    let ban = ban
        .filter(|ban| !has_told(ban, actor))
        .ok_or(Stop::Silence)?;
    let mut admin_settings = cx.admin_settings.clone();
    for own in admin_settings.bans.iter_mut().filter(|own| *own == ban) {
        own.told.push(actor.subject());
    }
    cx.say_to(&actor.handle(), sentence(ban, cx.now));
    save_admin_settings(&mut cx.scene(), admin_settings).await
}

pub fn sentence(ban: &GameBan, now: Time) -> Arg {
    let told = msg!(ban.yours, term = term(ban, now));
    Arg::sentences([told].into_iter().chain(reason(ban)))
}

pub fn term(ban: &GameBan, now: Time) -> Msg {
    match ban.until {
        Some(end) => msg!(
            ban.timed,
            time = end.since(now),
            end = Arg::DateAndTime(end),
            zone = Arg::ZoneAt(end)
        ),
        None => msg!(ban.for_good),
    }
}

pub fn reason(ban: &GameBan) -> Option<Msg> {
    (!ban.reason.is_empty()).then(|| msg!(ban.reason, reason = &ban.reason))
}

pub fn describe(ban: &GameBan, settings: &Settings, now: Time) -> Arg {
    let who = settings.listed(&ban.who);
    let who = match &ban.reach {
        Reach::Mask(origin, _) => located(origin, &who),
        Reach::Subjects(subjects) if ban.people.is_empty() && !subjects.contains(&ban.who) => msg!(
            ban.player_of,
            who,
            list = Arg::list(subjects.iter().cloned())
        )
        .into(),
        Reach::Subjects(_) => who.into(),
    };
    let row = msg!(ban.row, who, term = term(ban, now));
    Arg::sentences([row].into_iter().chain(reason(ban)))
}
