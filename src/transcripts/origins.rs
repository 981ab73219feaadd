//! Two origins in one world, with the same nicks and the same channel on both.

use super::{Game, has};
use crate::bot::Input;
use crate::chat::{Casemapping, ChatEvent, Origin, Place, Sender};

/// A game whose bot is also on a network called `far`, where transcripts show it as `QuestBot@far`.
fn with_far_network(members: &[&str]) -> Game {
    let mut game = Game::with("[[network]]\nname = 'far'\nchannels = ['#quest']");
    game.connect_far(members);
    game
}

impl Game {
    pub fn on_far(&mut self, event: ChatEvent) -> String {
        self.act(async |stage| {
            stage
                .run([Input::Chat(Origin::named("far"), event)].into())
                .await
        })
    }

    pub fn connect_far(&mut self, nicks: &[&str]) -> String {
        let casemapping = Casemapping::Ascii;
        self.on_far(ChatEvent::Connected {
            me: casemapping.nick("QuestBot"),
            casemapping,
            network: Default::default(),
        });
        let members = nicks.iter().map(|nick| far_sender(nick)).collect();
        self.on_far(ChatEvent::Entered {
            channel: casemapping.channel("#quest"),
            members,
        })
    }

    pub fn say_far(&mut self, nick: &str, text: &str) -> String {
        let place = Place::Channel(Casemapping::Ascii.channel("#quest"));
        self.on_far(ChatEvent::Said {
            who: far_sender(nick),
            place,
            text: text.into(),
        })
    }

    pub fn msg_far(&mut self, nick: &str, text: &str) -> String {
        self.on_far(ChatEvent::Said {
            who: far_sender(nick),
            place: Place::Private,
            text: text.into(),
        })
    }
}

/// With the very address that the nick has on the first network.
fn far_sender(nick: &str) -> Sender {
    crate::stage::guest(Casemapping::Ascii, nick, format!("{nick}@{nick}.invalid"))
}

#[test]
fn one_nick_on_two_origins_is_two_people_who_each_hear_their_own_news() {
    let mut game = with_far_network(&["ann"]);
    has(
        game.say("ann", "!q train crit"),
        "<QuestBot> ann starts training crit",
    );
    has(
        game.say_far("ann", "!q train attack"),
        "<QuestBot@far> ann starts training attack",
    );
    assert_eq!(
        game.wait("1s"),
        "-QuestBot@far to ann- ann finishes training: attack is now 2, and level 2!\n\
         -QuestBot to ann- ann finishes training: crit is now 2, and level 2!"
    );
    has(game.say_far("ann", "!q whoami"), "You play ann@far,");
    has(game.say("ann", "!q top"), "1. ann@far (2), 2. ann (2)");
    has(
        game.say("ann", "!q stats ann@far"),
        "attack:2 | defense:1 | crit:1",
    );
    has(
        game.say_far("ann", "!q stats ann"),
        "attack:2 | defense:1 | crit:1",
    );

    game.msg_far("ann", "train crit");
    has(
        game.wait("7s"),
        "<QuestBot@far to ann> ann finishes training",
    );
}

#[test]
fn channels_of_one_name_are_two_rooms() {
    let mut game = with_far_network(&["ann", "bob"]);
    game.gather(&["ann", "cat"]);
    has(game.say("ann", "!q attack bob@far"), "bob isn't here");
    has(game.say_far("ann", "!q attack cat"), "cat isn't here");
    game.say_far("ann", "!q roll");
    game.say_far("ann", "!q startgame oath");
    has(game.say("ann", "!q claim"), "nothing to claim");
    has(game.say("ann", "!q quit"), "No story");
    has(game.wait("10m"), "<QuestBot@far> Nobody answered");
}

#[test]
fn an_address_or_an_account_grants_nothing_on_another_origin() {
    let mut game = with_far_network(&["hero"]);
    has(game.say_far("hero", "!admin die"), "admins only");

    game.join_from("ann", "ann@ann.invalid", Some("ann"));
    game.say("ann", "!q setname Real");
    let who = game.person("ann", "ann@ann.invalid", Some("ann"));
    let channel = Casemapping::Ascii.channel("#quest");
    game.on_far(ChatEvent::Joined {
        channel: channel.clone(),
        who: who.clone(),
        netjoin: false,
    });
    let asked = ChatEvent::Said {
        who,
        place: Place::Channel(channel),
        text: "!q whoami".into(),
    };
    has(
        game.on_far(asked),
        "You play ann@far, protected by the services account ann",
    );
}

#[test]
fn each_origin_folds_names_its_own_way() {
    let mut game = with_far_network(&["a[1]", "a{1}"]);
    game.say_far("a[1]", "!q setname Square");
    has(game.say_far("a{1}", "!q profile"), "a{1}: \"attacks\"");
    game.say("a[1]", "!q setname Both");
    has(game.say("bob", "!q profile a{1}"), "Both");
}

#[test]
fn losing_one_origin_leaves_the_other_playing() {
    let mut game = with_far_network(&["ann", "bob"]);
    game.say_far("ann", "!q clobber bob");
    has(game.say_far("bob", "!q clobber"), "A brawl begins");
    game.say_far("ann", "!q startgame oath");
    game.square_up("ann", "bob");
    game.on_far(ChatEvent::Disconnected);
    let heard = game.wait("15m");
    let [result, deed] = heard.lines().collect::<Vec<_>>()[..] else {
        panic!("{heard}")
    };
    assert_eq!(
        result,
        "<QuestBot> bob wimps out, and ann takes the win! (brawl #1)"
    );
    has(deed.into(), "-QuestBot to ann- Deed done: win a brawl.");
    let back = game.connect_far(&["ann", "bob"]);
    has(back.clone(), "<QuestBot@far> We were in the middle of");
    has(back, "goes on");

    game.on_far(ChatEvent::Disconnected);
    game.wait("2h");
    assert_eq!(game.character("ann").juice.get(), 31);
    assert_eq!(game.character("ann@far").juice.get(), 25);
}

#[test]
fn a_password_makes_one_person_of_two_identities_who_earns_once() {
    let mut game = with_far_network(&["visitor"]);
    game.msg("ann", "password hunter22");
    has(
        game.msg_far("visitor", "login ann hunter22"),
        "You are playing ann",
    );
    game.wait("2h");
    game.quit("ann", false);
    game.wait("1h");
    has(
        game.say_far("visitor", "!q stats"),
        "juice:34 | playing as ann",
    );
}

#[test]
fn someone_with_an_account_on_each_network_links_them_by_a_password() {
    let mut game = with_far_network(&[]);
    game.join_from("ann", "ann@home", Some("ann"));
    has(game.msg("ann", "password hunter22"), "ann is now protected");
    let who = game.person("annie", "ann@away", Some("annie"));
    let channel = Casemapping::Ascii.channel("#quest");
    game.on_far(ChatEvent::Joined {
        channel,
        who: who.clone(),
        netjoin: false,
    });
    for (text, answer) in [
        ("login ann hunter22", "You are playing ann."),
        (
            "whoami",
            "You play ann, protected by the services account annie",
        ),
    ] {
        has(
            game.on_far(ChatEvent::Said {
                who: who.clone(),
                place: Place::Private,
                text: text.into(),
            }),
            answer,
        );
    }
    has(
        game.say("ann", "!q whoami"),
        "You play ann, protected by the services account ann",
    );
    has(game.msg("guesser", "login ann hunter22"), "don't match");
}

#[test]
fn a_party_spans_networks_and_each_side_hears_of_its_return() {
    let mut game = with_far_network(&["zed"]);
    game.say("ann", "!q quest 1");
    has(
        game.say_far("zed", "!q quest with ann"),
        "<QuestBot@far> zed",
    );
    let home = game.wait("1h");
    let (news, notices): (Vec<_>, Vec<_>) = home.lines().partition(|line| line.starts_with('<'));
    let is_own = |line: &&str| {
        line.starts_with("-QuestBot to ann- ") || line.starts_with("-QuestBot@far to zed- ")
    };
    assert!(notices.len() == 6 && notices.iter().all(is_own), "{home}");
    has(home.clone(), "<QuestBot> The party");
    has(home.clone(), "<QuestBot@far> The party");
    assert!(
        news.len() == 2
            && news
                .iter()
                .all(|line| line.contains("ann") && line.contains("zed")),
        "{home}"
    );
}

#[test]
fn a_name_that_is_on_both_networks_can_mean_the_first_ones() {
    let mut game = with_far_network(&["ann", "tom"]);
    game.say("tom", "!q setname First");
    has(game.say_far("ann", "!q profile tom@"), "First");
    game.msg("ann", "password hunter22");
    has(
        game.msg_far("ann", "login ann hunter22"),
        "You are playing ann.",
    );
}

#[test]
fn an_account_that_came_by_a_password_goes_as_a_login_does() {
    for ending in ["password changed1", "admin set ann password off", "logout"] {
        let mut game = with_far_network(&[]);
        game.join_from("ann", "ann@home", Some("ann"));
        game.msg("ann", "password hunter22");
        let who = game.person("eve", "eve@away", Some("eve"));
        let channel = Casemapping::Ascii.channel("#quest");
        game.on_far(ChatEvent::Joined {
            channel,
            who: who.clone(),
            netjoin: false,
        });
        let eve = |text: &str| ChatEvent::Said {
            who: who.clone(),
            place: Place::Private,
            text: text.into(),
        };
        has(
            game.on_far(eve("login ann hunter22")),
            "You are playing ann.",
        );
        match ending {
            "logout" => game.on_far(eve(ending)),
            "password changed1" => game.msg("ann", ending),
            _ => game.msg("hero", ending),
        };
        has(game.on_far(eve("whoami")), "You play eve");
        has(game.say("ann", "!q whoami"), "You play ann,");
    }
}

#[test]
fn ignoring_someone_from_elsewhere_by_name_reaches_them() {
    let mut game = with_far_network(&["bob"]);
    game.admin("ignore bob@far");
    assert_eq!(game.say_far("bob", "!q stats"), "");
    game.admin("unignore bob");
    has(game.say_far("bob", "!q stats"), "juice");
}

#[test]
fn one_mask_can_be_banned_on_each_network() {
    let mut game = with_far_network(&["hero"]);
    game.reconfigure(|settings| settings.networks[1].admins = settings.first().admins.clone());
    game.admin("ban *!*@pest.invalid first");
    game.say_far("hero", "!admin ban *!*@pest.invalid second");
    has(game.admin("bans"), "first");
    game.admin("unban *!*@pest.invalid");
    has(
        game.admin("bans"),
        "on far is banned for good. Reason: second",
    );
}

#[test]
fn a_name_is_compared_as_its_own_origin_would() {
    let mut game = Game::with("[[network]]\nname = 'far'\nchannels = ['#quest']");
    let casemapping = Casemapping::Rfc1459;
    let who = crate::stage::guest(casemapping, "[ann]", "a@far".into());
    game.on_far(ChatEvent::Connected {
        me: casemapping.nick("QuestBot"),
        casemapping,
        network: Default::default(),
    });
    game.on_far(ChatEvent::Entered {
        channel: casemapping.channel("#quest"),
        members: vec![who],
    });
    for name in ["[ann]", "{ANN}", "{ann}@far"] {
        has(
            game.say("bob", &format!("!stats {name}")),
            "playing as [ann]@far",
        );
    }
    game.say("hero", "!admin ban [ann]");
    has(game.say("hero", "!admin unban {ann}"), "is lifted");

    game.say("hero", "!admin ignore [cat]");
    game.say("hero", "!admin ignore account:[dev]");
    game.join_from("dev", "d@d", Some("{dev}"));
    assert_eq!(game.say("{cat}", "!stats") + &game.say("dev", "!stats"), "");
}
