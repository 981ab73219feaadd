//! `!admin whois`, which is answered in private.

use super::banned::describe;
use super::bans::subjects_of;
use super::text::located;
use crate::engine::{Context, Handled, audit};
use crate::game::{ClaimState, GameBan, Person, PersonId, Reach};
use crate::store::skip_damaged;
use crate::text::{Arg, msg};

const NEIGHBOURS_SHOWN: i64 = 10;
const LOGINS_SHOWN: usize = 3;

pub async fn whois(cx: &mut Context<'_>) -> Handled {
    let id = cx.person_argument().await?;
    let person = cx.store.person(id).await?;
    let name = &person.name;
    let mut fields: Vec<Arg> = vec![match skip_damaged(cx.character(id).await)?.flatten() {
        Some(hero) => msg!(whois.character, name, level = hero.level).into(),
        None => msg!(whois.no_character, name).into(),
    }];
    let playing = cx.roster.members_playing(id).map(|member| &member.actor);
    let present: Vec<_> = playing
        .map(|actor| located(&actor.origin, &actor.sender.hostmask()))
        .collect();
    fields.push(match present[..] {
        [] => msg!(whois.absent).into(),
        _ => msg!(whois.present, list = Arg::list(present)).into(),
    });
    let home = &person.home;
    fields.extend(
        (!home.is_empty())
            .then(|| msg!(whois.home, home = located(home.origin(), home.local())).into()),
    );
    let away: Vec<_> = cx
        .roster
        .away_typists(&person)
        .map(|actor| located(&actor.origin, &actor.sender.address))
        .collect();
    fields.extend((!away.is_empty()).then(|| msg!(whois.away, list = Arg::list(away)).into()));
    fields.push(protection(cx, &person).await?);
    fields.extend(claim(cx, id).await?);

    let addresses = cx.roster.addresses_of(&person);
    let neighbours = cx
        .store
        .neighbours(id, &addresses, NEIGHBOURS_SHOWN)
        .await?;
    fields.extend(
        (!neighbours.is_empty())
            .then(|| msg!(whois.neighbours, list = Arg::list(neighbours)).into()),
    );
    fields.extend(bans(cx, &person).await?);
    let typed = cx
        .roster
        .members_playing(id)
        .filter_map(|member| member.last_command)
        .max();
    fields.push(match typed.or(cx.store.last_visit(id).await?) {
        Some(at) => msg!(whois.last_command, time = cx.now.since(at)).into(),
        None => msg!(whois.no_command).into(),
    });
    audit("whois").about(name).log(cx).await?;
    cx.say_privately(Arg::fields(fields));
    Ok(())
}

async fn claim(cx: &mut Context<'_>, id: PersonId) -> Handled<Option<Arg>> {
    let claim = match cx.store.claim_on(id).await? {
        ClaimState::Unclaimed => return Ok(None),
        ClaimState::Contested => return Ok(Some(msg!(whois.contested).into())),
        ClaimState::Waiting(claim) => claim,
    };
    let account = claim
        .account
        .iter()
        .map(|account| Arg::from(format!("account:{account}")));
    let password = claim
        .password_hash
        .iter()
        .map(|_| msg!(whois.password).into());
    let told = msg!(
        whois.claim,
        hostmask = located(&claim.origin, &claim.hostmask),
        proof = Arg::list(account.chain(password)),
        left = claim.due.since(cx.now)
    );
    Ok(Some(told.into()))
}

async fn protection(cx: &mut Context<'_>, person: &Person) -> Handled<Arg> {
    let accounts = person
        .accounts()
        .map(|(origin, account)| located(origin, &format!("account:{account}")));
    let mut proofs: Vec<_> = accounts.collect();
    proofs.extend(person.has_password.then(|| msg!(whois.password).into()));
    let logins = cx.store.logins(person.id).await?;
    let logins = logins.iter().take(LOGINS_SHOWN);
    proofs.extend(
        logins.map(|(origin, hostmask)| {
            msg!(whois.login, hostmask = located(origin, hostmask)).into()
        }),
    );
    Ok(match proofs[..] {
        [] => msg!(whois.unprotected).into(),
        _ => Arg::list(proofs),
    })
}

async fn bans(cx: &mut Context<'_>, person: &Person) -> Handled<Vec<Arg>> {
    let subjects = subjects_of(cx, person);
    let applies = |ban: &&GameBan| {
        let is_reached = matches!(&ban.reach, Reach::Subjects(reached) if reached.iter().any(|one| subjects.contains(one)));
        is_reached || ban.people.contains(&person.id)
    };
    let bans = cx.admin_settings.bans.iter().filter(applies);
    let mut told: Vec<_> = bans.map(|ban| describe(ban, cx.settings, cx.now)).collect();
    if told.is_empty() && person.is_out() {
        told.push(msg!(whois.opted_out).into());
    }
    told.extend(
        cx.store
            .ban(person.id, &person.home, cx.now)
            .await?
            .map(|_| msg!(whois.brawl_ban).into()),
    );
    Ok(told)
}
