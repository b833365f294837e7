//! The paper's criteria, on cases small enough to work by hand and against their plain definitions.

mod definitions;
mod evaluation;
mod worked;
