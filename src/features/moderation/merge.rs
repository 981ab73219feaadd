//! `!admin merge`, for one person's two characters.

use crate::engine::{Context, Handled, audit};
use crate::features::admin::recognise_again;
use crate::game::{Character, Event};
use crate::identity::Lifecycle;
use crate::text::msg;

pub async fn merge(cx: &mut Context<'_>) -> Handled {
    let from = cx.any_character_argument().await?;
    let into = cx.any_character_argument().await?;
    if from.id() == into.id() {
        return Err(msg!(merge.same).into());
    }
    ensure_at_rest(cx, &from)?;
    ensure_at_rest(cx, &into)?;
    let gone = from.person.clone();
    let name = into.person.name.clone();
    if cx.store.is_bridged(&name).await? && !cx.store.is_bridged(&gone.name).await? {
        return Err(msg!(merge.bridged, name).into());
    }
    let away = cx.roster.away_players(&into.person);
    let mut hero = into.absorb(from, &cx.settings.measures);
    cx.confirm(msg!(
        merge.confirm,
        from = &gone.name,
        into = &name,
        level = hero.level,
        amount = hero.juice
    ))?;

    cx.notify(Lifecycle::Deleted(gone.id));
    let handles = cx.registry().unbind_person(gone.id).await?;
    if hero.person.is_protected() {
        cx.registry().unbind_actors(&away).await?;
        cx.store.drop_claim(hero.id()).await?;
        cx.registry().forget_former_players(hero.id()).await?;
    }
    cx.scene().merge_people(gone.id, hero.id()).await?;
    cx.store.save_person(&hero.person).await?;
    cx.scene().recount(&mut hero).await?;
    cx.save(&hero).await?;
    for mut other in cx.store.characters_remembering(gone.id).await? {
        other.follow_merge(gone.id, hero.id());
        cx.save(&other).await?;
    }
    cx.report(Event::GivenLevel {
        hero: hero.id(),
        level: hero.level,
    });
    for handle in &handles {
        // Someone who has only taken the nick does not get the merged character.
        let is_at_home = cx
            .roster
            .get(handle)
            .is_some_and(|member| member.actor.address() == gone.home);
        if gone.is_protected() || is_at_home {
            cx.registry().hand_over(handle, hero.id()).await?;
        }
    }
    recognise_again(cx, &hero.person).await?;
    audit("merge")
        .about(&gone.name)
        .change(&gone.name, &name)
        .log(cx)
        .await?;
    cx.answer(msg!(
        merge.done,
        from = gone.name,
        into = name,
        level = hero.level
    ));
    Ok(())
}

fn ensure_at_rest(cx: &Context<'_>, hero: &Character) -> Handled {
    let name = &hero.person.name;
    if hero.person.is_monster() {
        Err(msg!(merge.monster, name).into())
    } else if cx
        .admin_settings
        .bans
        .iter()
        .any(|ban| ban.people.contains(&hero.id()))
    {
        Err(msg!(merge.banned, name).into())
    } else if hero.engagement.is_some() {
        Err(msg!(merge.busy, name).into())
    } else {
        Ok(())
    }
}
