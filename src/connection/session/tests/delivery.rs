//! Lines that the server refuses or drops.

use std::time::Duration;

use super::{NOTHING, Rig, nick};
use crate::chat::{Casemapping, Channel, Fallback, Order, Priority, Reply, Shape, Target};
use crate::connection::Flood;
use crate::connection::outbox::Outbox;

fn quest() -> Channel {
    Casemapping::Rfc1459.channel("#quest")
}

fn aside(to: &str) -> Reply {
    Reply {
        shape: Shape::Aside,
        fallback: Some(Fallback::Channel(quest(), format!("{to}: relics"))),
        ..Reply::new(Target::Nick(nick(to)), "relics".into(), Priority::Answer)
    }
}

fn secret(to: &str) -> Reply {
    Reply {
        fallback: Some(Fallback::Apology(quest(), format!("{to}: sorry"))),
        ..Reply::new(Target::Nick(nick(to)), "aces".into(), Priority::Answer)
    }
}

fn answer(to: &str) -> Reply {
    Reply {
        fallback: Some(Fallback::Notice(nick(to))),
        ..Reply::new(Target::Channel(quest()), "stats".into(), Priority::Answer)
    }
}

impl Rig {
    fn say(&mut self, reply: Reply) -> Vec<String> {
        self.order(Order::Say(reply))
    }

    /// Lets the time for echoes pass, answers the PING that follows, and gives what we send then.
    fn miss_echoes(&mut self) -> Vec<String> {
        self.now += Duration::from_secs(5);
        assert_eq!(self.sent(), ["PING echoes"]);
        self.hear("PONG irc.test echoes")
    }

    fn is_muted(&self) -> bool {
        self.session.outbox.reach.is_muted(self.now)
    }
}

#[test]
fn whatever_error_refuses_a_notice_the_answer_goes_to_the_channel() {
    for code in [404, 439, 477, 486, 494, 531, 599, 707, 716] {
        let mut rig = Rig::joined("");
        assert_eq!(rig.say(aside("bob")), ["NOTICE bob :relics"]);
        assert_eq!(
            rig.hear(&format!("{code} Bot bob :No")),
            ["PRIVMSG #quest :bob: relics"]
        );
        assert_eq!(rig.say(aside("bob")), ["PRIVMSG #quest :bob: relics"]);
        assert_eq!(rig.wait(60), NOTHING);
    }
}

#[test]
fn a_notice_with_no_echo_goes_to_the_channel_and_one_with_an_echo_does_not() {
    let mut rig = Rig::joined("echo-message");
    rig.say(aside("ann"));
    rig.say(aside("bob"));
    rig.hear(":Bot!bot@host NOTICE ann :relics");
    assert_eq!(rig.miss_echoes(), ["PRIVMSG #quest :bob: relics"]);
    assert_eq!(rig.events(), NOTHING);
}

#[test]
fn a_secret_never_goes_to_the_channel_and_its_reader_is_told_once() {
    let mut rig = Rig::joined("");
    for told in [vec!["PRIVMSG #quest :bob: sorry"], vec![]] {
        assert_eq!(rig.say(secret("bob")), ["PRIVMSG bob :aces"]);
        assert_eq!(
            rig.hear("716 Bot bob :is in +g mode\n717 Bot bob :has been told"),
            told
        );
    }
    assert_eq!(rig.wait(60), NOTHING);
}

#[test]
fn a_secret_with_no_target_left_is_tried_as_a_notice_and_again_when_its_reader_writes() {
    let mut rig = Rig::joined("");
    rig.say(secret("bob"));
    assert_eq!(rig.hear("707 Bot bob :Too fast"), ["NOTICE bob :aces"]);
    assert_eq!(
        rig.hear("707 Bot bob :Too fast"),
        ["PRIVMSG #quest :bob: sorry"]
    );
    assert_eq!(rig.hear(":bob!b@h PRIVMSG Bot :hi"), ["NOTICE bob :aces"]);
}

#[test]
fn caller_id_in_a_whois_refuses_nothing() {
    let mut rig = Rig::joined("");
    rig.say(aside("bob"));
    assert_eq!(
        rig.hear("311 Bot bob b h * :Bob\n716 Bot bob :is in +g mode\n318 Bot bob :End"),
        NOTHING
    );
}

#[test]
fn a_channel_line_with_no_target_left_is_sent_again() {
    let mut rig = Rig::joined("");
    rig.say(answer("bob"));
    assert_eq!(rig.hear("707 Bot #quest :Too fast"), NOTHING);
    assert_eq!(rig.wait(15), ["PRIVMSG #quest :stats"]);
}

#[test]
fn a_long_answer_goes_to_the_channel_once_and_shortened() {
    let mut rig = Rig::joined("");
    let text = "spoon ".repeat(500);
    let long = Reply {
        fallback: Some(Fallback::Channel(quest(), text.clone())),
        text,
        ..aside("bob")
    };
    let sent = rig.say(long);
    let told = rig.hear(&vec!["716 Bot bob :No"; sent.len()].join("\n"));
    assert!(told.len() < sent.len() && told.len() <= 3, "{told:?}");
    assert!(
        told.iter().all(|line| line.starts_with("PRIVMSG #quest")) && told.concat().ends_with('…')
    );
}

#[test]
fn without_voice_solanums_targets_go_to_answers_before_greetings() {
    let private_lines = |rig: &mut Rig, name: &str, priority| {
        let sent = (0..20).flat_map(|number| {
            rig.say(Reply {
                priority,
                ..aside(&format!("{name}{number}"))
            })
        });
        sent.filter(|line| line.starts_with("NOTICE")).count()
    };
    let mut rig = Rig::joined("");
    rig.hear("004 Bot irc.test solanum-1.0-dev o o");
    assert_eq!(private_lines(&mut rig, "joiner", Priority::Greeting), 4);
    assert_eq!(private_lines(&mut rig, "asker", Priority::Answer), 3);
    assert_eq!(rig.say(secret("bob")), ["PRIVMSG bob :aces"]);
    rig.hear(":op!o@h MODE #quest +v Bot");
    assert_eq!(private_lines(&mut rig, "later", Priority::Answer), 20);
}

#[test]
fn in_a_moderated_channel_answers_go_by_notice_until_we_have_voice() {
    let mut rig = Rig::joined("");
    rig.hear(":op!o@h MODE #quest +mz");
    assert!(rig.is_muted());
    assert_eq!(rig.say(answer("bob")), ["NOTICE bob :stats"]);
    rig.hear("353 Bot = #quest :@op +Bot\n366 Bot #quest :End");
    assert!(!rig.is_muted());
    assert_eq!(rig.say(answer("bob")), ["PRIVMSG #quest :stats"]);
}

#[test]
fn an_answer_that_a_quiet_stops_or_that_only_operators_hear_goes_by_notice() {
    let mut rig = Rig::joined("echo-message");
    rig.say(answer("bob"));
    rig.hear(":bob!b@h NICK rob");
    assert_eq!(
        rig.hear("404 Bot #quest :Cannot send"),
        ["NOTICE rob :stats"]
    );
    assert!(rig.is_muted());
    rig.hear(":Bot!bot@host NOTICE rob :stats\n:op!o@h MODE #quest +z");

    rig.say(answer("ann"));
    rig.hear(":Bot!bot@host PRIVMSG @#quest :stats");
    assert_eq!(rig.miss_echoes(), ["NOTICE ann :stats"]);
    assert!(rig.is_muted());
    rig.say(answer("ann"));
    rig.hear(":Bot!bot@host PRIVMSG #quest :stats");
    assert!(!rig.is_muted());
}

#[test]
fn one_refused_line_counts_as_a_mute_only_for_a_while_and_only_in_our_channels() {
    let mut rig = Rig::joined("");
    rig.say(answer("bob"));
    rig.hear("404 Bot #quest :A filtered word");
    assert!(rig.is_muted());
    rig.wait(300);
    assert!(!rig.is_muted());
    rig.say(answer("bob"));
    assert!(
        rig.hear(":op!o@h KICK #quest Bot\n404 Bot #quest :No outsiders")
            .contains(&"NOTICE bob :stats".into())
    );
    assert!(!rig.is_muted());
}

#[test]
fn a_private_notice_stays_private_when_it_shares_a_refused_line_with_news() {
    let flood = Flood {
        burst: 1,
        interval: Duration::from_secs(1),
    };
    let mut rig = Rig::joined("");
    rig.session.outbox = Outbox::new(flood, false, rig.now);
    rig.session.outbox.is_open = true;
    for (text, fallback) in [
        ("news", Some(Fallback::Overflow(quest()))),
        ("private", None),
    ] {
        let reply = Reply {
            text: text.into(),
            priority: Priority::Announcement,
            fallback,
            ..aside("bob")
        };
        rig.session.order(Order::Say(reply), rig.now);
    }
    assert_eq!(rig.sent(), ["NOTICE bob :news ◆ private"]);
    rig.hear("707 Bot bob :Too fast");
    assert_eq!(
        [rig.wait(5), rig.wait(15)],
        [["PRIVMSG #quest :news"], ["NOTICE bob :private"]]
    );
}
