//! Someone else has the nick, or the owner has another address. The bot cannot tell which.

use crate::chat::ChatEvent;
use crate::engine::{Root, Scope};
use crate::transcripts::{Game, has, lacks};

const HOME: &str = "ann@home";
const AWAY: &str = "x@elsewhere";

/// `ann` has played from home up to level 58, has a relic and a brawl to her name, and has left.
fn veteran() -> Game {
    let mut game = Game::still("");
    game.join_from("ann", HOME, None);
    game.gather(&["bob"]);
    for (nick, line) in [
        ("ann", "roll"),
        ("ann", "claim"),
        ("ann", "clobber bob"),
        ("bob", "clobber"),
        ("bob", "flee"),
    ] {
        game.say(nick, &format!("!q {line}"));
    }
    game.set(
        "ann level 58, ann attack 20, ann defense 20, ann crit 20, ann juice 2000, ann health 176",
    );
    game.quit("ann", false);
    game
}

/// All that the owner could not put right by playing on.
fn lasting_state(game: &mut Game) -> String {
    let hero = game.character("ann@");
    let person = &hero.person;
    let id = hero.id().0;
    let is_kept = |row: &&String| {
        ["standings", "disputes", "fame"]
            .iter()
            .any(|table| row.starts_with(table))
    };
    let rows = game.rows();
    let has_left_brawls = rows
        .iter()
        .any(|row| row.starts_with(&format!("brawlers: {id} ")) && !row.ends_with("NULL"));
    let has_relic = rows
        .iter()
        .any(|row| row.starts_with(&format!("relic_copies: {id} ")));
    format!(
        "{:?}",
        (
            (
                &person.name,
                &person.home,
                person.is_protected(),
                person.has_played
            ),
            (
                hero.level.get() >= 58,
                hero.stars,
                has_relic,
                has_left_brawls
            ),
            rows.iter().filter(is_kept).collect::<Vec<_>>(),
        )
    )
}

#[test]
fn no_verb_from_another_address_does_lasting_harm() {
    for (account, has_opted_out) in [
        (None, false),
        (Some("ann"), false),
        (None, true),
        (Some("ann"), true),
    ] {
        let mut game = veteran();
        if has_opted_out {
            game.join_from("ann", HOME, None);
            has(game.say("ann", "!q optout"), "You are out");
            game.quit("ann", false);
        }
        let before = lasting_state(&mut game);
        let settings = game.stage().bot.engine.settings.clone();
        let commands: Vec<_> = settings
            .commands()
            .enabled()
            .filter(|command| command.root == Root::Game)
            .collect();
        assert!(commands.len() > 60);
        game.join_from("ann", AWAY, account);
        for command in commands {
            for arguments in [
                "",
                "yes",
                "bob",
                "1 because",
                "off",
                "hunter22",
                "ann hunter22",
            ] {
                let line = format!("!q {} {arguments}", command.name);
                match command.scope {
                    Scope::Private | Scope::Secret => game.msg("ann", &line),
                    Scope::Anywhere | Scope::Channel => game.say("ann", &line),
                };
                // An accomplice takes up any challenge, and the stranger throws the brawl.
                if command.name == "clobber" {
                    game.say("bob", "!q clobber");
                    game.say("ann", "!q flee");
                }
            }
            // Whatever has been started ends, so that it gets no later verb refused.
            game.wait("4h");
            game.say("ann", "!q rez");
            game.say("ann", "!q optin");
            assert_eq!(lasting_state(&mut game), before, "after {}", command.name);
            assert_eq!(
                game.character("ann@").person.is_out(),
                has_opted_out,
                "after {}",
                command.name
            );
        }
        // Nor does it help to keep the character under another nick.
        game.rename("ann", "squatter");
        game.join_from("ann", HOME, None);
        has(game.msg("ann", "password sesame77"), "ann is now protected");
        game.wait("31d");
        has(
            game.msg("ann", "whoami"),
            "You play ann, protected by a password",
        );
        lacks(game.msg("squatter", "whoami"), "You play ann,");
    }
}

#[test]
fn what_is_refused_away_from_home_says_how_to_become_the_owner_and_works_at_home() {
    for (line, done) in [
        ("retire yes", "hall of fame"),
        ("leavebrawler yes", "You have left"),
        ("dispute 1 unfair", "is filed"),
        ("forgetme yes", "You are erased"),
    ] {
        let mut game = veteran();
        game.join_from("ann", AWAY, None);
        has(
            game.msg("ann", line),
            "To make it yours, send me \"password TEXT\" in private. From here that takes 30 days",
        );
        game.return_from("ann", HOME, None);
        has(game.msg("ann", line), done);
    }
}

#[test]
fn the_home_is_where_the_first_command_came_from_or_where_a_level_was_idled() {
    let mut game = Game::calm("");
    for nick in ["ann", "lurker"] {
        game.join_from(nick, "passer@by", None);
        game.return_from(nick, &format!("{nick}@home"), None);
    }
    game.say("ann", "!q stats");
    game.quit("ann", false);
    game.wait("25h");
    for nick in ["ann", "lurker"] {
        game.return_from(nick, "passer@by", None);
        game.say(nick, "!q stats");
        has(game.say(nick, "!q forgetme yes"), "only for");
        assert_eq!(
            game.character(nick).person.home.as_str(),
            format!("{nick}@home")
        );
    }
}

#[test]
fn a_player_whose_address_changes_daily_plays_protects_and_is_never_advised_in_vain() {
    let mut game = veteran();
    game.join_from("ann", "ann@day0", None);
    has(
        game.msg("ann", "whoami"),
        "send me \"password TEXT\" in private. From here that takes 30 days",
    );
    has(
        game.msg("ann", "password hunter22"),
        "Your claim makes ann yours in 30 days",
    );
    for day in 1..30 {
        game.quit("ann", false);
        game.wait("1d");
        let left = if day == 29 {
            "1 day".into()
        } else {
            format!("{} days", 30 - day)
        };
        has(
            game.join_from("ann", &format!("ann@day{day}"), None),
            &format!("gets it in {left}. If that was you, send me \"login ann PASSWORD\""),
        );
        match day {
            1 => has(
                game.msg("ann", "login ann hunter22"),
                "Your claim makes ann yours in 29 days",
            ),
            2 => has(
                game.msg("ann", "password hunter22"),
                "Your claim makes ann yours in 28 days",
            ),
            3 => has(game.msg("ann", "login ann wrong123"), "don't match"),
            _ => {}
        }
        game.say("ann", "!rez");
        lacks(game.say("ann", "!q"), "retire");
        has(game.say("ann", "!q quest 1"), "1 hour");
    }
    game.quit("ann", false);
    game.wait("1d");
    has(
        game.join_from("ann", "ann@day30", None),
        "Send me \"login ann PASSWORD\" in private, or change nick. Until then, it earns nothing",
    );
    has(game.msg("ann", "login ann hunter22"), "You are playing ann");
    has(game.say("ann", "!q retire yes"), "hall of fame");
}

#[test]
fn an_account_from_away_waits_thirty_days_through_crashes_and_then_locks_others_out() {
    let mut game = veteran();
    game.join_from("ann", AWAY, None);
    let who = game.person("ann", AWAY, Some("ann"));
    has(
        game.happen(ChatEvent::Changed { who }),
        "Your claim makes ann yours in 30 days",
    );
    has(game.say("ann", "!q forgetme yes"), "only for ann's owner");
    game.quit("ann", false);
    game.crash("10d");
    game.join_from("guest", "y@third", Some("ann"));
    has(
        game.say("guest", "!q whoami"),
        "Your claim makes ann yours in 20 days",
    );
    game.quit("guest", false);
    has(
        game.join_from("ann", "z@fourth", None),
        "Someone has claimed ann with a services account, and gets it in 20 days",
    );
    has(game.say("ann", "!stats"), "level:58");
    has(
        game.wait("20d"),
        "-QuestBot to ann- The character ann is protected by a services account",
    );
    has(game.say("ann", "!stats"), "protected by a services account");
    game.return_from("ann", "w@fifth", Some("ann"));
    has(
        game.say("ann", "!q whoami"),
        "You play ann, protected by the services account ann",
    );
}

#[test]
fn coming_from_home_cancels_a_claim_under_any_nick() {
    for (nick, told) in [("ann", "To protect it"), ("ann_", "take its nick")] {
        let mut game = veteran();
        game.join_from("ann", AWAY, None);
        game.msg("ann", "password stolen99");
        if nick == "ann" {
            game.quit("ann", false);
        }
        game.wait("29d");
        has(game.join_from(nick, HOME, None), told);
        game.wait("2d");
        assert!(!game.character("ann@").person.is_protected());
        if nick == "ann_" {
            has(game.msg("ann", "password stolen99"), "I take no claim");
            has(game.msg("ann", "whoami"), "I take no claim");
        }
    }
}

#[test]
fn two_claims_cancel_each_other_until_an_admin_settles_it() {
    for second_account in [None, Some("ann")] {
        let mut game = veteran();
        game.join_from("ann", AWAY, None);
        game.msg("ann", "password first111");
        let said = game.return_from("ann", "ann@newhome", second_account)
            + &game.msg("ann", "password second22");
        has(said.clone(), "so neither gets it. Ask an admin");
        has(said, "-QuestBot to hero- Two people have claimed ann");
        game.wait("40d");
        has(game.msg("ann", "password second22"), "neither gets it");
        has(game.say("hero", "!admin whois ann"), "claimed by two");
        has(
            game.say("hero", "!admin confirm ann"),
            "!admin set ann home USER@HOST",
        );
        has(
            game.say("hero", "!admin set ann home ann@newhome"),
            "<QuestBot to hero> ann's home is now",
        );
        has(game.say("ann", "!q retire yes"), "hall of fame");
    }
}

#[test]
fn an_admin_confirms_a_claim_at_once() {
    let mut game = veteran();
    game.join_from("ann", AWAY, None);
    game.msg("ann", "password hunter22");
    has(
        game.say("hero", "!admin whois ann"),
        "claimed by ann!x@elsewhere with a password, due in 30 days",
    );
    has(
        game.say("hero", "!admin confirm ann"),
        "-QuestBot to ann- Your claim has gone through",
    );
    game.crash("1m");
    has(game.say("ann", "!q whoami"), "protected by a password");
    has(
        game.return_from("ann", HOME, None),
        "protected by a password",
    );
}

#[test]
fn an_opt_out_from_away_is_undone_from_away_and_the_owners_is_not() {
    let mut game = veteran();
    game.join_from("ann", AWAY, None);
    has(game.say("ann", "!q optout"), "Type !q optin to come back");
    game.return_from("ann", "y@third", None);
    has(game.say("ann", "!q optin"), "Welcome back");
    game.return_from("ann", HOME, None);
    game.say("ann", "!q optout");
    game.return_from("ann", AWAY, None);
    lacks(game.say("ann", "!q"), "optin");
    has(game.say("ann", "!q optin"), "only for ann's owner");
}

#[test]
fn an_account_that_leaves_a_played_character_behind_is_told_how_to_get_it_back() {
    let mut game = veteran();
    has(
        game.join_from("ann", AWAY, Some("annette")),
        "Your account doesn't open ann. If that is yours, ask an admin to merge",
    );
    has(game.say("ann", "!q whoami"), "ask an admin to merge");
    game.say("hero", "!admin merge annette ann@ yes");
    has(game.say("ann", "!stats"), "level:58");

    game.msg("bob", "password hunter22");
    has(
        game.return_from("bob", AWAY, Some("robert")),
        "send me \"login bob PASSWORD\"",
    );
    has(game.msg("bob", "login bob hunter22"), "You are playing bob");
}

#[test]
fn a_ban_on_a_character_that_is_played_away_falls_on_that_address() {
    for ban in ["ban ann", "ban *!*@elsewhere"] {
        let mut game = veteran();
        game.join_from("ann", AWAY, None);
        game.msg("ann", "password stolen99");
        let said = game.say("hero", &format!("!admin {ban}"));
        assert_eq!(
            said.contains("the character is not. To ban it too: !admin ban ann@"),
            ban == "ban ann"
        );
        assert_eq!(game.say("ann", "!stats"), "");
        game.wait("31d");
        let person = game.character("ann@").person;
        assert!(person.is_listed() && !person.is_protected());
        has(game.say("hero", "!admin ban ann@"), "Characters hidden: 1");
        game.say("hero", "!admin unban ann");
        game.return_from("ann", HOME, None);
        has(game.say("ann", "!stats"), "level:58");
    }
}

#[test]
fn a_brawl_away_from_home_is_not_ranked_and_a_brawl_ban_there_spares_the_owner() {
    let mut game = veteran();
    game.join_from("ann", AWAY, None);
    game.say("ann", "!q clobber bob");
    has(
        game.say("bob", "!q clobber"),
        "ann is away from the address where they began, so it is not ranked",
    );
    has(
        game.say("hero", "!admin brawlban ann"),
        "only on the address",
    );
    has(game.say("ann", "!q clobber bob"), "banned");
    game.return_from("ann", HOME, None);
    has(game.say("ann", "!q clobber bob"), "ann challenges bob");
}

#[test]
fn a_merge_that_protects_a_character_puts_out_the_stranger_who_was_playing_it() {
    let mut game = veteran();
    game.join_from("ann", AWAY, None);
    game.msg("bob", "password hunter22");
    game.say("hero", "!admin merge bob ann yes");
    has(
        game.msg("ann", "password stolen99"),
        "protected by a password",
    );
}

#[test]
fn a_squatter_under_another_nick_cannot_keep_a_moved_owner_from_contesting() {
    let mut game = veteran();
    game.join_from("ann", AWAY, None);
    game.msg("ann", "password stolen99");
    game.rename("ann", "squatter");
    has(
        game.join_from("ann", "ann@newhome", None),
        "Someone has claimed ann with a password",
    );
    has(game.msg("ann", "password hunter22"), "neither gets it");
    game.wait("31d");
    assert!(!game.character("ann@").person.is_protected());
}

#[test]
fn a_waiting_claim_never_takes_a_character_that_its_owner_has_just_protected() {
    let mut game = veteran();
    game.join_from("ann", AWAY, Some("ann"));
    game.quit("ann", false);
    let owner = game.person("ann", HOME, Some("annie"));
    let claimant = game.person("evil", AWAY, Some("ann"));
    let channel = game.stage().channel.clone();
    let joins = [owner, claimant].map(|who| {
        let channel = channel.clone();
        ChatEvent::Joined {
            who,
            channel,
            netjoin: false,
        }
        .into()
    });
    game.act(async |stage| stage.run(joins.into()).await);
    has(
        game.msg("ann", "whoami"),
        "You play ann, protected by the services account annie",
    );
    lacks(game.msg("evil", "whoami"), "You play ann,");
}

#[test]
fn erasing_a_housemate_leaves_a_lurker_with_levels_their_home() {
    let mut game = Game::calm("");
    game.join_from("ann", HOME, None);
    game.wait("2d");
    game.join_from("spare", HOME, None);
    game.say("spare", "!q stats");
    game.quit("ann", false);
    has(game.say("spare", "!q forgetme yes"), "You are erased");
    game.join_from("ann", AWAY, None);
    has(game.say("ann", "!q forgetme yes"), "only for ann's owner");
}

#[test]
fn a_claimant_who_registers_later_adds_the_account_to_their_claim() {
    let mut game = veteran();
    game.join_from("ann", AWAY, None);
    game.msg("ann", "password hunter22");
    game.wait("1d");
    has(
        game.return_from("ann", "ann@day2", Some("ann")),
        "If that was you, send me \"login ann PASSWORD\"",
    );
    has(
        game.msg("ann", "login ann hunter22"),
        "Your claim makes ann yours in 29 days",
    );
    game.wait("29d");
    has(game.msg("ann", "whoami"), "the services account ann");
}

#[test]
fn a_full_name_bans_the_character_while_someone_plays_it_away() {
    let mut game = veteran();
    game.join_from("ann", AWAY, None);
    has(game.say("hero", "!admin ban ann@"), "Characters hidden: 1");
}

#[test]
fn a_restoration_is_refused_while_the_new_character_is_on_a_quest() {
    let mut game = veteran();
    game.join_from("ann", HOME, None);
    game.say("ann", "!q retire yes");
    game.say("ann", "!q quest 1");
    has(game.say("hero", "!admin restore ann"), "once that is over");
    game.wait("1h");
    has(game.say("hero", "!admin restore ann"), "level 58");
}

#[test]
fn a_ban_after_the_stranger_has_left_still_falls_on_their_address() {
    let mut game = veteran();
    game.join_from("ann", AWAY, None);
    game.say("ann", "!q setname Rude");
    game.quit("ann", false);
    has(
        game.say("hero", "!admin whois ann"),
        "last played from x@elsewhere",
    );
    has(
        game.say("hero", "!admin ban ann 7d rude"),
        "To ban it too: !admin ban ann@ 7d rude",
    );
    has(
        game.say("hero", "!admin bans"),
        "x@elsewhere (as ann) is banned",
    );
    game.join_from("ann", HOME, None);
    has(game.say("ann", "!stats"), "level:58");
}

#[test]
fn an_admin_is_asked_before_an_absent_claimant_gets_a_character() {
    let mut game = veteran();
    game.join_from("ann", AWAY, Some("ann"));
    game.return_from("ann", "ann@newhome", None);
    has(
        game.say("hero", "!admin confirm ann"),
        "is not playing it now",
    );
    assert!(!game.character("ann@").person.is_protected());
    has(game.say("hero", "!admin confirm ann yes"), "is confirmed");
}

#[test]
fn a_second_death_during_one_training_is_charged_on_what_the_first_left() {
    let mut game = veteran();
    game.join_from("ann", HOME, None);
    game.set("ann juice 2700");
    game.say("ann", "!q train attack");
    let worth = 2700 - 2700 / 4;
    game.set("ann health 0");
    game.say("ann", "!q rez");
    game.set("ann health 0");
    assert_eq!(
        game.character("ann").memory.death.unwrap().purse.get(),
        worth
    );
}
