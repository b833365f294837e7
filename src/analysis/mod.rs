//! The main job: modules, their enriched terms, and the verdict of the permutations on each.

mod options;
mod result;

pub use options::*;
pub use result::*;
