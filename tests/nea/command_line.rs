//! `modsift nea` and `modsift networks`, as a user runs them.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::{PATHWAYS, SETS, network};

/// Runs a command beside the three input files, and checks its exit status.
fn run(arguments: &str, status: i32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in
        [("network.tsv", &*network()), ("pathways.gmt", PATHWAYS), ("sets.gmt", SETS)]
    {
        fs::write(folder.path().join(name), content).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_modsift"));
    command.args(arguments.split(' ')).current_dir(folder.path());
    command.args(["--network", "network.tsv", "--gene-sets", "pathways.gmt", "--out", "out"]);
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(folder.path().join("out").exists(), status == 0);
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join("out").join(name)).unwrap()
}

#[test]
fn nea_writes_a_matrix_for_each_statistic_in_input_order() {
    let folder = run("nea --sets sets.gmt --edges significant", 0);
    assert_eq!(
        read(&folder, "links.tsv"),
        "set\thalf\tscattered\tempty\nfirst\t1\t4\t0\nsecond\t25\t0\t0\nthird\t0\t0\t0\nlone\t0\t0\t0\nabsent\t0\t0\t0\n"
    );
    assert!(read(&folder, "expected.tsv").ends_with("\t0\nabsent\t0\t0\t0\n"));
    for name in ["z", "chi", "chi_p", "chi_q", "p", "q"] {
        let matrix = read(&folder, &format!("{name}.tsv"));
        assert!(matrix.starts_with("set\thalf\tscattered\tempty\nfirst\t"), "{name}");
        assert!(matrix.ends_with("\tNA\nabsent\tNA\tNA\tNA\n"), "{name}");
    }
    assert!(
        read(&folder, "significant.tsv")
            .lines()
            .nth(1)
            .unwrap()
            .starts_with("second\tsecond\thalf\t25\t")
    );
    assert_eq!(read(&folder, "edges.tsv").lines().count(), 26);
}

#[test]
fn bad_usage_and_bad_input_have_their_own_status() {
    run("nea", 2);
    run("nea --sets sets.gmt --matrix sets.gmt", 2);
    run("nea --sets sets.gmt --rewirings 1", 2);
    run("nea --sets missing.gmt", 1);
    run("nea --matrix sets.gmt", 1);
}

#[test]
fn networks_writes_a_line_for_each() {
    let table = read(&run("networks --against ./network.tsv", 0), "networks.tsv");
    let lines: Vec<Vec<&str>> =
        table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(lines[0][1..4], ["300", "1380", "16"]);
    assert_eq!(lines[0][1..], lines[1][1..]);
    assert!(lines[0][4].parse::<f64>().unwrap() > 0.9);
}
