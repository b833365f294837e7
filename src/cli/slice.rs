//! `modsift slice`: writes DOMINO's slices file.

use std::path::PathBuf;

use modsift::inputs::NetworkOptions;
use modsift::methods::domino::slices::Communities;
use modsift::parameters::Seed;
use modsift::report::wording::{counted, grouped};
use modsift::{Engine, Result};

use crate::output;
use crate::terminal::Terminal;

#[derive(clap::Args)]
#[command(mut_arg("network", |network| network.long(None).default_value(None).required(true)))]
pub struct Args {
    /// The slices file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Seeds the slicing, as in analyze: a number, or random for a fresh one
    #[arg(long, default_value_t = Seed::DEFAULT)]
    seed: Seed,
    #[command(flatten)]
    network: NetworkOptions,
}

pub fn run(mut args: Args, terminal: &Terminal) -> Result<()> {
    let seed = args.seed.fix()?;
    let network = Engine::default().inputs.network(terminal, &args.network)?;
    let communities = Communities::louvain(&network.value, seed, 0);
    output::write_file(terminal, &args.out, communities.to_text(&network.value).as_bytes())?;
    terminal.say(&format!(
        "Seed {seed} gave {}, with {} of the network's {}.",
        counted(communities.kept.len() as u32, "slice"),
        grouped(communities.kept.items().len() as u32),
        counted(network.value.gene_count() as u32, "gene"),
    ));
    network.notes.iter().for_each(|note| terminal.note(note));
    Ok(())
}
