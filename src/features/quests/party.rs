//! `quest with NICK`: joining another player's quest.

use super::departure::{first_sight, report_departure, roll_find, warn_if_deadly};
use super::rules::Quest;
use super::text;
use crate::engine::{Context, Handled, ReadContext, Stop, Tip};
use crate::game::{Character, Level, Refusal};
use crate::store::{Reads, skip_damaged};
use crate::text::{Arg, msg};

pub async fn join(cx: &mut Context<'_>, mut hero: Character) -> Handled {
    if cx.rules.party_size <= 1 {
        return Err(msg!(party.off).into());
    }
    if cx.args().0.split(' ').count() != 2 || !cx.args().word()?.eq_ignore_ascii_case("with") {
        return Err(msg!(party.usage).into());
    }
    let leader = cx.character_argument().await?;
    if leader.id() == hero.id() {
        return Err(Refusal::OwnSelf.into());
    }
    let nick = &leader.person.nick;
    let Some((id, quest)) = cx
        .store
        .quest_of(leader.id())
        .await?
        .zip(cx.store.quest(leader.id()).await?)
    else {
        return Err(Stop::Ruled(msg!(party.none, nick)));
    };
    if quest.open_for(cx.rules, cx.now).is_none() {
        return Err(Stop::Ruled(msg!(party.gone, nick)));
    }
    let members = cx.store.quest_members(id).await?;
    if members.len() as i64 >= cx.rules.party_size {
        return Err(Stop::Ruled(msg!(party.full, nick)));
    }
    if let Some(level) = level_needed(cx, &hero, &quest) {
        return Err(Stop::Ruled(
            msg!(party.too_far, nick, level).with_own_words(&hero),
        ));
    }

    let mut friends = cx.store.characters(members).await?;
    friends.retain(|member| !cx.share_an_address(&hero, member));
    let friends: Vec<_> = friends.iter().map(Character::id).collect();
    let is_with_kin = !friends.contains(&leader.id());
    let own_part = Quest {
        venue: cx.venue(),
        ..quest
    };
    let mut quest = own_part.embark(&mut hero, friends.clone(), cx.rules, cx.now, cx.dice)?;
    if warn_if_deadly(cx, &quest).await? {
        return Ok(());
    }
    let place = cx.settings.atlas().with_id(&quest.place.id);
    roll_find(cx, &hero, place, &mut quest).await?;
    cx.save(&hero).await?;
    cx.store.save_member(id, hero.id(), &quest).await?;
    for friend in friends {
        if let Some(mut part) = skip_damaged(cx.store.quest(friend).await)?.flatten() {
            part.welcome(hero.id(), cx.rules);
            cx.store.save_member(id, friend, &part).await?;
        }
    }
    cx.store.time_quest(id).await?;

    let mut told: Vec<Arg> = vec![text::joining(&hero, &leader, &quest).into()];
    told.extend(first_sight(&hero, place).filter(|_| first_sight(&leader, place).is_none()));
    told.extend(is_with_kin.then(|| msg!(party.kin).into()));
    cx.say(Arg::sentences(told));
    report_departure(cx, hero.id());
    Ok(())
}

fn level_needed(cx: &Context<'_, impl Reads>, hero: &Character, quest: &Quest) -> Option<Level> {
    let atlas = cx.settings.atlas();
    atlas.level_needed(hero.level, quest.place.level, cx.rules)
}

/// Someone whose party the hero could join for another minute or more, and their quest.
pub async fn open_party(
    cx: &mut ReadContext<'_>,
    hero: &Character,
) -> Handled<Option<(Character, Quest)>> {
    if cx.rules.party_size <= 1 {
        return Ok(None);
    }
    let soon = cx.now + Tip::READING_TIME;
    let leaders = cx
        .store
        .party_leaders(soon - cx.rules.party_join_time, cx.rules.party_size)
        .await?;
    for leader in cx.store.characters(leaders).await? {
        if let Some(quest) = skip_damaged(cx.store.quest(leader.id()).await)?.flatten()
            && quest.open_for(cx.rules, soon).is_some()
            && level_needed(cx, hero, &quest).is_none()
            && !cx.share_an_address(hero, &leader)
        {
            return Ok(Some((cx.fill_in(leader), quest)));
        }
    }
    Ok(None)
}
