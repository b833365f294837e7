//! The rival methods against brute force and planted modules, and their comparison.

mod compare;
mod exact;
mod graphs;
mod planted;
