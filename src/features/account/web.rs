//! `web`: a link that signs a browser in.

use crate::chat::Shape;
use crate::engine::{Context, Handled};
use crate::settings::WebPlay;
use crate::store::LINK_LASTS;
use crate::text::msg;

pub async fn send_link(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    let own_address = || Some(format!("http://{}", cx.host.vitals.site_address.get()?));
    let site = match cx.settings.web_play {
        WebPlay::On => cx
            .settings
            .public_url
            .clone()
            .or_else(own_address)
            .ok_or(msg!(browser.no_site))?,
        WebPlay::NoSite => return Err(msg!(browser.no_site).into()),
        WebPlay::SwitchedOff => return Err(msg!(browser.switched_off).into()),
        WebPlay::NeedsHttps => return Err(msg!(browser.needs_https).into()),
    };
    let url = site + &cx.store.add_link(hero.id(), cx.now).await?;
    cx.say_privately(msg!(browser.link, url, time = LINK_LASTS))
        .shape = Shape::Aside;
    Ok(())
}
