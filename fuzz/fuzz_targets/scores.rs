//! Result tables, lists, backgrounds and workbooks.
#![no_main]

use modsift::inputs::{Direction, ScoreOptions};
use modsift_fuzz::{FILE, with_case};

libfuzzer_sys::fuzz_target!(|input: &[u8]| with_case(input, |case| {
    let column = |bit, name: &str| case.flag(bit).then(|| name.to_owned());
    let options = ScoreOptions {
        scores: FILE.into(),
        background: case.companion.clone(),
        top: case.flag(0).then_some(2),
        direction: if case.flag(1) { Direction::Up } else { Direction::Both },
        gene_column: column(2, "2"),
        p_column: column(3, "3"),
        q_column: column(4, "none"),
        list_column: column(5, "1"),
        list: column(6, "1"),
        ..ScoreOptions::default()
    };
    if case.flag(7) {
        drop(case.engine.inputs.preview(&case.host, case.network, &options));
    } else if let Ok((_, report)) = case.engine.inputs.scores(&case.host, case.network, &options) {
        let rows = case.engine.inputs.rows(&case.host, case.network, &options).unwrap();
        assert_eq!(rows.len() as u32, report.fates.iter().map(|fate| fate.rows).sum::<u32>());
    }
}));
