//! Prints our best total time over the Steiner instances in the files given, and the total objective.
//! Like pcst_fast, it starts from the list of edges.

use std::time::Instant;

use modsift::methods::domino::prizes::Prizes;
use modsift::methods::domino::steiner::{self, Steiner};
use modsift::model::Ragged;

#[derive(serde::Deserialize)]
struct Instance {
    edges: Vec<(u32, u32)>,
    prizes: Vec<f64>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut instances: Vec<Instance> = Vec::new();
    for file in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        for line in std::fs::read_to_string(file)?.lines() {
            instances.push(serde_json::from_str(line)?);
        }
    }
    let mut solver = Steiner::default();
    let (mut best, mut objective) = (f64::INFINITY, 0.0);
    for _ in 0..20 {
        let start = Instant::now();
        let solve = |instance: &Instance| {
            let prizes = Prizes::from_values(&instance.prizes);
            let neighbours = Ragged::adjacency(instance.prizes.len(), &instance.edges);
            steiner::objective(solver.solve(&neighbours, &prizes), &prizes)
        };
        objective = instances.iter().map(solve).sum();
        best = best.min(1000.0 * start.elapsed().as_secs_f64());
    }
    println!("{}", serde_json::json!({ "ms": best, "objective": objective }));
    Ok(())
}
