//! `whoami`, `optout` and `optin`.

use crate::commands::turn::{Handled, Turn};
use crate::game::Refusal;
use crate::text::msg;

pub async fn whoami(turn: &mut Turn<'_>) -> Handled {
    turn.know_account()?;
    let person = turn.own_character()?.person;
    let name = &person.name;
    turn.answer(match turn.sender.account.name() {
        _ if person.is_monster => msg!(account.is_monster, name),
        Some(account) => msg!(account.by_account, name, account),
        None if person.has_password => msg!(account.by_password, name),
        None => msg!(account.unprotected, name),
    });
    Ok(())
}

pub async fn opt_out(turn: &mut Turn<'_>) -> Handled {
    let mut hero = turn.hero()?;
    hero.ensure_player()?;
    hero.ensure_calm(turn.rules, turn.now)?;
    super::brawl::ensure_free(turn, &hero).await?;
    if turn.settings.cards.enabled && turn.card_channel(hero.id()).await?.is_some() {
        return Err(msg!(cards.leave_first, nick = &hero.person.nick).into());
    }
    if let Some(quest) = &hero.quest {
        return Err(Refusal::Questing(quest.planned_end().since(turn.now)).into());
    }
    hero.person.opted_out = true;
    hero.present_since = None;
    turn.store.save(&hero).await?;
    turn.store.save_person(&hero.person).await?;
    turn.answer(msg!(account.out));
    Ok(())
}

pub async fn opt_in(turn: &mut Turn<'_>) -> Handled {
    let mut hero = turn.own_character()?;
    if !hero.person.opted_out {
        return Err(msg!(account.already_in).into());
    }
    hero.person.opted_out = false;
    hero.present_since = Some(turn.now);
    turn.store.save(&hero).await?;
    turn.store.save_person(&hero.person).await?;
    turn.answer(msg!(account.back_in));
    Ok(())
}
