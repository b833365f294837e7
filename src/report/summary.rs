//! A result in plain words: the same in the page, the terminal and the HTML report.

use crate::analysis::{AnalysisResult, Shuffled, Summary};
use crate::wording::{counted, grouped, percent, rounded};

/// The `signal_p` up to which a result stands out.
const STANDS_OUT: f64 = 0.05;

const GRADES: &str = "Terms also become validated by chance, so rely on the confirmed ones, \
    of which at most 5% are expected to be chance findings.";

/// The sentences that sum up a result, finished or not. The first is the headline.
pub fn summary(result: &AnalysisResult) -> Vec<String> {
    let figures = &result.summary;
    let modules = counted(result.modules.len() as u32, "module");
    let found = format!(
        "Found {modules} for {} in the network",
        counted(figures.active_genes, "active gene")
    );
    let enriched = counted(figures.enriched, "enriched term");

    let (Some(validated), Some(confirmed)) = (figures.validated, figures.confirmed) else {
        return match (result.modules.len(), figures.enriched) {
            (0, _) => vec![format!("{found}.")],
            (_, 0) => vec![format!("{found}, with {enriched}.")],
            _ => vec![
                format!("{found}, with {enriched}."),
                "No term has been tested against shuffled data, which often give enriched terms too.".into(),
            ],
        };
    };

    let mut sentences = vec![match (result.modules.len(), figures.enriched) {
        (0, _) => format!("{found}."),
        (_, 0) => format!("{found}, with {enriched}."),
        _ => format!("{found}, with {}.", counted(confirmed, "confirmed term")),
    }];
    if let Some(ehr) = figures.ehr {
        let verb = if validated == 1 { "is" } else { "are" };
        sentences.push(format!(
            "Of {enriched}, {} {verb} validated by the DOMINO paper's permutation test (EHR {ehr:.2}).",
            grouped(validated)
        ));
    }
    if validated > 0 {
        sentences.push(GRADES.into());
    }
    sentences.extend(figures.shuffled.as_ref().map(|runs| shuffled(runs, figures.permutations)));
    if figures.enriched > 0 {
        sentences.extend(whole_result(figures));
    }
    sentences
}

fn shuffled(runs: &Shuffled, permutations: u32) -> String {
    format!(
        "In {} of your data, the mean number of modules was {}, of validated terms {} and of \
         confirmed terms {}; {} of the shuffles confirmed any term.",
        counted(permutations, "shuffle"),
        rounded(runs.mean_modules),
        rounded(runs.mean_validated),
        rounded(runs.mean_confirmed),
        if runs.share_confirmed == 0.0 { "none".into() } else { percent(runs.share_confirmed) },
    )
}

fn whole_result(figures: &Summary) -> Option<String> {
    let p = figures.signal_p?;
    let verdict = if figures.least_empirical_p? > STANDS_OUT {
        "There are too few shuffles to tell whether the result as a whole stands out"
    } else if p <= STANDS_OUT {
        "The result as a whole stands out: shuffled data rarely give so many validated terms"
    } else {
        "The result as a whole does not stand out: shuffled data can give as many validated terms"
    };
    // Rounding must not carry p to the other side of the verdict.
    let near = p > STANDS_OUT && p < STANDS_OUT + 0.001;
    Some(format!("{verdict} (p = {}).", if near { format!("{p:.5}") } else { rounded(p) }))
}
