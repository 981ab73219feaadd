//! Runs one command: finds its row, applies the row's checks, calls the handler, and answers a refusal.

use super::monster_protocol::{monster_notice, permit_monster};
use super::parse::{Style, Typed};
use crate::chat::Reply;
use crate::engine::{
    Answer, Args, Call, Command, Context, Engine, Handled, Handler, Request, Root, Scope, Stop,
    Wait, Who, split,
};
use crate::game::{Event, PersonId};
use crate::identity::{Bar, Role};
use crate::store::{Fault, Result};
use crate::text::{Arg, Msg, msg, quoted};

#[derive(Clone, Debug)]
pub struct Invocation {
    pub request: Request,
    pub typed: Typed,
    /// False once this actor has had their one hint about a line that is no command.
    pub may_hint: bool,
}

impl Invocation {
    /// Whether this only fetches the advice for a page, which counts as neither a command nor a visit.
    fn is_page_view(&self) -> bool {
        self.request.browser.is_some() && self.typed.words.is_empty()
    }

    /// The reply for a command that could not be saved.
    pub fn apology(&self) -> Reply<Arg> {
        match self.typed.root {
            Root::Monster => monster_notice(self.request.actor.nick(), "error reason=storage"),
            _ => self.request.refusal(msg!(general.fault)),
        }
    }
}

pub enum Dispatched {
    Ran,
    /// The actor has been told why the command did not run.
    Refused,
    /// The line was not a command.
    Nonsense,
    Ignored,
    /// The database failed, and the actor has been told.
    Failed,
    Waiting(Wait),
}

pub async fn dispatch(
    engine: &mut Engine,
    invocation: &Invocation,
    answer: Option<Answer>,
) -> Dispatched {
    let Invocation { request, typed, .. } = invocation;
    // Creating the actor's character is a separate step, so that a refusal does not undo it.
    let role = resolve_role(engine, invocation).await;
    let role = match engine.end_step(role).await {
        Ok(role) => role,
        Err(stop) => return reply_to_stop(engine, invocation, None, stop).await,
    };
    let may_be_monster = matches!(&role, Role::Playing { hero, .. } if hero.person.is_monster())
        || typed.root == Root::Monster
        || request.actor.is_listed_monster(&engine.settings);
    if request.actor.sender.is_bot && !may_be_monster {
        return Dispatched::Ignored;
    }

    let visitor = match &role {
        Role::Playing { hero, .. } if hero.achievements.is_visit_due(engine.now) => Some(hero.id()),
        _ => None,
    };
    let mut cx = engine.scene().for_call(Call {
        request,
        args: Args(""),
        role,
        answer,
        is_shared: false,
    });
    let (command, handled) = match find_command(&mut cx, invocation).await {
        Ok(command) => (Some(command), run(cx, command, typed.style).await),
        Err(stop) => (None, Err(stop)),
    };
    let dispatched = match engine.end_step(handled).await {
        Ok(()) if invocation.is_page_view() => return Dispatched::Ran,
        Ok(()) => {
            engine.host.vitals.commands.add(1);
            trace(engine, || {
                msg!(
                    debug.ran,
                    nick = request.actor.nick(),
                    verb = verb_of(command)
                )
            })
            .await;
            Dispatched::Ran
        }
        Err(stop) => reply_to_stop(engine, invocation, command, stop).await,
    };
    if let Some(hero) =
        visitor.filter(|_| matches!(dispatched, Dispatched::Ran | Dispatched::Refused))
    {
        note_visit(engine, hero).await;
    }
    dispatched
}

/// Records a visit in a separate step. Skipped while the database is failing, so that read-only commands still work.
async fn note_visit(engine: &mut Engine, hero: PersonId) {
    if engine.host.vitals.failing.get() == 0 {
        engine.scene().report(Event::Visited { hero });
        engine.end_step(Handled::Ok(())).await.ok();
    }
}

/// Works out which character the actor plays, if any.
async fn resolve_role(engine: &mut Engine, invocation: &Invocation) -> Result<Role> {
    let Invocation { request, typed, .. } = invocation;
    if let Some(id) = request.browser {
        let hero = engine.scene().character(id).await?;
        return Ok(
            hero.map_or(Role::Barred(Bar::Absent), |hero| Role::Playing {
                hero: hero.into(),
                is_new: false,
            }),
        );
    }
    let handle = request.actor.handle();
    if let Some(room) = &request.room
        && !engine
            .roster
            .get(&handle)
            .is_some_and(|member| member.is_in(room))
    {
        return Ok(Role::Barred(Bar::Absent));
    }
    let verb = split(&typed.words).0;
    if typed.style == Style::Prefixed
        || engine.settings.commands().meant(typed.root, verb).is_some()
    {
        engine.registry().note_command(&handle);
    }
    let role = engine.registry().recognise(&handle).await?;
    if let Role::Playing { hero, .. } = &role {
        engine.roster.note_typist(&request.actor, &hero.person);
    }
    Ok(role)
}

/// Finds the command that was typed, and puts its arguments in the context.
async fn find_command<'a>(
    cx: &mut Context<'a>,
    invocation: &'a Invocation,
) -> Handled<&'static Command> {
    let typed = &invocation.typed;
    let (verb, args) = split(&typed.words);
    *cx.args() = Args(args);
    for feature in cx.settings.features() {
        if let Some(command) = feature.intercept(cx, typed).await? {
            return Ok(command);
        }
    }
    cx.settings
        .commands()
        .meant(typed.root, verb)
        .ok_or_else(|| unknown(cx, invocation, verb))
}

async fn run(mut cx: Context<'_>, command: &Command, style: Style) -> Handled {
    permit(&cx, command.who)?;
    let is_from_browser = cx.request().browser.is_some();
    match (command.scope, cx.request().room.is_some()) {
        _ if is_from_browser && command.is_on_web => {}
        _ if is_from_browser => return Err(msg!(browser.irc_only).into()),
        (Scope::Private | Scope::Secret, _) if cx.actor().is_bridged() => {
            return Err(msg!(relay.no_private).into());
        }
        (Scope::Channel, false) => return Err(msg!(general.channel_only).into()),
        (Scope::Private, true) => return Err(msg!(general.private_only).into()),
        (Scope::Secret, true) => return Err(msg!(account.not_in_channel).into()),
        _ => {}
    }
    let given = *cx.args();
    if !command.arity().contains(&given.count()) {
        return Err(Stop::Usage);
    }
    // Without a prefix, "status" or "QuestBot: ?" is as likely to be someone wondering what the bot is.
    let only_looks = matches!(command.handler, Handler::Reads(_)) || command.name.is_empty();
    let is_talk = only_looks && !matches!(style, Style::Prefixed | Style::Short);
    // The site asks for advice whenever a page is loaded.
    let is_play = command.is_play() && !is_talk && !(only_looks && is_from_browser);
    let features = cx.settings.features();
    for feature in features {
        feature.before_command(&mut cx, command, is_play).await?;
    }
    for feature in features.iter().rev().filter(|_| command.root == Root::Game) {
        if feature.take_over(&mut cx, command.name).await? {
            cx.move_excess_to_notices();
            return Ok(());
        }
        *cx.args() = given;
    }
    match command.handler {
        Handler::Reads(handler) => {
            let mut cx = cx.read_only();
            handler(&mut cx).await?;
            cx.move_excess_to_notices();
        }
        Handler::Writes(handler) => {
            handler(&mut cx).await?;
            cx.move_excess_to_notices();
        }
    }
    Ok(())
}

fn permit(cx: &Context<'_>, who: Who) -> Handled {
    match who {
        Who::Anyone => Ok(()),
        Who::Present if matches!(cx.role(), Role::Barred(Bar::Absent)) => {
            Err(msg!(account.absent).into())
        }
        Who::Present => Ok(()),
        Who::Player => cx.ensure_playing(),
        Who::Admin if cx.is_admin()? => Ok(()),
        Who::Admin => Err(msg!(general.admins_only).into()),
        Who::Monster => permit_monster(cx),
    }
}

fn unknown(cx: &Context<'_>, invocation: &Invocation, verb: &str) -> Stop {
    let root = invocation.typed.root;
    let who = match root {
        Root::Game => Who::Anyone,
        Root::Admin => Who::Admin,
        Root::Monster => Who::Monster,
    };
    if let Err(stop) = permit(cx, who) {
        return stop;
    }
    let guess = cx
        .settings
        .commands()
        .nearest(root, verb)
        .map(|command| command.typed(cx.theme()));
    let text = quoted(verb);
    match (invocation.typed.style, guess) {
        _ if root == Root::Monster => Stop::Usage,
        (Style::Bare, _) | (Style::Addressed, None) if !invocation.may_hint => Stop::Silence,
        (_, Some(guess)) => msg!(general.misspelt, text, guess).into(),
        (_, None) if root == Root::Admin => msg!(general.unknown_admin_verb).into(),
        (Style::Prefixed, None) => msg!(general.unknown_verb, text).into(),
        (_, None) => msg!(general.nonsense).into(),
    }
}

/// Replies to a command that ended with a [`Stop`].
async fn reply_to_stop(
    engine: &mut Engine,
    invocation: &Invocation,
    command: Option<&Command>,
    stop: Stop,
) -> Dispatched {
    let Invocation { request, typed, .. } = invocation;
    let origin = request.actor.origin.clone();
    let nick = request.actor.nick();
    let theme = engine.settings.theme_on(&origin);
    let refusal = match stop {
        Stop::Wait(wait) => return Dispatched::Waiting(wait),
        Stop::Silence => return Dispatched::Ignored,
        Stop::Fault(Fault::Damaged(_)) if typed.root != Root::Monster => {
            request.refusal(msg!(general.damaged))
        }
        Stop::Fault(_) => {
            engine.reply(origin, invocation.apology());
            return Dispatched::Failed;
        }
        _ if typed.root == Root::Monster => monster_notice(nick, "error reason=usage"),
        // If the arguments make no sense, the line was talk about the bot and not a command.
        Stop::Refused(_) | Stop::Usage if typed.style == Style::Mentioned => {
            return Dispatched::Ignored;
        }
        Stop::Refused(why) | Stop::Ruled(why) => request.refusal(why),
        Stop::Usage => {
            let usage = command
                .map(|command| command.synopsis(theme))
                .unwrap_or_default();
            request.refusal(msg!(general.usage, usage))
        }
    };
    engine.host.vitals.commands.add(1);
    engine.host.vitals.refusals.add(1);
    engine.reply(origin, refusal);
    trace(engine, || {
        msg!(debug.refused, nick, verb = verb_of(command))
    })
    .await;
    if command.is_some() || typed.style == Style::Prefixed {
        Dispatched::Refused
    } else {
        Dispatched::Nonsense
    }
}

fn verb_of(command: Option<&Command>) -> &'static str {
    command.map_or("?", |command| command.name)
}

/// Shows debugging admins how a command ended. The step changes nothing, so it cannot fail.
async fn trace(engine: &mut Engine, what: impl FnOnce() -> Msg) {
    engine.scene().debug(what);
    engine.end_step(Handled::Ok(())).await.ok();
}
