//! The rival methods against brute force and planted modules, and their comparison.

mod exact;
mod graphs;
mod planted;
