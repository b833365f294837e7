//! The entry point that the command line and the browser share.

use crate::inputs::Inputs;

/// Runs analyses, and keeps what it has parsed and sliced for the next one.
#[derive(Default)]
pub struct Engine {
    /// The networks and gene sets read so far.
    pub inputs: Inputs,
}
