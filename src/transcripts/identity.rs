//! Who is who.

use super::{Game, has};
use crate::bot::Input;
use crate::chat::{Account, ChatEvent, Order, Place, Sender};

#[test]
fn an_account_plays_its_character_under_any_nick_and_nobody_else_does() {
    let mut game = Game::new();
    game.join_from("ann", "a@home", Some("Ann"));
    game.say("ann", "!q setname Real");
    game.quit("ann", false);
    game.join_from("ann", "a@home", None);
    has(
        game.say("ann", "!q setname Fake"),
        "protected by a services account",
    );
    game.join_from("guest7", "g@cafe", Some("ann"));
    has(game.say("guest7", "!q profile"), "Real (guest7)");
    has(
        game.say("guest7", "!q whoami"),
        "You play Ann, protected by the services account ann",
    );
}

#[test]
fn an_account_adopts_a_character_from_its_home_and_claims_one_of_its_name() {
    for (address, account, plays) in [
        ("b@home", "robert", "bob, protected"),
        ("x@far", "Bob", "bob, which is unprotected"),
        ("x@far", "eve", "eve, protected"),
    ] {
        let mut game = Game::new();
        game.join_from("bob", "b@home", None);
        game.say("bob", "!q stats");
        game.quit("bob", false);
        game.join_from("bob", address, None);
        let who = game.person("bob", address, Some(account));
        game.happen(ChatEvent::Changed { who });
        has(game.say("bob", "!q whoami"), &format!("You play {plays}"));
    }
}

#[test]
fn logging_out_closes_the_character() {
    let mut game = Game::new();
    game.join_from("ann", "a@a", Some("ann"));
    let who = game.person("ann", "a@a", None);
    game.happen(ChatEvent::Changed { who });
    has(
        game.say("ann", "!q stats"),
        "protected by a services account",
    );
    game.wait("2h");
    assert_eq!(game.character("ann").juice.get(), 25);
}

#[test]
fn a_nick_change_keeps_the_character_unless_it_leads_back_to_another() {
    let mut game = Game::new();
    game.say("bob", "!q setname Bobby");
    game.rename("bob", "bob_afk");
    has(game.say("bob_afk", "!q stats"), "playing as bob");
    game.join_from("bob", "x@x", None);
    has(game.say("bob", "!q stats"), "in use by someone else");
    game.quit("bob", false);
    game.quit("bob_afk", false);
    game.say("bob_", "!q stats");
    game.rename("bob_", "bob");
    has(game.say("bob", "!q profile"), "Bobby (bob)");
}

#[test]
fn a_password_protects_and_a_login_is_remembered() {
    let mut game = Game::new();
    game.join_from("bob", "b@home", None);
    game.say("bob", "!q stats");
    game.quit("bob", false);
    game.join_from("bob", "b@work", None);
    has(
        game.msg("bob", "password hunter22"),
        "makes bob yours in 30 days",
    );
    game.quit("bob", false);
    game.join_from("bob", "b@home", None);
    has(game.msg("bob", "password hunter22"), "bob is now protected");
    game.quit("bob", false);

    game.join_from("bob", "b@work", None);
    has(game.say("bob", "!q stats"), "protected by a password");
    has(
        game.say("bob", "!q login bob hunter22"),
        "I don't take passwords in a channel",
    );
    has(game.msg("bob", "login bob hunter2"), "don't match");
    has(game.msg("bob", "login bob hunter22"), "You are playing bob");
    game.crash("1m");
    has(game.say("bob", "!q whoami"), "protected by a password");
    game.set("bob password off");
    has(game.say("bob", "!q whoami"), "unprotected");
}

#[test]
fn guesses_at_a_password_are_limited() {
    let mut game = Game::new();
    game.msg("bob", "password hunter22");
    (0..5).for_each(|_| has(game.msg("eve", "login bob guess"), "don't match"));
    has(
        game.msg("eve", "login bob hunter22"),
        "Too many attempts. Try again in 10 minutes.",
    );
}

#[test]
fn require_account_admits_accounts_only() {
    let mut game = Game::new();
    game.reconfigure(|settings| settings.networks[0].require_account = true);
    assert_eq!(game.join_from("bob", "b@b", None), "");
    has(game.say("bob", "!q stats"), "for registered accounts");
    has(game.join_from("ann", "a@a", Some("ann")), "Welcome");
}

#[test]
fn a_whois_is_sent_only_when_the_answer_matters_and_commands_keep_their_order() {
    let mut game = Game::new();
    game.reconfigure(|settings| settings.networks[0].admins = vec!["account:ann".parse().unwrap()]);
    let who = Sender {
        account: Account::Unknown,
        ..game.person("ann", "a@a", None)
    };
    game.join(who.clone());
    let nick = who.nick.clone();
    let stage = game.stage.as_mut().unwrap();
    let said = |text: &str| ChatEvent::Said {
        who: who.clone(),
        place: Place::Private,
        text: text.into(),
    };
    let mut step = |events: Vec<ChatEvent>| -> Vec<String> {
        let output = game.runtime.block_on(
            stage
                .bot
                .step(events.into_iter().map(Input::from), stage.now),
        );
        let shown = |(_, order)| {
            if let Order::Say(reply) = order {
                reply.text
            } else {
                "WHOIS".into()
            }
        };
        output.orders.into_iter().map(shown).collect()
    };
    has(step(vec![said("stats")]).join("\n"), "juice:25");
    assert_eq!(
        step(vec![said("admin set ann juice 7"), said("stats")]),
        ["WHOIS"]
    );
    let answers = step(vec![ChatEvent::Identified {
        nick: nick.clone(),
        address: "a@a".into(),
        account: Some(nick),
    }]);
    assert!(
        answers[0].contains("is now 7") && answers[1].ends_with("juice:7"),
        "{answers:?}"
    );
    has(step(vec![said("whoami")]).join("\n"), "account ann");
}

#[test]
fn a_change_of_casemapping_loses_nobody() {
    let mut game = Game::new();
    let me = game.stage().casemapping().nick("QuestBot");
    let reconnect = |game: &mut Game, casemapping| {
        game.happen(ChatEvent::Disconnected);
        game.happen(ChatEvent::Connected {
            me: me.clone(),
            casemapping,
            network: Default::default(),
        });
        let channel = game.stage().channel.clone();
        game.happen(ChatEvent::Entered {
            channel,
            members: Vec::new(),
        });
    };
    reconnect(&mut game, crate::chat::Casemapping::Ascii);
    game.say("a[1]", "!q setname Square");
    game.say("a{1}", "!q setname Curly");
    reconnect(&mut game, crate::chat::Casemapping::Rfc1459);
    has(game.say("bob", "!q profile a{1}"), "Curly");
    has(game.say("bob", "!q profile a[1]2"), "Square");
}

#[test]
fn a_whois_answer_about_the_next_owner_of_a_nick_grants_nothing() {
    let mut game = Game::new();
    game.reconfigure(|settings| settings.networks[0].admins = vec!["account:ann".parse().unwrap()]);
    let who = Sender {
        account: Account::Unknown,
        ..game.person("ann", "mallory@elsewhere", None)
    };
    let answer = ChatEvent::Identified {
        nick: who.nick.clone(),
        address: "ann@home".into(),
        account: Some(who.nick.clone()),
    };
    let inputs = [
        ChatEvent::Said {
            who,
            place: Place::Private,
            text: "admin die".into(),
        },
        answer,
    ]
    .map(Input::from);
    has(
        game.act(async |stage| stage.run(inputs.into()).await),
        "admins only",
    );
}

#[test]
fn guessers_cannot_lock_the_owner_out_at_home() {
    let mut game = Game::new();
    game.join_from("bob", "b@home", None);
    game.msg("bob", "password hunter22");
    for guess in 0..20 {
        game.join_from(
            &format!("eve{guess}"),
            &format!("e{guess}@host{}", guess / 5),
            None,
        );
        has(
            game.msg(&format!("eve{guess}"), "login bob guess"),
            "don't match",
        );
    }
    game.join_from("eve", "e@host9", None);
    has(game.msg("eve", "login bob guess"), "Too many");
    game.join_from("bob_", "b@home", None);
    (0..6).for_each(|_| {
        has(
            game.msg("bob_", "login bob hunter22"),
            "You are playing bob",
        )
    });
}

#[test]
fn a_monster_mask_never_takes_an_accounts_character_and_a_stand_in_is_the_same_monster() {
    let mut game = Game::with("monsters.resident = false");
    game.join_from("op", "op@box", Some("op"));
    game.reconfigure(|settings| {
        settings.networks[0]
            .monsters
            .push("*!*@box".parse().unwrap())
    });
    let person = game.character("op").person;
    assert!(!person.is_monster() && person.has_account());

    let address = game.sender("Rat").address;
    game.join_from("Rat_", &address, None);
    assert_eq!(game.character("Rat_").id(), game.character("Rat").id());
}

#[test]
fn a_netsplit_does_not_cost_a_renamed_player_their_character() {
    let mut game = Game::new();
    game.join_from("far", "f@f", None);
    game.rename("far", "farther");
    game.quit("farther", true);
    assert_eq!(game.join_from("farther", "f@f", None), "");
    has(game.say("farther", "!q whoami"), "You play far,");
}

#[test]
fn logging_out_leads_back_to_ones_own_character() {
    let mut game = Game::new();
    game.msg("ann", "password hunter22");
    has(game.msg("bob", "logout"), "aren't logged in");
    has(game.msg("bob", "login ann hunter22"), "You are playing ann");
    has(game.msg("bob", "logout"), "logged out of ann");
    game.crash("1s");
    has(game.msg("bob", "whoami"), "You play bob,");
}

#[test]
fn a_login_that_cannot_be_saved_changes_nothing() {
    let mut game = Game::new();
    game.msg("ann", "password hunter22");
    game.quit("ann", false);
    game.gather(&["guest"]);
    // A deferred constraint fails only at the commit, when the whole command has run.
    game.sql(
        "CREATE TABLE snag (person INTEGER REFERENCES people DEFERRABLE INITIALLY DEFERRED);
         CREATE TRIGGER snag AFTER INSERT ON identities BEGIN INSERT INTO snag VALUES (-1); END",
    );
    has(
        game.msg("guest", "login ann hunter22"),
        "couldn't save that",
    );
    game.wait("1m");
    has(game.msg("guest", "whoami"), "You play guest");
}

#[test]
fn of_ten_thousand_and_one_lost_in_a_netsplit_only_the_first_is_forgotten() {
    let mut game = Game::new();
    for nick in ["first", "second"] {
        game.gather(&[nick]);
        game.rename(nick, &format!("{nick}_away"));
        game.quit(&format!("{nick}_away"), true);
    }
    let channel = game.stage().channel.clone();
    let crowd: Vec<_> = (0..9999)
        .map(|number| game.person(&format!("p{number}"), "p@p", None))
        .collect();
    let joins = crowd.iter().map(|who| {
        ChatEvent::Joined {
            channel: channel.clone(),
            who: who.clone(),
            netjoin: true,
        }
        .into()
    });
    game.act(async |stage| stage.run(joins.collect()).await);
    let quits = crowd.into_iter().map(|who| {
        ChatEvent::Quit {
            nick: who.nick,
            netsplit: true,
        }
        .into()
    });
    game.act(async |stage| stage.run(quits.collect()).await);
    for (nick, plays) in [("first", "first_away"), ("second", "second")] {
        let nick_away = format!("{nick}_away");
        game.join_from(&nick_away, &format!("{nick}@{nick}.invalid"), None);
        has(
            game.say(&nick_away, "!q whoami"),
            &format!("You play {plays},"),
        );
    }
}

#[test]
fn a_new_password_or_a_logout_ends_what_a_restart_would_restore() {
    for line in ["logout", "password another1"] {
        let mut game = Game::new();
        game.msg("ann", "password hunter22");
        game.msg("guest", "login ann hunter22");
        game.rename("guest", "guest_away");
        game.msg(
            if line == "logout" {
                "guest_away"
            } else {
                "ann"
            },
            line,
        );
        game.quit("ann", false);
        game.crash("1m");
        has(game.msg("guest_away", "whoami"), "You play guest_away");
    }
}

#[test]
fn time_in_which_the_bot_was_not_watching_pays_nothing_and_costs_no_brawl() {
    let mut game = Game::new();
    game.gather(&["ann", "bob"]);
    game.say("ann", "!q clobber bob");
    game.say("bob", "!q clobber");
    game.wait("1s");
    game.stage().now = game.stage().now + 30 * crate::game::DAY;
    game.stage().bot.note_absence();
    super::lacks(game.wait("1s"), "wimps out");
    assert_eq!(game.juice("ann"), 25);
    assert!(matches!(
        game.character("ann").engagement,
        Some(crate::game::Engagement::Duel { .. })
    ));
}
