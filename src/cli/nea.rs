//! `modsift nea`.

use modsift::{Error, Result};

use crate::terminal::Terminal;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _terminal: &Terminal) -> Result<()> {
    Err(Error::Usage("nea is not available".into()))
}
