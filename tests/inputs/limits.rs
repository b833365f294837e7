//! Input past the limits, progress and cancelling.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, Read};

use modsift::inputs::{Inputs, builtin, limits};
use modsift::{Error, Host, Progress, Result};

use crate::common::*;

#[test]
fn a_gzip_bomb_is_refused() {
    let member = gzip(format!("TP53\tMDM2\t{}\n", "x".repeat(4000)).repeat(256).as_bytes());
    assert_refused(request().file("network", member.repeat(1000)).network(), "unpacks to over");
}

#[test]
fn a_sparse_sheet_costs_only_its_cells() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "TP53").unwrap().write(1_048_575, 16_383, "MYC").unwrap();
    assert_eq!(scores(workbook.save_to_buffer().unwrap()).active(), "MYC TP53");
}

#[test]
fn too_many_genes_sets_or_cells_are_refused() {
    let edges: String = (0..=limits::GENES.most / 2).map(|i| format!("a{i}\tb{i}\n")).collect();
    assert_refused(request().file("network", edges).network(), "over 200000 genes");
    let sets: String =
        (0..=limits::SETS.most).map(|i| format!("set_{i}\tna\tTP53\tMYC\n")).collect();
    assert_refused(request().file("geneSets", sets).gene_sets(), "over 100000 gene sets");
    assert_refused(scores("a,".repeat(limits::CELLS.most + 1)).scores(), "cells in one row");
}

/// A host whose every file repeats one byte for ever, and that cancels after some progress.
struct Endless {
    byte: u8,
    patience: Cell<u32>,
}

impl Host for Endless {
    fn open(&self, _: &str) -> Result<Box<dyn Read + '_>> {
        Ok(Box::new(io::repeat(self.byte)))
    }

    fn size(&self, _: &str) -> Result<u64> {
        Ok(u64::MAX)
    }

    fn fingerprint(&self, _: &str) -> Result<u128> {
        Ok(0)
    }

    fn pack(&self, name: &str) -> Result<Cow<'_, [u8]>> {
        Ok(builtin::embedded(name).unwrap().into())
    }

    fn progress(&self, _: Progress) -> Result<()> {
        self.patience.set(self.patience.get().checked_sub(1).ok_or(Error::Cancelled)?);
        Ok(())
    }
}

fn read_endless(byte: u8, patience: u32) -> Error {
    let host = Endless { byte, patience: patience.into() };
    Inputs::default().network(&host, &request().options()).unwrap_err()
}

#[test]
fn an_endless_line_is_refused() {
    assert!(matches!(read_endless(b'A', 100), Error::Limit(cause) if cause.contains("one line")));
}

#[test]
fn reading_can_be_cancelled() {
    assert_eq!(read_endless(b'\n', 3), Error::Cancelled);
}
