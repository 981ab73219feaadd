//! Getting into channels, and following who is there.

use super::{NOTHING, Rig, nick};
use crate::chat::{Order, Priority, Reply, Target};
use crate::connection::{Flood, Settings};

/// Our JOIN has been confirmed, and WHO is on its way.
fn listing(capabilities: &str) -> Rig {
    let mut rig = Rig::registered(Settings::for_tests(), capabilities);
    assert_eq!(
        rig.hear(":Bot!bot@host JOIN #Quest"),
        ["WHO #Quest", "MODE #Quest"]
    );
    rig
}

fn in_two_channels() -> Rig {
    let channels = vec!["#a".parse().unwrap(), "#b".parse().unwrap()];
    let mut rig = Rig::registered(
        Settings {
            channels,
            ..Settings::for_tests()
        },
        "",
    );
    rig.told(":Bot!b@h JOIN #a\n:Bot!b@h JOIN #b\n315 Bot #a :End\n315 Bot #b :End");
    rig
}

#[test]
fn what_is_said_during_the_listing_follows_it() {
    let mut rig = listing("account-notify");
    assert_eq!(rig.told(":ann!a@h PRIVMSG #quest :hi"), NOTHING);
    let who = "354 Bot 42 #quest a h ann H@ anna\n354 Bot 42 #quest b h bob H 0\n354 Bot 42 #quest b h Bot H 0\n\
        354 Bot 42 #quest c h ChanServ H 0\n315 Bot #quest :End";
    assert_eq!(
        rig.told(who),
        [
            "entered #quest: ann=anna bob=* ChanServ=*(bot)",
            "ann said hi"
        ]
    );
}

#[test]
fn a_who_reply_belongs_to_the_list_that_ends_it_whatever_channel_it_names() {
    let channels = vec!["#a".parse().unwrap(), "#b".parse().unwrap()];
    let mut rig = Rig::registered(
        Settings {
            channels,
            ..Settings::for_tests()
        },
        "",
    );
    let lines = ":Bot!b@h JOIN #a\n:Bot!b@h JOIN #b\n\
        354 Bot 42 * a h ann H anna\n354 Bot 42 #elsewhere b h bob H bobby\n315 Bot #a :End\n\
        352 Bot * c h s cat H :0 C\n315 Bot #b :End";
    assert_eq!(
        rig.told(lines),
        ["entered #b: cat", "entered #a: ann=anna bob=bobby"]
    );
}

#[test]
fn names_stand_in_for_a_who_that_never_comes() {
    let mut rig = listing("");
    rig.hear("353 Bot = #quest :@+ann!a@h bob Bot");
    rig.wait(15);
    assert_eq!(rig.events(), ["entered #quest: ann bob"]);
}

#[test]
fn a_who_that_never_ends_still_tells_of_those_it_reached() {
    let mut rig = listing("");
    rig.hear(
        "353 Bot = #quest :ann bob\n354 Bot 42 #quest a h ann H anna\n354 Bot 42 * c h cat H cathy",
    );
    rig.wait(15);
    assert_eq!(rig.events(), ["entered #quest: ann=anna bob"]);
}

#[test]
fn names_fill_the_gaps_in_a_who_that_is_cut_short() {
    let lines = "353 Bot = #quest :ann bob cat\n:ann!a@h NICK anna\n352 Bot #quest a h s anna H :0 A\n\
        352 Bot #quest b h s bob H :0 B\n416 Bot WHO :Too many\n315 Bot #quest :End";
    assert_eq!(
        listing("").told(lines),
        ["entered #quest: anna bob cat", "ann became anna"]
    );
}

#[test]
fn a_kick_and_a_return_keep_their_order_while_another_channel_is_being_listed() {
    let mut rig = in_two_channels();
    rig.hear(":op!o@h KICK #a Bot");
    rig.wait(2);
    rig.told(":Bot!b@h JOIN #a\n:op!o@h KICK #b Bot");
    rig.wait(2);
    let events = rig.told(":Bot!b@h JOIN #b\n315 Bot #b :End\n315 Bot #a :End");
    assert_eq!(events, ["entered #a: ", "exited #b", "entered #b: "]);
}

#[test]
fn a_refused_join_is_retried_ever_more_slowly_and_at_once_when_the_cause_clears() {
    let mut rig = Rig::registered(Settings::for_tests(), "");
    for delay in [2, 4, 8, 16, 32, 64, 128, 256, 300, 300] {
        rig.hear("474 Bot #quest :Banned");
        assert_eq!(rig.wait(delay - 1), NOTHING);
        assert_eq!(rig.wait(1), ["JOIN #quest"]);
    }
    assert_eq!(
        rig.hear("473 Bot #quest :Invite only\n:op!o@h INVITE Bot #elsewhere"),
        NOTHING
    );
    assert_eq!(rig.hear(":op!o@h INVITE Bot #quest"), ["JOIN #quest"]);
    assert_eq!(
        rig.hear("477 Bot #quest :Log in\n900 Bot Bot!b@h bot :Logged in"),
        ["JOIN #quest"]
    );
}

#[test]
fn colour_is_not_assumed_after_a_kick() {
    let mut rig = Rig::joined("");
    rig.hear("324 Bot #quest +nt");
    assert_eq!(rig.session.outbox.colourful.len(), 1);
    rig.hear(":op!o@h KICK #quest Bot :Out");
    assert_eq!(rig.session.outbox.colourful.len(), 0);
}

#[test]
fn a_netsplit_is_known_by_its_batch_or_by_two_server_names() {
    let mut rig = Rig::joined("batch");
    for (reason, event) in [
        ("hub.test leaf.test", "bob quit (split)"),
        ("*.net *.split", "bob quit (split)"),
        ("Quit: hub.test leaf.test", "bob quit"),
        ("\"hub.test leaf.test\"", "bob quit"),
        ("Bye. Later.", "bob quit"),
    ] {
        assert_eq!(
            rig.told(&format!(":bob!b@h QUIT :{reason}")),
            [event],
            "{reason}"
        );
    }
    assert_eq!(
        rig.told("BATCH +1 netsplit a b\n@batch=1 :bob!b@h QUIT :Gone"),
        ["bob quit (split)"]
    );
    assert_eq!(
        rig.told("BATCH +2 netjoin a b\n@batch=2 :cat!c@h JOIN #quest"),
        ["cat joined #quest (split)"]
    );
}

#[test]
fn a_netjoin_without_a_batch_is_known_by_who_comes_back_within_the_hour() {
    let mut rig = Rig::joined("");
    rig.told(
        ":ann!a@h QUIT :*.net *.split\n:bob!b@h QUIT :*.net *.split\n:cat!c@h QUIT :*.net *.split",
    );
    rig.wait(600);
    let events = rig.told(":ann!a@h JOIN #quest\n:bob!other@h JOIN #quest");
    assert_eq!(events, ["ann joined #quest (split)", "bob joined #quest"]);
    rig.wait(3600);
    assert_eq!(rig.told(":cat!c@h JOIN #quest"), ["cat joined #quest"]);
}

#[test]
fn accounts_come_from_joins_and_notifications() {
    let mut rig = Rig::joined("extended-join account-notify chghost");
    let lines = ":ann!a@h JOIN #quest anna :Ann\n:ann!a@h ACCOUNT *\n:ann!a@h CHGHOST x cloak";
    assert_eq!(
        rig.told(lines),
        [
            "ann=anna joined #quest",
            "ann=* is at a@h",
            "ann is at x@cloak"
        ]
    );
    // Without `account-notify` a later login would go unseen, so the account stays unknown.
    assert_eq!(
        Rig::joined("extended-join").told(":bob!b@h JOIN #quest * :Bob"),
        ["bob joined #quest"]
    );
}

#[test]
fn a_whois_is_sent_once_and_always_comes_to_an_end() {
    let mut rig = Rig::joined("");
    assert_eq!(rig.order(Order::Whois(nick("ann"))), ["WHOIS ann"]);
    assert_eq!(rig.order(Order::Whois(nick("ANN"))), NOTHING);
    assert_eq!(
        rig.told("330 Bot Ann anna :is logged in as\n318 Bot ann :End"),
        ["ann is anna"]
    );
    rig.order(Order::Whois(nick("bob")));
    rig.wait(30);
    assert_eq!(rig.events(), ["bob is *"]);
}

#[test]
fn a_whois_is_still_answered_for_someone_who_left_one_channel_of_two() {
    let mut rig = in_two_channels();
    rig.order(Order::Whois(nick("ann")));
    let events = rig.told(":ann!a@h PART #a\n330 Bot ann anna :is logged in as\n318 Bot ann :End");
    assert_eq!(events, ["ann left #a", "ann is anna"]);
}

#[test]
fn a_whois_is_not_answered_for_a_nick_that_has_changed_hands() {
    let mut rig = Rig::joined("");
    rig.order(Order::Whois(nick("ann")));
    assert_eq!(
        rig.told("330 Bot ann anna :is logged in as\n:ann!a@h QUIT\n318 Bot ann :End"),
        ["ann quit"]
    );
}

#[test]
fn a_quit_that_acts_out_a_change_of_host_is_one_only_if_the_join_follows() {
    for reason in ["Changing host", "Changing hostname", "Registered"] {
        let mut rig = Rig::joined("");
        let quit = format!(":bob!b@h QUIT :{reason}");
        assert_eq!(
            rig.told(&format!("{quit}\n:bob!b@cloak JOIN #quest")),
            ["bob is at b@cloak", "bob joined #quest"]
        );
        rig.hear(&quit);
        rig.wait(2);
        assert_eq!(rig.events(), ["bob quit (split)"]);
    }
}

#[test]
fn outsiders_are_looked_up_when_nothing_else_waits_and_only_so_many() {
    let settings = Settings {
        flood: Flood::default(),
        channels: Vec::new(),
        ..Settings::for_tests()
    };
    let mut rig = Rig::registered(settings, "");
    for number in 0..10 {
        rig.session
            .order(Order::WhoisOutsider(nick(&format!("out{number}"))), rig.now);
    }
    assert_eq!(rig.events(), ["out8 is *", "out9 is *"]);
    assert_eq!(rig.hear(""), ["WHOIS out0"]);
    let answer = Reply::new(
        Target::Nick(nick("ann")),
        "hello there".into(),
        Priority::Answer,
    );
    assert_eq!(rig.order(Order::Say(answer)), ["PRIVMSG ann :hello there"]);
    assert_eq!(rig.wait(6), ["WHOIS out1", "WHOIS out2"]);
}
