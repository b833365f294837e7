//! The command line.

use clap::Parser;

#[derive(Parser)]
struct Cli {
    #[command(flatten)]
    options: modsift::analysis::AnalyzeOptions,
}

fn main() {
    println!("{:?}", Cli::parse().options);
}
