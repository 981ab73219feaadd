//! `idlequest move`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use chrono::Utc;

use super::database::{about_database, back_up_before, listed, open_database};
use crate::chat::Origin;
use crate::config::{Config, Flags};
use crate::identity::KnownOrigins;
use crate::moving::{Move, Report};
use crate::settings::{OriginName, Settings};

#[derive(clap::Args)]
pub struct Options {
    /// The network or relay that has the players; the first network is '[irc]'
    from: String,
    /// The name that they get. The same name again accepts another network under it
    to: String,
    /// Keep accounts and logins, because it is the same network
    #[arg(long)]
    accounts: bool,
    /// The database [default: idlequest.db]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
}

pub async fn run(path: Option<&Path>, options: Options) -> anyhow::Result<()> {
    let config = Config::load(
        path,
        Flags {
            db: options.db,
            ..Flags::default()
        },
    )?;
    let settings = &config.settings;
    let database = config.database();
    if !database.exists() {
        bail!(
            "{}: it does not exist, so there is nobody to move",
            about_database(database)
        );
    }
    let mut store = open_database(database).await?;
    let known = KnownOrigins(store.origins().await?);
    let from = origin_named(&options.from, &known, settings)?;
    let to = origin_named(&options.to, &known, settings)?;
    let planned = Move::plan(&known, settings, &from, to.clone(), options.accounts);
    let planned = planned.map_err(|why| anyhow!("nothing was moved: {why}"))?;

    let mut told = vec![
        back_up_before(database, "move")
            .await
            .context("nothing was moved")?,
    ];
    let report = planned
        .run(&mut store, Utc::now().into())
        .await
        .context("nothing was moved")?;
    store.commit().await.context("nothing was moved")?;
    store
        .close()
        .await
        .with_context(|| about_database(database))?;
    told.extend(describe(&report, &from, &to));
    if !settings.has_origin(&to) {
        told.push(format!(
            "Nothing in the configuration is called {} yet.",
            to.label()
        ));
    }
    Ok(writeln!(io::stdout(), "{}", told.join("\n"))?)
}

/// Parses an origin's name. A plain `irc` means the first network, unless another origin has that name.
fn origin_named(text: &str, known: &KnownOrigins, settings: &Settings) -> anyhow::Result<Origin> {
    if text == Origin::First.label() {
        return Ok(Origin::First);
    }
    let name: OriginName = text
        .parse()
        .map_err(|rule| anyhow!("the name {text:?} {rule}"))?;
    let origin = Origin::named(&name.0);
    let is_first =
        name.0 == "irc" && !settings.has_origin(&origin) && known.with_players(&origin).is_none();
    Ok(if is_first { Origin::First } else { origin })
}

fn describe(report: &Report, from: &Origin, to: &Origin) -> Vec<String> {
    let clashes: Vec<_> = report
        .clashes
        .iter()
        .map(|[kept, other]| format!("{other} and {kept}"))
        .collect();
    let mut told = Vec::new();
    told.extend(listed(
        "Each of these pairs had the same name or account, and the second keeps it. If both are one player's, use `!admin merge`",
        &clashes,
    ));
    told.extend(listed(
        "These no longer have their account, since --accounts was not given",
        &report.without_account,
    ));
    let characters = if report.moved == 1 {
        "character"
    } else {
        "characters"
    };
    told.push(if from == to {
        format!(
            "{} keeps its {} {characters}, and will be whatever the bot next finds there.",
            to.label(),
            report.moved
        )
    } else {
        format!(
            "Moved {} {characters} from {} to {}.",
            report.moved,
            from.label(),
            to.label()
        )
    });
    told
}
