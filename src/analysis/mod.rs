//! The main job: modules, their enriched terms, and the verdict of the permutations on each.
//!
//! A [`Study`] holds the mapped inputs. An [`Analysis`] adds the real solution and gathers the
//! permuted ones, and can describe itself as an [`AnalysisResult`] at any time.

mod custom;
mod describe;
mod finders;
mod grade;
mod notices;
mod observed;
mod options;
mod result;
mod run;
mod slice;
mod stability;
mod study;

pub use custom::GeneScore;
pub(crate) use finders::Weights;
pub use grade::Grade;
pub use options::*;
pub use result::*;
pub use run::Analysis;
pub use slice::{SliceOptions, SliceResult};
pub use study::Study;
pub(crate) use study::Terms;

pub use crate::emp::{Batch, NullModel, Shuffled};
use crate::{Engine, Host, Result};

impl Engine {
    /// Runs the main job from start to finish.
    ///
    /// ```
    /// use modsift::analysis::AnalyzeOptions;
    ///
    /// let mut options = AnalyzeOptions::default();
    /// options.data.scores = "example:bcr-abl".into();
    /// let result = modsift::Engine::default().analyze(&modsift::MemoryHost::default(), &options)?;
    /// assert_eq!(result.summary.permutations, 5000);
    /// assert!(result.terms.iter().all(|term| term.q <= 0.05 && term.confirmed.is_some()));
    /// # Ok::<(), modsift::Error>(())
    /// ```
    pub fn analyze(&mut self, host: &dyn Host, options: &AnalyzeOptions) -> Result<AnalysisResult> {
        let mut analysis = self.start(host, options)?;
        analysis.finish(host)?;
        Ok(analysis.result())
    }

    /// Reads the inputs and finds the real modules and their enriched terms.
    pub fn start(&mut self, host: &dyn Host, options: &AnalyzeOptions) -> Result<Analysis> {
        let study = self.study(host, options)?;
        let (finder, slicings) = self.finder(host, &study)?;
        rayon::scope(|_| {
            let mut analysis = Analysis::new(study, finder)?;
            analysis.measure_stability(&slicings);
            Ok(analysis)
        })
    }
}
