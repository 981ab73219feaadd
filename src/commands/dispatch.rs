//! Runs one command: finds its row, applies the row's checks, calls the handler, and answers a refusal.

use super::args::Args;
use super::identity::Bar;
use super::parse::{Style, split};
use super::table::{self, Command, Spot, Who};
use super::turn::{Handled, Stop, Turn};
use super::verbs::{madlibs, monster};
use super::{Answer, Call, Root, Standing, Wait, World};
use crate::chat::{Place, Priority, Reply, Sender, Target, Ticket};
use crate::store::Result;
use crate::text::{Arg, Theme, msg, quoted};

#[derive(Clone, Debug)]
pub struct Request {
    pub sender: Sender,
    pub place: Place,
    pub call: Call,
    pub ticket: Ticket,
    /// False once this sender has had their one hint about nonsense.
    pub may_hint: bool,
}

impl Request {
    pub fn reply_target(&self) -> Target {
        match &self.place {
            Place::Channel(channel) => Target::Channel(channel.clone()),
            Place::Private => Target::Nick(self.sender.nick.clone()),
        }
    }

    /// In a channel, starts with the sender's nick.
    pub fn address(&self, what: impl Into<Arg>) -> Arg {
        match self.place {
            Place::Channel(_) => msg!(
                general.addressed,
                nick = &self.sender.nick,
                text = what.into()
            )
            .into(),
            Place::Private => what.into(),
        }
    }

    /// A refusal, in the form that this sender can read.
    pub fn refusal(&self, why: impl Into<Arg>, theme: &Theme) -> Reply {
        let reply = Reply::new(
            self.reply_target(),
            theme.say(self.address(why)),
            Priority::Answer,
        );
        Reply {
            ticket: Some(self.ticket.clone()),
            ..reply
        }
    }

    /// The reply for a command that could not be saved.
    pub fn apology(&self, theme: &Theme) -> Reply {
        match self.call.root {
            Root::Monster => monster::notice(&self.sender.nick, "error reason=storage"),
            _ => self.refusal(msg!(general.fault), theme),
        }
    }
}

pub enum Outcome {
    /// It ran, or was refused with a reason.
    Answered,
    /// It was no command at all.
    Nonsense,
    Ignored,
    /// The database failed, and the sender has been told.
    Failed,
    Waiting(Wait),
}

pub async fn dispatch(world: &mut World, request: &Request, answer: Option<Answer>) -> Outcome {
    let settings = world.settings.clone();
    // Getting a character is a step of its own, which a refusal does not undo.
    let standing = enter(world, request).await;
    let Some(standing) = world.end_step(standing).await else {
        return fail(world, request);
    };
    let is_monster = matches!(&standing, Standing::Playing { hero, .. } if hero.person.is_monster);
    let may_be_monster =
        is_monster || request.call.root == Root::Monster || settings.is_monster(&request.sender);
    if request.sender.is_bot && !may_be_monster {
        return Outcome::Ignored;
    }

    let (verb, args) = split(&request.call.words);
    let sender = &request.sender;
    let rules = &settings.rules;
    let args = Args(args);
    let mut turn = Turn {
        world,
        settings: &settings,
        rules,
        request,
        sender,
        args,
        standing,
        answer,
    };
    let (command, handled) = match (
        madlibs::intercept(&mut turn).await,
        table::find(&settings, request.call.root, verb),
    ) {
        (Err(stop), _) => (None, Err(stop)),
        (Ok(Some(command)), _) => {
            turn.args = Args(request.call.addressed.as_deref().unwrap_or_default());
            (Some(command), run(&mut turn, command).await)
        }
        (_, Some(command)) => (Some(command), run(&mut turn, command).await),
        (_, None) => (None, unknown(&mut turn, verb)),
    };
    conclude(world, request, command, handled).await
}

async fn enter(world: &mut World, request: &Request) -> Result<Standing> {
    if let Place::Channel(channel) = &request.place
        && !world
            .roster
            .get(&request.sender.nick)
            .is_some_and(|member| member.channels.contains(channel))
    {
        return Ok(Standing::Barred(Bar::Absent));
    }
    let mut standing = world.attend(&request.sender.nick).await?;
    if let Standing::Playing { hero, .. } = &mut standing
        && !hero.person.has_played
    {
        hero.person.has_played = true;
        world.store.save_person(&hero.person).await?;
        world
            .store
            .record_level(hero.id(), hero.level, world.now)
            .await?;
    }
    Ok(standing)
}

async fn run(turn: &mut Turn<'_>, command: &Command) -> Handled {
    permit(turn, command.who)?;
    match (command.spot, &turn.request.place) {
        (Spot::Channel, Place::Private) => return Err(msg!(general.channel_only).into()),
        (Spot::Private, Place::Channel(_)) => return Err(msg!(general.private_only).into()),
        (Spot::Secret, Place::Channel(_)) => return Err(msg!(account.not_in_channel).into()),
        _ => {}
    }
    if !command.arity().contains(&turn.args.count()) {
        return Err(Stop::Usage);
    }
    (command.run)(turn).await
}

fn permit(turn: &Turn<'_>, who: Who) -> Handled {
    match who {
        Who::Anyone => Ok(()),
        Who::Present if matches!(turn.standing, Standing::Barred(Bar::Absent)) => {
            Err(msg!(account.absent).into())
        }
        Who::Present => Ok(()),
        Who::Player => turn.hero().map(drop),
        Who::Admin if turn.is_admin()? => Ok(()),
        Who::Admin => Err(msg!(general.admins_only).into()),
        Who::Monster => monster::permit(turn),
    }
}

fn unknown(turn: &mut Turn<'_>, verb: &str) -> Handled {
    let root = turn.request.call.root;
    match root {
        Root::Game => {}
        Root::Admin => permit(turn, Who::Admin)?,
        Root::Monster => return permit(turn, Who::Monster).and(Err(Stop::Usage)),
    }
    let guess = table::nearest(turn.settings, root, verb)
        .map(|command| command.typed(&turn.settings.theme));
    let text = quoted(verb);
    Err(match (turn.request.call.style, guess) {
        (Style::Bare, _) | (Style::Addressed, None) if !turn.request.may_hint => Stop::Silence,
        (_, Some(guess)) => msg!(general.misspelt, text, guess).into(),
        (_, None) if root == Root::Admin => msg!(general.unknown_admin_verb).into(),
        (Style::Prefixed, None) => msg!(general.unknown_verb, text).into(),
        (_, None) => msg!(general.nonsense).into(),
    })
}

async fn conclude(
    world: &mut World,
    request: &Request,
    command: Option<&Command>,
    handled: Handled,
) -> Outcome {
    let verb = command.map_or("?", |command| command.name);
    let nick = &request.sender.nick;
    let Err(stop) = handled else {
        world.vitals.commands.add(1);
        world.debug(|| msg!(debug.ran, nick, verb));
        world.keep_step();
        return Outcome::Answered;
    };
    world
        .undo_step(if let Stop::Fault(fault) = &stop {
            Some(fault)
        } else {
            None
        })
        .await;
    let theme = &world.settings.theme;
    let refusal = match (stop, command) {
        (Stop::Wait(wait), _) => return Outcome::Waiting(wait),
        (Stop::Fault(_), _) => return fail(world, request),
        (Stop::Silence, _) => return Outcome::Ignored,
        _ if request.call.root == Root::Monster => monster::notice(nick, "error reason=usage"),
        (Stop::Refused(why), _) => request.refusal(why, theme),
        (Stop::Usage, command) => request.refusal(
            msg!(
                general.usage,
                usage = command.map(|row| row.synopsis(theme)).unwrap_or_default()
            ),
            theme,
        ),
    };
    world.vitals.commands.add(1);
    world.vitals.refusals.add(1);
    world.send(refusal);
    world.debug(|| msg!(debug.refused, nick, verb));
    world.keep_step();
    if command.is_some() || request.call.style == Style::Prefixed {
        Outcome::Answered
    } else {
        Outcome::Nonsense
    }
}

fn fail(world: &mut World, request: &Request) -> Outcome {
    world.send(request.apology(&world.settings.theme));
    world.keep_step();
    Outcome::Failed
}
