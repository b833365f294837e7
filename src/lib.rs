//! Active modules of gene networks (DOMINO), permutation-tested terms (EMP) and network
//! enrichment (NEA).
//!
//! The crate takes bytes and parameters and returns values. It has no files, clock or
//! JavaScript of its own: a [`Host`] supplies them. Data flow one way:
//!
//! 1. [`inputs`] reads files and maps their identifiers onto the [`model`];
//! 2. [`methods`], [`enrichment`], [`emp`], [`criteria`] and [`nea`] compute;
//! 3. [`analysis`] and [`compare`] run those steps and describe the outcome;
//! 4. [`report`] writes it out.

#[macro_use]
pub mod parameters;

pub mod analysis;
mod cache;
pub mod compare;
pub mod criteria;
pub mod emp;
mod engine;
pub mod enrichment;
mod error;
mod host;
pub mod inputs;
pub mod methods;
pub mod model;
pub mod nea;
pub mod report;
pub mod stats;
pub mod threads;
#[cfg(target_arch = "wasm32")]
mod wasm;
pub mod wording;

pub use engine::Engine;
pub use error::{Error, Location, Result};
pub use host::{Host, MemoryHost, Progress, Stage};
