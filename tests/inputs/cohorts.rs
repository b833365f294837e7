//! The columns and numbers of a cohort's matrix.

use modsift::{Engine, Result};

use crate::common::*;

/// Each sample's links to TP53, which are those of MDM2 and EGFR.
fn links(option: &str, matrix: &str) -> Result<Vec<u32>> {
    let request = request().file(option, matrix).file("geneSets", "TP53\n");
    let options = request.clone().set("selection", "toppos").set("genesPerSample", 1).options();
    let enrichment = Engine::default().nea(&request.host, &options)?;
    Ok(enrichment.matrices.links().to_vec())
}

#[test]
fn genes_may_come_last_and_remarks_are_no_sample() {
    assert_eq!(links("matrix", "a,b,gene\n9,1,MDM2\n2,7,MYC\n").unwrap(), [1, 0]);
    let remarks = "gene,a,b,note\nMDM2,1,0,seen\nMYC,0,1,seen\n";
    assert_eq!(links("mutations", remarks).unwrap(), [1, 0]);
}

#[test]
fn thousands_are_not_taken_for_fractions() {
    for counts in ["gene\ta\tb\nMDM2\t1,520\t8\nMYC\t0\t73\n", "gene;a;b\nMDM2;1.520;8\nMYC;0;73\n"]
    {
        assert_refused(links("matrix", counts), "without thousands separators");
    }
    assert_eq!(links("matrix", "gene;a;b\nMDM2;9,520;8,000\nMYC;0;3,125\n").unwrap(), [1, 0]);
}

#[test]
fn a_matrix_without_rows_is_refused() {
    assert_refused(links("mutations", "#"), "no header");
    let gct = "#1.3\n1\t2\t0\t4000000000000\nid\ta\tb\nMYC\t1\t2\n";
    assert_refused(links("matrix", gct), "no row names a gene");
}
