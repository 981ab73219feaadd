//! `!admin ban`, `unban` and `bans`.

use super::banned::{MOST_TOLD, describe, reason, sentence, term};
use crate::chat::{Account, Mask, Name, Origin, Sender};
use crate::engine::{Context, Handled, Page, ReadContext, Scene, audit};
use crate::features::admin::save_admin_settings;
use crate::files::duration;
use crate::game::{ClaimState, GameBan, Person, PersonId, Reach, Status, Time, fit, lift};
use crate::identity::{Handle, Lifecycle, Roster};
use crate::store::{ERASED, KnownPlayer, skip_damaged};
use crate::text::{Arg, msg, quoted};

const MOST_BANS: usize = 500;
/// A mask that matches more characters than this is refused as a likely mistake.
const MOST_HIDDEN: usize = 100;
const REASON_LENGTH: i64 = 120;
const ROWS: usize = 5;

pub async fn ban(cx: &mut Context<'_>) -> Handled {
    let (mut ban, spared) = target_argument(cx).await?;
    let terms = cx.args().0.trim();
    ban.until = end_argument(cx)?;
    ban.reason = cx.args().rest().into();
    fit(&ban.reason, REASON_LENGTH)?;

    let present = cx.roster.handles(|member| {
        let plays = cx.roster.plays(&member.actor.handle());
        let is_reached =
            member.actor.is_within(&ban.reach) || plays.is_some_and(|id| ban.people.contains(&id));
        is_reached && !member.actor.is_beyond_bans(cx.settings) && !member.actor.sender.is_bot
    });
    for handle in &present {
        ban.people.extend(owned_by(cx, handle).await?);
    }
    ban.people.sort();
    ban.people.dedup();
    if ban.people.len() > MOST_HIDDEN {
        return Err(msg!(ban.too_wide, who = &ban.who).into());
    }
    for id in ban.people.clone() {
        hide(cx, id).await?;
    }
    // Bridged players can be told only in the channel, a line each.
    // If there are several, each is told at their next command.
    let told = present
        .iter()
        .filter(|handle| present.len() == 1 || !handle.nick.is_bridged());
    for handle in told.take(MOST_TOLD) {
        ban.told
            .extend(cx.roster.get(handle).map(|member| member.actor.subject()));
        cx.say_to(handle, sentence(&ban, cx.now));
    }

    // The new ban replaces any earlier ban of the same name.
    let mut admin_settings = cx.admin_settings.clone();
    let (earlier, others): (Vec<_>, _) = admin_settings
        .bans
        .into_iter()
        .partition(|other| is_called(other, &ban.who, &cx.actor().origin, cx.roster));
    admin_settings.bans = others;
    earlier
        .into_iter()
        .for_each(|earlier| ban.take_over(earlier));
    if admin_settings.bans.len() >= MOST_BANS {
        return Err(msg!(ban.full, most = MOST_BANS).into());
    }
    let term = term(&ban, cx.now);
    let logged = cx.theme().say(Arg::joined(
        [term.clone()].into_iter().chain(reason(&ban)),
        ". ",
    ));
    audit("ban").about(&ban.who).detail(&logged).log(cx).await?;
    cx.answer(match spared {
        Some(name) => {
            let arguments = format!("{} {terms}", name.in_full());
            msg!(ban.away, arguments = arguments.trim_end(), name, term)
        }
        None => msg!(ban.done, who = &ban.who, term, count = ban.people.len()),
    });
    drop_claims_of(cx, &ban).await?;
    admin_settings.bans.push(ban);
    save_admin_settings(&mut cx.scene(), admin_settings).await
}

/// The character that a member plays, if they own it and are not just using its nick.
async fn owned_by(cx: &mut Context<'_>, handle: &Handle) -> Handled<Option<PersonId>> {
    let Some(id) = cx.roster.plays(handle) else {
        return Ok(None);
    };
    let person = cx.store.person(id).await?;
    let owner = cx
        .roster
        .get(handle)
        .filter(|member| member.actor.owns(&person));
    Ok(owner.map(|_| id))
}

async fn drop_claims_of(cx: &mut Context<'_>, ban: &GameBan) -> Handled {
    for (id, _) in cx.store.claimed_homes().await? {
        if let ClaimState::Waiting(claim) = cx.store.claim_on(id).await?
            && cx.roster.claimant(&claim).is_within(&ban.reach)
        {
            cx.store.drop_claim(id).await?;
        }
    }
    Ok(())
}

/// A permanent ban on the character or the mask that the next argument names. If the character was last played away
/// from its home, only that user is banned, and the spared character's name is returned too.
async fn target_argument(cx: &mut Context<'_>) -> Handled<(GameBan, Option<Name>)> {
    let mut ahead = *cx.args();
    let text = ahead.name()?;
    let handle = cx.roster.handle(&cx.actor().origin, text);
    let is_mask = text.contains(['*', '!', ':', '@']) && cx.find(&handle).await?.is_none();
    let bystander = cx
        .roster
        .get(&handle)
        .filter(|_| cx.roster.plays(&handle).is_none());
    let bystander = bystander.map(|member| member.actor.clone());
    let ban = |who: String, reach: Reach, people: Vec<PersonId>| GameBan {
        who,
        reach,
        people,
        until: None,
        reason: String::new(),
        told: Vec::new(),
    };
    if let Some(actor) = bystander {
        *cx.args() = ahead;
        if actor.is_beyond_bans(cx.settings) {
            return Err(msg!(ban.beyond, name = actor.nick()).into());
        }
        let reach = Reach::Subjects(vec![actor.subject()]);
        return Ok((ban(actor.nick().to_string(), reach, Vec::new()), None));
    }
    if is_mask {
        *cx.args() = ahead;
        let mask: Mask = text
            .parse()
            .map_err(|_| msg!(admin.bad_mask, text = quoted(text)))?;
        let who = mask.to_string();
        if !who.contains(char::is_alphanumeric) {
            return Err(msg!(ban.too_wide, who).into());
        }
        let people = matched(cx, mask.clone()).await?;
        return Ok((ban(who, Reach::Mask(handle.origin, mask), people), None));
    }
    let id = cx.person_argument().await?;
    let person = cx.store.person(id).await?;
    if person.is_monster() || is_admins(cx, id) {
        return Err(msg!(ban.beyond, name = person.name).into());
    }
    let mut away = cx.roster.away_players(&person);
    if away.is_empty() {
        away.extend(cx.roster.away_typists(&person).next().cloned());
    }
    let mut subjects: Vec<_> = away
        .iter()
        .flat_map(|actor| [actor.subject(), actor.address().to_string()])
        .collect();
    subjects.dedup();
    if away.is_empty() || text.contains('@') {
        subjects.extend(subjects_of(cx, &person));
        return Ok((
            ban(person.name.to_string(), Reach::Subjects(subjects), vec![id]),
            None,
        ));
    }
    Ok((
        ban(
            person.name.to_string(),
            Reach::Subjects(subjects),
            Vec::new(),
        ),
        Some(person.name),
    ))
}

fn is_admins(cx: &Context<'_>, id: PersonId) -> bool {
    cx.roster
        .members_playing(id)
        .any(|member| member.actor.is_admin(cx.settings))
}

/// A person's accounts and addresses.
pub fn subjects_of(cx: &Context<'_>, person: &Person) -> Vec<String> {
    let accounts = person
        .accounts()
        .map(|(origin, account)| origin.qualify(&format!("account:{account}")));
    accounts.chain(cx.roster.addresses_of(person)).collect()
}

/// The players on the admin's network who would match a mask if they connected from home under their own name.
async fn matched(cx: &mut Context<'_>, mask: Mask) -> Handled<Vec<PersonId>> {
    let origin = cx.actor().origin.clone();
    let network = cx.network().clone();
    let casemapping = cx.roster.casemapping(&origin);
    let found = cx.read_in_background(async move |reader| {
        let register = reader.known_players(&origin).await?;
        let matches = |player: &&KnownPlayer| {
            let is_from_here = *player.home.origin() == origin;
            let account = player.account.as_deref().map(|name| casemapping.nick(name));
            let name = if *player.name.origin() == origin {
                player.name.nick()
            } else {
                &player.name
            };
            let sender = Sender {
                nick: casemapping.nick(name),
                address: if is_from_here {
                    player.home.local().into()
                } else {
                    String::new()
                },
                account: account.map_or(Account::LoggedOut, Account::Named),
                is_bot: false,
            };
            let is_admin = network.admins.iter().any(|admin| admin.matches(&sender));
            (is_from_here || mask.is_account()) && mask.matches(&sender) && !is_admin
        };
        Ok(register
            .iter()
            .filter(matches)
            .map(|player| player.id)
            .collect())
    });
    let mut people: Vec<_> = found.await?;
    people.retain(|&id| !is_admins(cx, id));
    Ok(people)
}

/// The end of the ban, if a duration is given.
/// A word that starts with a digit must be one, so that a typo does not make the ban permanent.
fn end_argument(cx: &mut Context<'_>) -> Handled<Option<Time>> {
    if !cx
        .args()
        .0
        .starts_with(|first: char| first.is_ascii_digit())
    {
        return Ok(None);
    }
    let text = cx.args().word()?;
    let time = duration::parse(text).filter(|time| !time.is_zero());
    Ok(Some(
        cx.now + time.ok_or_else(|| msg!(general.bad_duration, text = quoted(text)))?,
    ))
}

async fn hide(cx: &mut Context<'_>, id: PersonId) -> Handled {
    let mut person = cx.store.person(id).await?;
    cx.store.sign_out_everywhere(id).await?;
    if person.is_out() || person.is_monster() {
        return Ok(());
    }
    if let Some(mut hero) = skip_damaged(cx.character(id).await)?.flatten() {
        hero.idling.stop(cx.now);
        cx.save(&hero).await?;
    }
    person.status = Status::Banned;
    cx.store.save_person(&person).await?;
    cx.notify(Lifecycle::Banned(id));
    Ok(())
}

/// Whether a ban has this name. A mask on another network does not count.
fn is_called(ban: &GameBan, who: &str, origin: &Origin, roster: &Roster) -> bool {
    let is_elsewhere = matches!(&ban.reach, Reach::Mask(own, _) if own != origin);
    !is_elsewhere && roster.handle(origin, &ban.who).nick.is(who)
}

pub async fn unban(cx: &mut Context<'_>) -> Handled {
    let handle = cx.handle_argument()?;
    let text = handle.nick.as_str();
    let mask = text.parse::<Mask>().map(String::from).unwrap_or_default();
    let id = cx.find(&handle).await?;
    let bans = &cx.admin_settings.bans;
    let named = bans.iter().find(|ban| {
        [text, &mask]
            .iter()
            .any(|who| is_called(ban, who, &handle.origin, cx.roster))
    });
    let own = |ban: &&GameBan| {
        matches!(ban.reach, Reach::Subjects(_)) && id.is_some_and(|id| ban.people.contains(&id))
    };
    let from_elsewhere = |ban: &&GameBan| {
        let name = Name::parse(&ban.who);
        id.is_none()
            && cx
                .roster
                .casemapping(name.origin())
                .nick(name.nick())
                .is(text)
    };
    let ban = named
        .or(bans.iter().find(own))
        .or(bans.iter().find(from_elsewhere))
        .ok_or_else(|| msg!(ban.not_banned, who = quoted(text)))?;
    end(&mut cx.scene(), |other| other == ban).await?;
    // The ban of an erased person is named by their account or address, which must be neither kept nor shown.
    let is_of_erased = ban.is_named_by_subject();
    let logged = if is_of_erased { ERASED } else { &ban.who };
    audit("unban").about(logged).log(cx).await?;
    let who = if is_of_erased || ban.who.contains('@') {
        text
    } else {
        &ban.who
    };
    cx.answer(msg!(ban.lifted, who));
    Ok(())
}

pub async fn lift_ended(scene: &mut Scene<'_>) -> Handled {
    let now = scene.now;
    end(scene, |ban| ban.until.is_some_and(|end| end <= now)).await
}

/// Lifts the bans that are over. The roll call that follows a change of bans restarts idle income.
async fn end(scene: &mut Scene<'_>, is_over: impl Fn(&GameBan) -> bool) -> Handled {
    let mut admin_settings = scene.admin_settings.clone();
    for id in lift(&mut admin_settings.bans, is_over) {
        let mut person = scene.store.person(id).await?;
        if person.status == Status::Banned {
            person.status = Status::Playing;
            scene.store.save_person(&person).await?;
        }
    }
    save_admin_settings(scene, admin_settings).await
}

/// Lists the bans in private, since masks show people's addresses.
pub async fn list(cx: &mut ReadContext<'_>) -> Handled {
    let bans: Vec<_> = cx.admin_settings.bans.iter().rev().collect();
    if bans.is_empty() {
        return Err(msg!(ban.none).into());
    }
    let page = Page::of(cx.args().next(), bans.len(), ROWS)?;
    let rows = page
        .take(&bans)
        .map(|ban| describe(ban, cx.settings, cx.now));
    let rows: Vec<_> = rows.chain(page.note().map(Arg::from)).collect();
    cx.say_privately(Arg::fields(rows));
    Ok(())
}
