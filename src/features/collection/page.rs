//! Keepsakes on a player's page.

use async_trait::async_trait;
use maud::{Markup, html};

use super::rules::Rarity;
use crate::game::Character;
use crate::text::{Msg, msg};
use crate::web::{PageRequest, Pages, Shown, Slot, View, layout};
use crate::web::{Part, Player};

pub struct CollectionPages;

#[async_trait]
impl Pages for CollectionPages {
    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::PlayerSide(hero) => keepsakes(hero, request).await,
            Slot::Play(Part::Belongings, player) => wardrobe(player, request).await,
            _ => Ok(Markup::default()),
        }
    }
}

async fn keepsakes(hero: &Character, request: &mut PageRequest) -> Shown {
    let kept = request.store.keepsakes(hero.id()).await?;
    let all = request.settings.keepsakes();
    let equipped = hero.profile.keepsake.as_ref().map(|held| &held.id);
    Ok(html! {
        @if !kept.is_empty() {
            section.card {
                h2 { (request.say(msg!(site.keepsakes))) }
                ul.people {
                    @for kept in &kept {
                        li {
                            (layout::belonging(all.name(&kept.id, &kept.name), kept.copies, equipped == Some(&kept.id), request))
                            @if let Some(known) = all.with_id(&kept.id) { (rarity_badge(known.rarity, request)) }
                        }
                    }
                }
            }
        }
    })
}

pub fn rarity_badge(rarity: Rarity, view: &View) -> Markup {
    html! { span class={ "rarity tier" (rarity as usize) } { (view.say(rarity_name(rarity))) } }
}

pub fn rarity_name(rarity: Rarity) -> Msg {
    match rarity {
        Rarity::Common => msg!(keepsakes.common),
        Rarity::Uncommon => msg!(keepsakes.uncommon),
        Rarity::Rare => msg!(keepsakes.rare),
        Rarity::VeryRare => msg!(keepsakes.very_rare),
    }
}

/// Buttons to show off a title or a keepsake.
async fn wardrobe(player: &Player, request: &mut PageRequest) -> Shown {
    let hero = &player.hero;
    let settings = request.settings.clone();
    let owned = super::equip::keepsakes_and_titles(&mut request.store, hero, &settings).await?;
    let equipped = [hero.title.as_deref(), hero.wielding.as_deref()];
    Ok(html! {
        @if !owned.is_empty() {
            details.card open[player.has_pressed_button] {
                summary { h2 { (request.say(msg!(browser.show_off))) } }
                div.buttons {
                    @for name in owned.iter().map(|thing| thing.name()) {
                        @let note = equipped.contains(&Some(name)).then(|| request.say(msg!(site.equipped)));
                        (player.button(&format!("equip {name}"), name, &note.unwrap_or_default()))
                    }
                    @if equipped != [None, None] { (player.button("equip", &request.say(msg!(browser.put_away)), "")) }
                }
            }
        }
    })
}
