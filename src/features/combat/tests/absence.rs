//! Being away costs nothing: the dead come back, at the price of the moment when they died.

use crate::transcripts::{Game, has, lacks};

#[test]
fn an_idler_who_is_killed_is_level_with_his_twin_after_sixty_days() {
    let mut game = Game::calm("");
    game.gather(&["idler", "twin", "brute"]);
    game.wait("20d");
    game.set("brute attack 99");
    has(game.say("brute", "!attack idler"), "idler dies");
    lacks(game.wait("11h 59m"), "idler");
    assert!(game.character("idler").is_dead());
    lacks(game.wait("1m"), "idler");
    assert!(!game.character("idler").is_dead());
    game.wait("60d");
    assert_eq!(
        [
            game.character("idler").level.get(),
            game.character("twin").level.get()
        ],
        [37, 37]
    );
}

#[test]
fn a_rez_with_a_price_happens_after_three_days_even_if_the_bot_is_down() {
    let mut game = Game::still("");
    game.say("ann", "!stats");
    game.set("ann level 30, ann juice 200, ann health 0");
    game.wait("71h");
    assert!(game.character("ann").is_dead());
    has(
        game.crash("9d"),
        "-QuestBot to ann- ann rises again. The rez cost 50 juice.",
    );
    assert_eq!(game.crash("9d"), "");
    assert_eq!(game.juice("ann"), 150);
}

#[test]
fn what_is_earned_after_death_does_not_raise_the_price() {
    let mut game = Game::calm("game.auto_training = false");
    game.say("ann", "!stats");
    game.set("ann level 30, ann juice 0, ann health 0");
    game.wait("11h");
    has(game.say("ann", "!rez"), "This rez was free");
    assert_eq!(game.juice("ann"), 33);
}

#[test]
fn paying_for_a_training_first_does_not_lower_the_price_and_the_rest_is_owed() {
    let mut game = Game::calm("");
    game.say("ann", "!stats");
    game.set("ann level 88, ann attack 30, ann defense 30, ann crit 30, ann juice 2700");
    game.say("ann", "!train crit");
    game.set("ann health 0");
    has(
        game.say("ann", "!q"),
        "!q rez costs 675 juice: your 60 now, and the rest as you earn it",
    );
    has(
        game.say("ann", "!rez"),
        "The rez cost 675 juice. The next 615 juice earned will go to pay it off.",
    );
    game.crash("1s");
    game.wait("200h");
    has(game.say("ann", "!stats"), "juice:0 | owes 15 juice");
    game.wait("6h");
    assert_eq!(game.character("ann").balance(), 3);
}

#[test]
fn a_quest_that_would_most_likely_kill_must_be_asked_for_twice_within_a_minute() {
    let mut game = Game::calm("");
    game.gather(&["ann"]);
    let warning = "% chance of death. Fewer hours or an easier place is safer";
    game.set("ann level 40, ann attack 30, ann defense 5, ann health 1");
    has(game.say("ann", "!q quest 8 carnival"), warning);
    game.wait("61s");
    has(game.say("ann", "!q quest 8 carnival"), warning);
    has(game.say("ann", "!q quest 7 carnival"), warning);
    let hero = game.character("ann");
    assert_eq!((hero.engagement, hero.quests_taken), (None, 0));
    game.say("ann", "!q quest 7 carnival");
    assert!(game.quest("ann").unwrap().own.risk > 50);
}

#[test]
fn a_place_is_called_picked_clean_only_when_it_is() {
    let mut game = Game::still("");
    game.say("ann", "!q quest 1");
    game.wait("1h");
    game.say("ann", "!q places");
    game.sql("DELETE FROM keepsakes");
    game.wait("13d");
    let advice = |game: &mut Game| game.msg("ann", "!q");
    game.set("ann juice 0");
    lacks(advice(&mut game), "picked this one clean");
    let id = game.character("ann").id();
    game.act(async |stage| {
        let engine = &mut stage.bot.engine;
        for keepsake in &engine.settings.atlas().all()[0].keepsakes {
            engine
                .store
                .add_keepsake(id, keepsake, stage.now)
                .await
                .unwrap();
        }
        engine.store.keep_step();
        engine.store.commit().await.unwrap();
    });
    has(advice(&mut game), "picked this one clean");
}
