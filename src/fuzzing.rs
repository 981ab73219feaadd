//! What the targets in `.fuzz/` run: each parser of ours on any bytes, with what must hold of its result.

use std::path::Path;
use std::sync::LazyLock;

use crate::chat::{Casemapping, Place, Relayed, plain};
use crate::config::{Config, Flags};
use crate::engine::{Args, Typed, split, vocabulary};
use crate::features::FEATURES;
use crate::files::Source;
use crate::idlerpg::PlayerFile;
use crate::text::msg;

static DEFAULTS: LazyLock<Config> = LazyLock::new(|| {
    let parsed = Config::parse(Source::new("empty", ""), None, Flags::default());
    parsed.expect("an empty configuration is sound").0
});

/// A line of chat, down to its verb and each kind of argument.
pub fn command(bytes: &[u8]) {
    let settings = &DEFAULTS.settings;
    let mapping = Casemapping::Rfc1459;
    let line = String::from_utf8_lossy(bytes);
    for place in [Place::Private, Place::Channel(mapping.channel("#quest"))] {
        let Some(typed) = Typed::parse(&line, &place, "!", &mapping.nick("QuestBot"), mapping)
        else {
            continue;
        };
        assert_eq!(plain(&typed.words), typed.words);
        let (verb, args) = split(&typed.words);
        if typed.is_for_us(settings, settings.first())
            && settings.commands().meant(typed.root, verb).is_none()
        {
            settings.commands().nearest(typed.root, verb);
        }
        assert!(
            Args(args)
                .number(1..=8)
                .ok()
                .is_none_or(|number| (1..=8).contains(&number))
        );
        assert!(
            Args(args)
                .name()
                .ok()
                .is_none_or(|name| !name.contains(' '))
        );
        if let Ok(span) = Args(args).duration() {
            assert!(!settings.theme.say(span).is_empty());
        }
    }
}

/// No relayed name may pass for a nick, or for someone behind another relay.
pub fn relay(bytes: &[u8]) {
    if let Some(Relayed::Said(speaker, _) | Relayed::Heading(speaker)) =
        Relayed::parse(&String::from_utf8_lossy(bytes), None)
    {
        let nick = speaker.sender("far", true).nick.to_string();
        let name = nick.strip_suffix("@far").expect("it names its relay");
        assert!(!name.is_empty() && !name.contains(['@', '!', ' ']));
        assert_eq!(plain(&nick), nick);
    }
}

/// The first line answers every blank of the story that follows it.
pub fn story(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (answer, text) = text.split_once('\n').unwrap_or(("7", &text));
    match crate::features::madlibs::Story::parse(String::new(), text) {
        Ok(story) => {
            let lines = story.tell(&vec![plain(answer); story.prompts.len()], &|number, _| {
                number.to_string()
            });
            assert!(lines.len() <= 40 && lines.iter().all(|line| !line.contains(['\r', '\n'])));
        }
        Err(flaw) => assert!(flaw.offset <= text.len()),
    }
}

/// One line of a theme, which must never break a line of IRC.
pub fn template(bytes: &[u8]) {
    let line = toml::Value::from(String::from_utf8_lossy(bytes).as_ref());
    let source = Source::new("theme", &format!("general.farewell = {line}"));
    let mut theme = DEFAULTS.settings.theme.clone();
    if theme.reword(&source, &vocabulary(FEATURES)).is_ok() {
        let said = theme.say(msg!(general.farewell, nick = "alice"));
        assert!(!said.contains(char::is_control));
    }
}

pub fn import(bytes: &[u8]) {
    if let Ok(file) = PlayerFile::parse(Path::new("irpg.db"), bytes) {
        for veteran in file.veterans {
            assert!(!veteran.name.is_empty() && !veteran.name.contains(['@', '!', ' ']));
            assert_eq!(plain(&veteran.name), veteran.name);
        }
    }
}

#[test]
fn every_seed_and_every_past_find_passes() {
    let targets = [
        ("command", command as fn(&[u8])),
        ("relay", relay),
        ("story", story),
        ("template", template),
        ("import", import),
    ];
    for (name, target) in targets {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures/seeds")
            .join(name);
        let seeds: Vec<_> = folder.read_dir().unwrap().flatten().collect();
        assert!(!seeds.is_empty(), "{name} has no seeds");
        for seed in seeds {
            target(&std::fs::read(seed.path()).unwrap());
        }
    }
}
