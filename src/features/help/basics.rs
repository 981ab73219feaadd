//! What the guide says of the core rules.

use crate::game::Rules;
use crate::text::{Arg, Msg, msg};

/// The rules that are switched on, with their numbers.
pub fn in_force(game: &Rules) -> Vec<Msg> {
    let rules = vec![
        (
            true,
            msg!(
                rules.start,
                juice = game.starting_juice,
                exponent = Arg::Decimal(
                    game.training_exponent,
                    1 + u8::from((game.training_exponent * 100.0).round() % 10.0 != 0.0)
                )
            ),
        ),
        (
            true,
            msg!(
                rules.health,
                base = game.base_health,
                level = game.health_per_level,
                defense = game.health_per_defense
            ),
        ),
        (
            true,
            msg!(rules.dice, sides = game.die_sides, least = game.min_damage),
        ),
        (game.strike_back, msg!(rules.strike_back)),
        (
            !game.attack_cooldown.is_zero(),
            msg!(rules.cooldown, time = game.attack_cooldown),
        ),
        (
            game.idle_juice_per_hour > 0,
            msg!(rules.idling, amount = game.idle_juice_per_hour),
        ),
        (
            game.regen_percent_per_hour > 0,
            msg!(rules.regeneration, percent = game.regen_percent_per_hour),
        ),
        (
            game.whole_fights,
            msg!(rules.whole_fights, percent = game.withdraw_percent),
        ),
        (game.auto_training, msg!(rules.auto_training)),
        (
            game.newcomer_level > 1,
            msg!(rules.newcomers, level = game.newcomer_level),
        ),
        (
            game.free_rez_purse_percent > 0,
            msg!(
                rules.recovery_share,
                cost = game.heal_cost,
                time = game.free_rez_every,
                percent = game.free_rez_purse_percent
            ),
        ),
        (
            game.free_rez_purse_percent == 0,
            msg!(
                rules.recovery,
                cost = game.heal_cost,
                time = game.free_rez_every
            ),
        ),
        (
            !game.same_victim_every.is_zero(),
            msg!(rules.same_victim, time = game.same_victim_every),
        ),
        (
            game.paid_kills > 0,
            msg!(
                rules.paid_kills,
                count = game.paid_kills,
                time = game.paid_kills_window
            ),
        ),
        (
            !game.shield.is_zero(),
            msg!(rules.shield, time = game.shield),
        ),
    ];
    rules
        .into_iter()
        .filter_map(|(is_on, rule)| is_on.then_some(rule))
        .collect()
}
