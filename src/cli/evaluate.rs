//! `modsift evaluate`: an analysis, judged by the criteria of the DOMINO paper.

use std::path::PathBuf;

use modsift::criteria::EvaluateOptions;
use modsift::{Engine, Result, report};

use crate::output;
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    options: EvaluateOptions,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<()> {
    output::check_folder(&args.out)?;
    let evaluation = Engine::default().evaluate(terminal, &args.options)?;
    output::write_folder(terminal, &args.out, &report::evaluation_files(&evaluation)?)?;
    report::evaluation_summary(&evaluation).iter().for_each(|line| terminal.say(line));
    evaluation.notes.iter().for_each(|note| terminal.note(note));
    Ok(())
}
