//! Prints the median time in ms of reading each score file and matching it to a loaded network.
//!
//! Arguments: REPEATS NETWORK SCORES...

use std::time::Instant;

use modsift::MemoryHost;
use modsift::inputs::{Inputs, NetworkOptions, ScoreOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [repeats, network, scores @ ..] = &arguments[..] else {
        return Err("expected REPEATS NETWORK SCORES...".into());
    };
    rayon::ThreadPoolBuilder::new().use_current_thread().build_global()?;
    let mut host = MemoryHost::default();
    for file in arguments[1..].iter().filter(|file| std::path::Path::new(file).is_file()) {
        host = host.with(file, std::fs::read(file)?);
    }
    let mut inputs = Inputs::default();
    let options = NetworkOptions { network: network.clone(), ..NetworkOptions::default() };
    let network = inputs.network(&host, &options)?;

    let mut medians = Vec::new();
    for file in scores {
        let options = ScoreOptions { scores: file.clone(), ..ScoreOptions::default() };
        let mut times = Vec::new();
        for _ in 0..repeats.parse()? {
            let start = Instant::now();
            std::hint::black_box(inputs.scores(&host, &network, &options)?);
            times.push(start.elapsed().as_micros() as f64 / 1e3);
        }
        times.sort_by(f64::total_cmp);
        medians.push(times[times.len() / 2]);
    }
    println!("{}", serde_json::json!(medians));
    Ok(())
}
