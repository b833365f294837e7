//! Insulated heat diffusion: F = β (I − (1 − β) A D⁻¹)⁻¹, of which each column keeps its largest
//! entries.

use rayon::prelude::*;
use wide::f32x8;

use crate::Result;
use crate::model::Ragged;

/// The columns that are computed together: one cache line to a node.
const LANES: usize = 16;
type Lanes = [f32x8; 2];

/// The error at which iterating stops, close to the precision of an `f32`.
const TOLERANCE: f32 = 1e-6;

/// The blocks of columns between two reports of progress.
const BATCH: usize = 32;

/// The share of one node's heat that settles on another.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Share {
    /// Where it settles.
    pub node: u32,
    /// How much does.
    pub share: f32,
}

/// For each node, where its heat goes.
#[derive(Debug, Clone)]
pub struct Diffusion {
    width: usize,
    shares: Vec<Share>,
    /// The first share of each column, where it can be read without a cache miss.
    largest: Vec<f32>,
}

impl Diffusion {
    /// Diffuses over a connected graph of two or more nodes, keeping `width` entries for each.
    /// `on_progress` hears how many nodes are done.
    pub fn new(
        nodes: usize,
        edges: &[(u32, u32)],
        beta: f32,
        width: usize,
        mut on_progress: impl FnMut(usize) -> Result<()>,
    ) -> Result<Self> {
        let neighbours = Ragged::adjacency(nodes, edges);
        let width = width.clamp(1, nodes - 1);
        let mut shares = vec![Share::default(); nodes * width];
        let mut solvers = vec![Solver::new(nodes); rayon::current_num_threads().min(BATCH)];
        let per_solver = BATCH.div_ceil(solvers.len()) * LANES;
        let per_batch = per_solver * solvers.len();
        for (batch, columns) in shares.chunks_mut(per_batch * width).enumerate() {
            on_progress(batch * per_batch)?;
            let parts = columns.par_chunks_mut(per_solver * width).zip(&mut solvers);
            parts.enumerate().for_each(|(part, (columns, solver))| {
                for (block, columns) in columns.chunks_mut(LANES * width).enumerate() {
                    let first = batch * per_batch + part * per_solver + block * LANES;
                    solver.solve(&neighbours, beta, first);
                    for (lane, column) in columns.chunks_mut(width).enumerate() {
                        solver.keep_largest(&neighbours, first, lane, column);
                    }
                }
            });
        }
        let largest = shares.iter().step_by(width).map(|first| first.share).collect();
        Ok(Self { width, shares, largest })
    }

    /// The most that any other node receives of this one's heat.
    #[inline]
    pub fn largest(&self, node: u32) -> f32 {
        self.largest[node as usize]
    }

    /// The other nodes that receive most of this one's heat, in falling order.
    #[inline]
    pub fn column(&self, node: u32) -> &[Share] {
        &self.shares[node as usize * self.width..][..self.width]
    }
}

/// Solves for y = D⁻¹ F, whose equation is a plain mean over neighbours.
#[derive(Clone)]
struct Solver {
    current: Vec<Lanes>,
    previous: Vec<Lanes>,
    ranked: Vec<u64>,
}

impl Solver {
    fn new(nodes: usize) -> Self {
        let zeros = vec![Lanes::default(); nodes];
        Self { current: zeros.clone(), previous: zeros, ranked: Vec::with_capacity(nodes) }
    }

    /// Chebyshev iteration, which needs half the steps of the power series at β = 0.5.
    fn solve(&mut self, neighbours: &Ragged<u32>, beta: f32, first: usize) {
        let passed = 1.0 - beta;
        let sources = first..neighbours.len().min(first + LANES);
        let inject = |values: &mut [Lanes], weight: f32| {
            for (lane, source) in sources.clone().enumerate() {
                let value: &mut [f32; LANES] = bytemuck::cast_mut(&mut values[source]);
                value[lane] += weight * beta / neighbours[source].len() as f32;
            }
        };
        self.previous.fill(Lanes::default());
        self.current.fill(Lanes::default());
        inject(&mut self.current, 1.0);

        let rate = (1.0 - (1.0 - passed * passed).sqrt()) / passed;
        let (mut weight, mut error) = (2.0, 2.0 * rate);
        while error > TOLERANCE {
            weight = 1.0 / (1.0 - passed * passed * weight / 4.0);
            error *= rate;
            for (value, neighbours) in self.previous.iter_mut().zip(neighbours.iter()) {
                let sum = neighbours.iter().fold(Lanes::default(), |sum, &other| {
                    let other = &self.current[other as usize];
                    [sum[0] + other[0], sum[1] + other[1]]
                });
                let gain = weight * passed / neighbours.len() as f32;
                *value = [0, 1].map(|half| sum[half] * gain + value[half] * (1.0 - weight));
            }
            inject(&mut self.previous, weight);
            std::mem::swap(&mut self.current, &mut self.previous);
        }
    }

    fn keep_largest(&mut self, graph: &Ragged<u32>, first: usize, lane: usize, kept: &mut [Share]) {
        // Positive floats sort as their bits do, so the complement puts the largest first.
        let keys = self.current.iter().zip(graph.iter()).zip(0u32..).map(|((y, arcs), node)| {
            let share = bytemuck::cast_ref::<_, [f32; LANES]>(y)[lane] * arcs.len() as f32;
            u64::from(!if share > 0.0 { share.to_bits() } else { 0 }) << 32 | u64::from(node)
        });
        self.ranked.clear();
        self.ranked.extend(keys);
        self.ranked.swap_remove(first + lane);
        self.ranked.select_nth_unstable(kept.len() - 1);
        self.ranked[..kept.len()].sort_unstable();
        for (entry, &key) in kept.iter_mut().zip(&self.ranked) {
            *entry = Share { node: key as u32, share: f32::from_bits(!(key >> 32) as u32) };
        }
    }
}
