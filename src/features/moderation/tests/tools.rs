//! Bans, the filter, and the smaller tools of admins.

use crate::chat::ChatEvent;
use crate::transcripts::{Game, has, lacks};

impl Game {
    pub fn admin(&mut self, line: &str) -> String {
        self.msg("hero", &format!("admin {line}"))
    }

    /// The texts of the stories that the site shows.
    pub fn published(&mut self) -> Vec<String> {
        let mut texts = Vec::new();
        self.act(async |stage| {
            let told = stage.bot.engine.store.told_stories(0, 99).await.unwrap();
            texts.extend(told.into_iter().map(|story| story.text));
        });
        texts
    }
}

pub fn with_tiny_story() -> Game {
    Game::with_files(&[
        ("idlequest.toml", ""),
        ("madlibs/Tiny.madlib", "The {{a noun}} ate the {{a noun}}."),
    ])
}

#[test]
fn the_tools_read_well() {
    let mut game = with_tiny_story();
    game.say("pest", "!q setname Lord Badword");
    game.join_from("sock", "pest@pest.invalid", None);
    game.gather(&["hero", "ann"]);
    game.log.clear();
    for line in [
        "whois pest",
        "filter",
        "filter add bad word",
        "filter",
        "wipe pest",
        "wipe pest yes",
        "wipe pest",
        "ban pest 7d spamming the channel",
        "ban *!*@spam.example",
        "bans",
        "whois pest",
        "unban pest",
        "unban pest",
        "ban hero",
        "ban *!*@*",
        "ban ann 5 times now",
        "ban nobody",
        "merge sock pest",
        "erase pest",
        "unpublish 7",
        "log",
    ] {
        game.say("hero", &format!("!admin {line}"));
    }
    game.say("ann", "!q forgetme");
    insta::assert_snapshot!(game.log);
}

#[test]
fn a_ban_holds_across_nicks_and_restarts_is_told_once_and_ends_by_itself() {
    let mut game = Game::new();
    game.say("pest", "!q quest 8");
    game.say("ann", "!q stats");
    has(
        game.admin("ban pest 2h spam"),
        "to pest> You are banned from the game for 2 hours, until 2026-10-23 14:00 UTC. Reason: spam",
    );
    assert_eq!(game.say("pest", "!q optin"), "");
    game.rename("pest", "angel");
    assert_eq!(game.say("angel", "!q stats"), "");
    game.quit("angel", false);
    assert_eq!(game.join_from("fresh", "pest@pest.invalid", None), "");
    game.crash("1m");
    assert_eq!(game.say("fresh", "!q stats"), "");
    lacks(game.say("ann", "!q top"), "pest");
    has(game.say("ann", "!q stats fresh"), "I know nobody");

    game.join_from("pest", "new@elsewhere", None);
    has(game.say("pest", "!q stats"), "You are banned");
    assert_eq!(game.say("pest", "!q stats"), "");
    assert_eq!(game.wait("119m"), "");
    has(game.say("ann", "!q top"), "pest");
    game.wait("1h");
    // Five for setting out, and three for the hour since the ban ended.
    has(game.say("pest", "!q stats"), "juice:33");
    assert!(game.quest("pest").is_none());
}

#[test]
fn a_mask_hides_absent_players_too_and_each_returns_with_their_last_ban() {
    let mut game = Game::new();
    for (nick, line) in [("one", "!q"), ("two", "!q"), ("shy", "!q optout")] {
        game.join_from(nick, &format!("{nick}@bad.example"), None);
        game.say(nick, line);
    }
    game.quit("one", false);
    has(game.admin("ban *!*@bad.example"), "Characters hidden: 3");
    game.admin("ban two 1d");
    lacks(game.say("ann", "!q top"), "one");
    game.admin("unban *@bad.example");
    let top = game.say("ann", "!q top");
    assert!(
        top.contains("one") && !top.contains("two") && !top.contains("shy"),
        "{top}"
    );
    game.admin("ban two 1h");
    game.wait("1h");
    has(game.say("ann", "!q top"), "two");
    has(game.say("shy", "!q stats"), "You have opted out");
}

#[test]
fn a_ban_follows_an_account_and_frees_a_brawl_a_table_and_a_party() {
    let mut game = Game::calm("");
    game.join_from("pest", "t@one", Some("Pest"));
    game.say("ann", "!q dealer");
    game.say("ann", "!q addplayers pest");
    game.square_up("ann", "pest");
    has(game.admin("ban pest"), "void");
    lacks(game.say("ann", "!q table"), "pest");
    game.join_from("other", "t@two", Some("Pest"));
    assert_eq!(game.say("other", "!q stats"), "");

    game.say("bob", "!q quest 1");
    game.say("cat", "!q quest with bob");
    game.admin("ban bob");
    let home = game.wait("1h");
    assert!(home.contains("cat") && !home.contains("bob"), "{home}");
}

#[test]
fn a_bridged_player_is_banned_alone_and_told_in_the_channel() {
    let mut game = Game::with("[[irc.relay]]\nname = 'discord'\nwho = '*!*@bridge.invalid'");
    game.relay("<pest> !q");
    has(
        game.admin("ban pest@discord 1d"),
        "<QuestBot> pest@discord: You are banned",
    );
    assert_eq!(game.relay("<Pest> !q stats"), "");
    has(game.relay("<ann> !q stats"), "attack:1");
}

#[test]
fn a_filtered_word_is_refused_and_hidden_until_it_is_allowed_again() {
    let mut game = with_tiny_story();
    game.say("ann", "!q setname Big Ass");
    game.say("ann", "!q setattack outclasses");
    game.say("BigAss", "!q startgame tiny");
    game.say("ann", "QuestBot: a s s");
    game.say("ann", "QuestBot: pie");
    game.say("ann", "!q startgame tiny");
    game.say("ann", "QuestBot: ASS");
    has(
        game.admin("filter add ass"),
        "in their names, which !admin rename changes: BigAss",
    );
    for line in [
        "!q setdie falls on their A.S.S",
        "!q setword juice ass",
        "QuestBot: my ass",
    ] {
        has(game.say("ann", line), "isn't allowed here");
    }
    has(game.say("ann", "QuestBot: class"), "The ... ate the class.");
    assert_eq!(game.published(), ["The ... ate the class."]);
    assert_eq!(game.join_from("ass_99", "a@a", None), "");
    has(game.say("ass_99", "!q stats"), "Change it to play");
    game.say("ann", "!q train attack");
    game.crash("1s");
    let profile = game.say("bob", "!q profile ann");
    assert!(
        profile.contains("outclasses") && !profile.contains("Big"),
        "{profile}"
    );

    game.admin("filter remove ASS");
    has(game.say("bob", "!q profile ann"), "Big Ass");
    assert_eq!(game.published().len(), 2);
    has(game.admin("unpublish 1"), "\"Tiny\" off the site, for good");
    assert_eq!(game.published().len(), 2);
    game.admin("unpublish #1 yes");
    assert_eq!(game.published(), ["The ... ate the class."]);
}

#[test]
fn a_wipe_takes_withheld_words_too() {
    let mut game = Game::new();
    game.say("ann", "!q setname Rude");
    game.say("ann", "!q setword juice tea");
    game.admin("filter add rude");
    has(game.admin("wipe ann"), "own words (2)");
    game.admin("wipe ann yes");
    game.admin("filter remove rude");
    let profile = game.say("bob", "!q profile ann");
    assert!(
        !profile.contains("Rude") && !profile.contains("tea"),
        "{profile}"
    );
}

#[test]
fn joining_and_parting_last_and_only_admins_may() {
    let mut game = Game::new();
    let channel = game.stage().casemapping().channel("#other");
    let members = vec![game.person("far", "f@f", None)];
    let entered = ChatEvent::Entered { channel, members };
    for verb in [
        "join #x",
        "part #quest",
        "ban ann",
        "bans",
        "whois ann",
        "filter",
        "erase ann yes",
        "merge a b yes",
    ] {
        has(game.say("ann", &format!("!admin {verb}")), "admins only");
    }
    has(game.admin("part #quest"), "my only channel");
    has(game.admin("join other"), "won't do");
    game.admin("join #other sesame");
    lacks(game.admin("log"), "sesame");
    game.crash("1s");
    has(
        game.happen(entered.clone()),
        "Everyone here has a character",
    );
    game.admin("part #OTHER");
    game.crash("1s");
    game.happen(entered);
    game.wait("1h");
    assert_eq!(game.juice("far"), 25);
}

#[test]
fn a_second_ban_of_a_name_keeps_out_all_that_the_first_did() {
    let mut game = Game::new();
    game.join_from("vic", "v@v", None);
    game.admin("ban vic");
    game.quit("vic", false);
    game.join_from("vic", "z@z", None);
    game.admin("ban vic");
    game.join_from("alt", "v@v", None);
    lacks(game.say("alt", "!q stats"), "juice");
}

#[test]
fn a_bridged_player_is_unbanned_by_the_name_that_banned_them() {
    let mut game = Game::with("[[irc.relay]]\nname = 'discord'\nwho = '*!*@bridge.invalid'");
    game.relay("<zed> !q stats");
    game.admin("ban zed");
    game.admin("unban zed");
    has(game.relay("<zed> !q stats"), "juice");
}

#[test]
fn banning_a_whole_bridge_takes_one_line_and_a_rename_says_what_it_means() {
    let mut game = Game::with("[[irc.relay]]\nname = 'discord'\nwho = '*!*@bridge.invalid'");
    game.relay("<ann> !q stats");
    game.relay("<bob> !q stats");
    has(game.admin("rename ann annie"), "must come back as annie");
    game.relay("<annie> !q stats");
    assert_eq!(game.admin("ban *!*@discord").lines().count(), 1);
    has(game.relay("<bob> !q stats"), "You are banned");
}
