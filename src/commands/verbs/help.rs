//! `!help`, made from the command table, and `version`.

use crate::commands::table::{self, Command, Spot, Topic};
use crate::commands::turn::{Handled, Turn};
use crate::commands::{Root, Settings};
use crate::text::{Arg, Msg, msg, quoted};

pub async fn help(turn: &mut Turn<'_>) -> Handled {
    let settings = turn.settings;
    let asked = turn
        .args
        .rest()
        .trim_start_matches(&settings.prefix)
        .to_lowercase();
    // "!help relics" is the topic, and "!help !q relics" the verb.
    let (is_verb, asked) = asked
        .strip_prefix("q ")
        .map_or((false, asked.as_str()), |verb| (true, verb));
    let mut topics = Topic::ALL
        .into_iter()
        .filter(|(topic, _)| topic.is_enabled(settings));
    if asked.is_empty() {
        let shown =
            topics.filter(|(topic, _)| *topic != Topic::Admin || settings.is_admin(turn.sender));
        let overview = msg!(
            help.overview,
            topics = Arg::list(shown.map(|(_, name)| name))
        );
        turn.say(Arg::fields(
            [overview].into_iter().chain(guide(settings, "")),
        ));
    } else if let Some((topic, id)) = topics.find(|(_, name)| *name == asked && !is_verb) {
        let name = |command: &Command| match command.root {
            Root::Game if command.topic != Topic::Admin => {
                settings.theme.verb(command.name).to_owned()
            }
            Root::Game => command.typed(&settings.theme),
            _ => command.name.into(),
        };
        let told = msg!(
            help.topic,
            summary = topic.summary(),
            verbs = Arg::list(topic.commands(settings).map(name))
        );
        let link = guide(settings, &format!("#{id}")).filter(|_| topic != Topic::Admin);
        turn.say(Arg::sentences([told].into_iter().chain(link)));
    } else if let Some(command) = find(settings, asked) {
        turn.say(describe(command, settings));
    } else {
        let text = quoted(asked);
        return Err(match table::nearest(settings, Root::Game, asked) {
            Some(guess) => {
                msg!(help.misspelt, text, guess = settings.theme.verb(guess.name)).into()
            }
            None => msg!(help.unknown, text).into(),
        });
    }
    Ok(())
}

fn guide(settings: &Settings, anchor: &str) -> Option<Msg> {
    settings
        .public_url
        .as_ref()
        .map(|site| msg!(help.guide, url = format!("{site}/guide{anchor}")))
}

fn find(settings: &Settings, asked: &str) -> Option<&'static Command> {
    let found = match asked.strip_prefix("admin ") {
        Some(verb) => table::find(settings, Root::Admin, verb),
        None => table::find(settings, Root::Game, if asked == "q" { "" } else { asked }),
    };
    found.or_else(|| table::find(settings, Root::Admin, asked))
}

fn describe(command: &Command, settings: &Settings) -> Arg {
    let usage = msg!(
        help.command,
        usage = command.synopsis(&settings.theme),
        text = (command.help)()
    );
    let spot = match command.spot {
        Spot::Anywhere => None,
        Spot::Channel => Some(msg!(help.in_channel)),
        Spot::Private | Spot::Secret => Some(msg!(help.in_private)),
    };
    let aliases = command.aliases.iter().copied();
    let aliases = (aliases.len() > 0).then(|| msg!(help.aliases, list = Arg::list(aliases)));
    Arg::sentences([usage].into_iter().chain(spot).chain(aliases))
}

pub async fn version(turn: &mut Turn<'_>) -> Handled {
    turn.say(msg!(general.version, version = env!("CARGO_PKG_VERSION")));
    Ok(())
}
