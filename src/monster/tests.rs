use rand::SeedableRng;

use super::*;
use crate::stage::guest;

fn imp() -> Monster {
    let spec = toml::from_str("name = 'Imp'\nattack = 3\ndefense = 2\ncrit = 9\nrespawn = '1m'");
    let game = Game {
        nick: "QuestBot".into(),
        prefix: "!".into(),
        kin: Vec::new(),
        check_every: None,
    };
    Monster::new(spec.unwrap(), game, ChaCha8Rng::seed_from_u64(1))
}

fn game_bot() -> Sender {
    guest(Casemapping::default(), "QuestBot", "bot@host".into())
}

fn game_joins() -> ChatEvent {
    ChatEvent::Joined {
        channel: Casemapping::default().channel("#quest"),
        who: game_bot(),
        netjoin: false,
    }
}

fn game_leaves() -> ChatEvent {
    ChatEvent::Parted {
        channel: Casemapping::default().channel("#quest"),
        nick: game_bot().nick,
        kicked: false,
    }
}

fn notice(text: &str) -> ChatEvent {
    ChatEvent::Noticed {
        who: game_bot(),
        text: text.into(),
    }
}

/// What the monster says when it hears this.
fn reaction(monster: &mut Monster, event: ChatEvent, now: Time) -> Vec<String> {
    let mut replies = monster.hear(event, now);
    replies.extend(monster.tick(now));
    replies.into_iter().map(|reply| reply.text).collect()
}

/// A game that restarts gives a monster the stats of the resident with its name.
#[test]
fn a_dead_monster_sets_its_stats_again_before_it_respawns_in_a_game_that_was_away() {
    let mut imp = imp();
    let start = Time(0);
    reaction(&mut imp, game_joins(), start);
    reaction(&mut imp, notice("MONSTER ok alive=1 health=9/9"), start);
    reaction(&mut imp, notice("MONSTER died by=alice"), start);
    reaction(&mut imp, game_leaves(), start);

    let later = start + HOUR;
    assert_eq!(
        reaction(&mut imp, game_joins(), later),
        ["!monster setstats 3 2 9"]
    );
    assert_eq!(
        reaction(&mut imp, notice("MONSTER ok alive=0 health=0/9"), later),
        ["!monster respawn"]
    );
}
