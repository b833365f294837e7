//! The binding of [`crate::analysis`].

use wasm_bindgen::prelude::*;

use super::{Reply, describe};
use crate::analysis::AnalyzeOptions;

/// The options of an analysis.
#[wasm_bindgen]
pub fn options_analyze() -> Reply {
    describe::<AnalyzeOptions>()
}
