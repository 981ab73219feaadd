//! Which messages are live and ours to act on.

use super::{NOTHING, Rig};
use crate::chat::{Casemapping, Order, Priority, Reply, Shape, Target, Tone};
use crate::connection::Settings;

#[test]
fn any_number_of_spaces_may_part_a_message() {
    let told =
        Rig::joined("account-tag").told("@account=ann   :bob!b@h  PRIVMSG   #quest  :a  b\r");
    assert_eq!(told, ["bob=ann said a  b"]);
}

#[test]
fn nothing_in_a_history_batch_counts_however_deeply_it_is_nested() {
    let lines = "BATCH +h chathistory #quest\n@batch=h :bob!b@h PRIVMSG #quest :old\n@batch=h :bob!b@h QUIT\n\
        @batch=h BATCH +m draft/multiline #quest\n@batch=m :bob!b@h PRIVMSG #quest :older\n\
        :bob!b@h PRIVMSG #quest :live\n@batch=h BATCH -m\nBATCH -h\n\
        BATCH +h example.org/other\n@batch=h :bob!b@h PRIVMSG Bot :also live";
    assert_eq!(
        Rig::joined("batch").told(lines),
        ["bob said live", "bob whispered also live"]
    );
}

#[test]
fn what_was_said_before_we_came_is_judged_by_the_servers_clock() {
    let mut rig = Rig::registered(Settings::for_tests(), "server-time");
    let said = |time| format!("@time=2020-01-01T{time}Z :bob!b@h PRIVMSG #quest :{time}");
    rig.told("@time=2020-01-01T12:00:00Z :Bot!b@h JOIN #quest\n315 Bot #quest :End");
    assert_eq!(rig.told(&said("11:59:59.999")), NOTHING);
    assert_eq!(rig.told(&said("12:00:00")), ["bob said 12:00:00"]);
    rig.told("@time=2020-01-01T09:00:00Z PONG irc.test idlequest");
    assert_eq!(
        rig.told(&said("09:00:01")),
        ["bob said 09:00:01"],
        "the server's clock has stepped back"
    );
}

#[test]
fn history_without_tags_is_known_by_the_servers_notice() {
    let lines = ":Bot!b@h JOIN #quest\n:irc.test NOTICE #quest :Replaying up to 20 lines of pre-join history\n\
        :bob!b@h PRIVMSG #quest :old\n315 Bot #quest :End\n:bob!b@h PRIVMSG #quest :live";
    assert_eq!(
        Rig::registered(Settings::for_tests(), "").told(lines),
        ["entered #quest: ", "bob said live"]
    );
}

#[test]
fn echoes_actions_and_messages_to_other_audiences_are_not_heard() {
    let lines = ":Bot!b@h PRIVMSG #quest :echo\n:bob!b@h PRIVMSG @#quest :ops\n:bob!b@h PRIVMSG #other :hi\n\
        :bob!b@h PRIVMSG $* :all\n:bob!b@h NOTICE #quest :hi\n:bob!b@h PRIVMSG #quest :\x01ACTION waves\x01\n\
        :irc.test PRIVMSG Bot :hi";
    assert_eq!(Rig::joined("echo-message").told(lines), NOTHING);
}

#[test]
fn ctcp_is_answered_three_times_and_then_once_in_ten_seconds() {
    let mut rig = Rig::joined("");
    let ping = ":bob!b@h PRIVMSG #quest :\x01PING 1 2\x01\n";
    assert!(
        rig.hear(":bob!b@h PRIVMSG Bot :\x01VERSION")[0]
            .starts_with("NOTICE bob :\x01VERSION idlequest ")
    );
    assert_eq!(
        rig.hear(":bob!b@h PRIVMSG Bot :\x01TIME\x01\n:bob!b@h NOTICE Bot :\x01PING 1\x01"),
        NOTHING
    );
    assert_eq!(
        rig.hear(&ping.repeat(9)),
        ["NOTICE bob :\x01PING 1 2\x01"; 2]
    );
    rig.wait(10);
    assert_eq!(rig.hear(&ping.repeat(9)).len(), 1);
}

#[test]
fn a_reaction_counts_only_on_a_labelled_line() {
    let mut rig = Rig::joined("message-tags echo-message");
    let channel = Target::Channel(Casemapping::Rfc1459.channel("#quest"));
    let roll = Reply {
        shape: Shape::Labelled(7),
        ..Reply::new(channel, "a relic".into(), Priority::Answer)
    };
    let sent = rig.order(Order::Say(roll)).concat();
    rig.hear(&format!(
        "@msgid=fake :bob!b@h {sent}\n@msgid=roll :Bot!b@h {sent}"
    ));
    rig.events();
    for (tags, command, events) in [
        (
            "+draft/reply=roll;+draft/react=👍",
            "TAGMSG #quest",
            &["bob reacted to 7"][..],
        ),
        (
            "+reply=roll;+draft/react=:)",
            "PRIVMSG #quest ::)",
            &["bob reacted to 7"],
        ),
        (
            "+draft/reply=roll",
            "PRIVMSG #quest :nice",
            &["bob said nice"],
        ),
        ("+draft/reply=roll;+draft/unreact=👍", "TAGMSG #quest", &[]),
        ("+draft/reply=fake;+draft/react=👍", "TAGMSG #quest", &[]),
        ("+draft/reply=roll;+draft/react=👍", "TAGMSG Bot", &[]),
    ] {
        assert_eq!(
            rig.told(&format!("@{tags} :bob!b@h {command}")),
            events,
            "{tags} {command}"
        );
    }
}

#[test]
fn a_labelled_line_is_known_by_an_echo_that_has_lost_its_colour() {
    let mut rig = Rig::registered(
        Settings {
            colour: true,
            ..Settings::for_tests()
        },
        "message-tags echo-message",
    );
    rig.told(":Bot!b@h JOIN #quest\n315 Bot #quest :End\n324 Bot #quest +S");
    let roll = Reply::new(
        Target::Channel(Casemapping::Rfc1459.channel("#quest")),
        "a relic".into(),
        Priority::Answer,
    );
    let sent = rig
        .order(Order::Say(Reply {
            shape: Shape::Labelled(7),
            tone: Tone::Good,
            ..roll
        }))
        .concat();
    assert!(sent.contains('\x03'), "{sent:?}");
    let lines = "@msgid=roll :Bot!b@h PRIVMSG #quest :a relic\n@+draft/reply=roll;+draft/react=x :bob!b@h TAGMSG #quest";
    assert_eq!(rig.told(lines), ["bob reacted to 7"]);
}
