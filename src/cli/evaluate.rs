//! `modsift evaluate`: an analysis, judged by the criteria of the DOMINO paper.

use std::path::PathBuf;

use modsift::criteria::EvaluateOptions;
use modsift::{Engine, Result, report};

use crate::terminal::Terminal;
use crate::{method_command, output};

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    program: method_command::Args,
    #[command(flatten)]
    options: EvaluateOptions,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<()> {
    output::check_folder(&args.out)?;
    args.options.check()?;
    let analysis = args.program.start(&mut Engine::default(), terminal, &args.options.analysis)?;
    let evaluation = analysis.evaluate(terminal, &args.options.robustness)?;
    output::write_folder(terminal, &args.out, &report::evaluation_files(&evaluation)?)?;
    report::evaluation_summary(&evaluation).iter().for_each(|line| terminal.say(line));
    evaluation.notes.iter().for_each(|note| terminal.note(note));
    Ok(())
}
