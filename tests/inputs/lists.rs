//! Plain lists, several lists and backgrounds.

use crate::common::*;

#[test]
fn a_list_may_be_typed_in_any_way() {
    for list in [
        "TP53\nMYC\nEGFR",
        "gene\nTP53\nMYC\nEGFR\nTP53\n",
        "My favourite genes\n\nTP53\nMYC\nEGFR\n",
        "TP53, MYC, EGFR",
        "TP53,\nMYC,\nEGFR",
        "TP53 MYC\nEGFR",
        "TP53;MYC;EGFR\n",
        "TP53, MYC EGFR",
        "TP53\nMYC, EGFR\nALB\nINS\nIL6",
        "['TP53', 'MYC', 'EGFR']",
        "7157,4609,1956",
        "\u{a0}TP53\u{200b}\n MYC \nEGFR\t\n",
        "\"\",\"x\"\n\"1\",\"TP53\"\n\"2\",\"MYC\"\n\"3\",\"EGFR\"\n",
        ",0\n0,TP53\n1,MYC\n2,EGFR\n",
        "symbol\tentrez\nTP53\t7157\nMYC\t4609\nEGFR\t1956\n",
        "TP53\ttumor protein\nMYC\tan oncogene\nEGFR\ta receptor\n",
    ] {
        let (read, report) =
            scores(list).scores().unwrap_or_else(|error| panic!("{list}: {error}"));
        assert_eq!(scores(list).active(), "EGFR MYC TP53", "{list}");
        assert!(read.is_list && read.measurements.len() == 8 && report.lists.is_empty(), "{list}");
    }
}

#[test]
fn several_lists_may_be_columns_rows_or_labels() {
    for lists in [
        "early\tlate\nTP53\tEGFR\nMYC\tMDM2\n\tBRCA1\n",
        "early\tna\tTP53\tMYC\nlate\tna\tEGFR\tMDM2\tBRCA1\n",
        "gene,cluster\nEGFR,late\nTP53,early\nMYC,early\nMDM2,late\nBRCA1,late\n",
        "TP53,early\nMYC,early\nEGFR,late\nMDM2,late\nBRCA1,late\n",
    ] {
        assert_eq!(scores(lists).report().lists, ["early", "late"], "{lists}");
        assert_eq!(scores(lists).active(), "MYC TP53");
        assert_eq!(scores(lists).set("list", "late").active(), "BRCA1 EGFR MDM2");
    }
}

#[test]
fn a_background_of_numbers_is_used() {
    let request = scores("TP53\nMYC\nALB\n").file("background", "7157\n1956\n213\n3630\n");
    let (read, report) = request.scores().unwrap();
    let count = |active| read.measurements.iter().filter(|row| row.active == active).count();
    assert_eq!((count(true), count(false)), (3, 2));
    assert_noted(&report.notes, "Added 1 gene of the list");
}

#[test]
fn a_list_is_not_tested_against_itself() {
    let request = scores("TP53\nMYC\n").file("background", "4609\n7157\n");
    assert_refused(request.scores(), "no gene beyond the list");
}

#[test]
fn columns_are_lists_whatever_their_identifiers_unless_they_restate_each_other() {
    let mixed = scores("up\tdown\nTP53\tENSG00000146648\nMDM2\tENSG00000136997\n");
    assert_eq!(mixed.report().lists, ["up", "down"]);
    assert_eq!(mixed.set("list", "down").active(), "EGFR MYC");

    let novel = scores("up\tnovel\tdown\nTP53\tXLOC_1\tEGFR\nMDM2\tXLOC_2\tMYC\n");
    assert_eq!(novel.report().lists, ["up", "novel", "down"]);

    let restated = scores("ours\ttheirs\nTP53\tENSG00000141510\nMDM2\tENSG00000135679\n").report();
    assert!(restated.lists.is_empty() && restated.notes[0].contains("was read, as one list"));
}
