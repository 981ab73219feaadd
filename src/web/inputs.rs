//! The handles that the running game gives to the site.

use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::watch;

use super::Caller;
use crate::chat::Vitals;
use crate::settings::Settings;

/// The database, the live settings and the metrics that the site reads.
pub struct SiteInputs {
    pub database: PathBuf,
    pub settings: watch::Receiver<Arc<Settings>>,
    pub vitals: Arc<Vitals>,
    pub game: Caller,
}
