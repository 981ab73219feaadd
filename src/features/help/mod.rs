//! `!help`, made from the command table, and `version`.

mod basics;
mod guide;

use strum::IntoEnumIterator;

use crate::engine::{
    ADMIN, BASICS, Command, Feature, Handled, ReadContext, Root, Scope, Topic, Who, command,
};
use crate::game::Word;
use crate::settings::{Settings, Setup};
use crate::text::{Arg, Msg, Theme, msg, quoted};
use crate::web::Pages;

const COMMANDS: &[Command] = &[
    command! {
        name: "help", topic: BASICS, help: help.help, reads: help, is_about_bot: true,
        usage: "[TOPIC...]", who: Who::Anyone, is_short: true,
    },
    command! {
        name: "version", topic: BASICS, help: help.version, reads: version, is_about_bot: true,
        who: Who::Anyone,
    },
];

pub struct Help;

impl Feature for Help {
    fn configure(&self, setup: &mut Setup<'_>) {
        setup.add_to_menu("/guide", msg!(site.guide));
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    fn rules(&self, settings: &Settings, topic: Topic) -> Vec<Msg> {
        if topic == BASICS {
            basics::in_force(&settings.rules)
        } else {
            Vec::new()
        }
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&guide::Guide)
    }
}

async fn help(cx: &mut ReadContext<'_>) -> Handled {
    let settings = cx.settings;
    let theme = cx.theme();
    let prefix = &cx.network().prefix;
    let asked = cx.args().rest().trim_start_matches(prefix).to_lowercase();
    // "!help relics" is the topic, and "!help !q relics" the verb.
    let topic = settings
        .commands()
        .topics()
        .into_iter()
        .find(|topic| topic.name == theme.in_usual_keywords(&asked));
    let verb = asked.strip_prefix("q ").unwrap_or(&asked);
    if asked.is_empty() {
        cx.say(overview(settings, cx.actor().is_admin(settings)));
    } else if let Some(topic) = topic {
        cx.say(describe_topic(settings, theme, topic));
    } else if let Some(explained) = explain(settings, theme, verb)
        .or_else(|| explain_more(settings, &theme.in_usual_keywords(verb)))
    {
        cx.say(explained);
    } else if let Some(command) = find(settings, verb) {
        cx.say(describe(command, theme));
    } else {
        let text = quoted(verb);
        return Err(match settings.commands().nearest(Root::Game, verb) {
            Some(guess) => {
                msg!(help.misspelt, text, guess = settings.theme.verb(guess.name)).into()
            }
            None => msg!(help.unknown, text).into(),
        });
    }
    Ok(())
}

fn overview(settings: &Settings, for_admin: bool) -> Arg {
    let topics = settings
        .commands()
        .topics()
        .into_iter()
        .filter(|&topic| for_admin || topic != ADMIN);
    let overview = msg!(
        help.overview,
        topics = Arg::list(topics.map(|topic| settings.theme.keyword(topic.name)))
    );
    let told = Arg::sentences([msg!(help.main_verbs), overview]);
    Arg::fields([told].into_iter().chain(guide(settings, "").map(Arg::from)))
}

/// What one of the game's words means, and what it is good for.
fn explain(settings: &Settings, theme: &Theme, asked: &str) -> Option<Arg> {
    let asked = asked.replace("defence", "defense");
    let is_asked = |word: &Word| asked.parse() == Ok(*word) || theme.is_word(&asked, *word);
    Some(match Word::iter().find(is_asked)? {
        Word::Attack => {
            let verb = find(settings, &asked).map(|command| describe(command, theme));
            Arg::sentences(verb.into_iter().chain([msg!(help.about_attack).into()]))
        }
        Word::Defense => msg!(help.about_defense).into(),
        Word::Crit => msg!(help.about_crit).into(),
        Word::Level => msg!(help.about_level).into(),
        Word::Juice => msg!(help.about_juice).into(),
        Word::Health => msg!(help.about_health).into(),
        Word::Damage | Word::Heal | Word::Rez => return None,
    })
}

/// Asks the features to explain a word that is not a verb.
fn explain_more(settings: &Settings, asked: &str) -> Option<Arg> {
    let mut features = settings.features().iter();
    features
        .find_map(|feature| feature.explain(settings, asked))
        .map(Arg::from)
}

fn describe_topic(settings: &Settings, theme: &Theme, topic: Topic) -> Arg {
    let name = |command: &Command| match command.root {
        Root::Game if topic != ADMIN => settings.theme.verb(command.name).to_owned(),
        Root::Game => command.typed(theme),
        _ => command.name.into(),
    };
    let verbs = Arg::list(settings.commands().in_topic(topic).map(name));
    let told = msg!(help.topic, summary = (topic.summary)(), verbs);
    let link = guide(settings, &format!("#{topic}")).filter(|_| topic != ADMIN);
    Arg::sentences([told].into_iter().chain(link))
}

fn guide(settings: &Settings, anchor: &str) -> Option<Msg> {
    let site = settings.public_url.as_ref()?;
    Some(msg!(help.guide, url = format!("{site}/guide{anchor}")))
}

fn find(settings: &Settings, asked: &str) -> Option<&'static Command> {
    let found = match asked.strip_prefix("admin ") {
        Some(verb) => settings.commands().find(Root::Admin, verb),
        None => settings
            .commands()
            .find(Root::Game, if asked == "q" { "" } else { asked }),
    };
    found.or_else(|| settings.commands().find(Root::Admin, asked))
}

fn describe(command: &Command, theme: &Theme) -> Arg {
    let mut told = vec![msg!(
        help.command,
        usage = command.synopsis(theme),
        text = (command.help)()
    )];
    match command.scope {
        Scope::Anywhere => {}
        Scope::Channel => told.push(msg!(help.in_channel)),
        Scope::Private | Scope::Secret => told.push(msg!(help.in_private)),
    }
    if !command.aliases.is_empty() && theme.verb(command.name) == command.name {
        told.push(msg!(
            help.aliases,
            list = Arg::list(command.aliases.iter().copied())
        ));
    }
    Arg::sentences(told)
}

async fn version(cx: &mut ReadContext<'_>) -> Handled {
    cx.say(msg!(general.version, version = env!("CARGO_PKG_VERSION")));
    Ok(())
}
