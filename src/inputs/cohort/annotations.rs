//! A table with a row for each sample, whose other columns put the samples in groups.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::columns::header_row;
use crate::inputs::limits;
use crate::inputs::text::{Table, is_missing};
use crate::model::GeneSet;
use crate::wording;
use crate::{Error, Host, Result};

/// Clinical tables run to a few hundred columns.
const MOST_COLUMNS: usize = 1000;

/// One way to group the altered sets.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Annotation {
    /// The heading of its column.
    pub name: String,
    /// The group of each altered set.
    pub groups: Vec<Option<String>>,
}

/// A sample's name as it survives R, which turns "TCGA-02" into "TCGA.02".
fn respelled(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), ".")
}

/// Finds samples by their exact names, or else by a respelled name that only one has.
struct Samples<'a> {
    exact: HashMap<&'a str, usize>,
    respelled: HashMap<String, Option<usize>>,
}

impl<'a> Samples<'a> {
    fn new(sets: &'a [GeneSet]) -> Self {
        let mut samples = Self { exact: HashMap::default(), respelled: HashMap::default() };
        for (sample, set) in sets.iter().enumerate() {
            samples.exact.insert(&set.id, sample);
            let known = samples.respelled.entry(respelled(&set.id));
            known.and_modify(|known| *known = None).or_insert(Some(sample));
        }
        samples
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.exact.get(name).copied().or_else(|| *self.respelled.get(&respelled(name))?)
    }
}

/// Reads the groups of these sets, and adds to the notes.
pub(crate) fn read_annotations(
    host: &dyn Host,
    file: &str,
    sets: &[GeneSet],
    notes: &mut Vec<String>,
) -> Result<Vec<Annotation>> {
    let samples = Samples::new(sets);
    let mut table = Table::open(host, file)?;
    let head = table.head();
    let width = head.iter().map(Vec::len).max().unwrap_or(0);
    if !(2..=MOST_COLUMNS).contains(&width) {
        let rule = format!("a column of samples and 1 to {} of groups", MOST_COLUMNS - 1);
        return Err(Error::in_file(
            file,
            format!("it has {}, and needs {rule}", wording::counted(width, "column")),
        ));
    }
    let matches =
        |column: usize| head.iter().filter_map(|row| samples.find(row.get(column)?)).count();
    let key = (0..width).rev().max_by_key(|&column| matches(column)).unwrap_or(0);
    let first = header_row(head);
    let header = match head[first].get(key).and_then(|name| samples.find(name)) {
        Some(_) => Vec::new(),
        None => table.take_header(first),
    };

    let mut described: Vec<Option<Vec<String>>> = vec![None; sets.len()];
    let (mut strangers, mut bytes) = (Vec::new(), 0);
    while let Some(row) = table.next_row()? {
        let Some(sample) = samples.find(row.get(key)) else {
            strangers.extend(
                (strangers.len() < 6 && !row.is_comment()).then(|| row.get(key).to_owned()),
            );
            continue;
        };
        let cells: Vec<String> = (0..width).map(|column| row.get(column).into()).collect();
        if described[sample].as_ref().is_some_and(|earlier| *earlier != cells) {
            let name = wording::quoted(row.get(key));
            return Err(
                row.error(key, format!("the sample {name} has an earlier row that differs"))
            );
        }
        bytes += cells.iter().map(String::len).sum::<usize>();
        limits::NAME_BYTES.check(bytes, file)?;
        described[sample] = Some(cells);
    }
    let found = described.iter().flatten().count();
    if found == 0 && strangers.is_empty() {
        return Err(Error::in_file(file, "it has no row under its header"));
    }
    if found == 0 {
        let (theirs, ours) =
            (wording::some(strangers), wording::some(sets.iter().map(|set| &set.id)));
        return Err(Error::in_file(
            file,
            format!("it names none of the samples: it has {theirs}; the data have {ours}"),
        ));
    }
    if found < sets.len() {
        notes.push(format!("{file} has a row for {found} of the {} samples.", sets.len()));
    }

    let annotation = |column: usize| {
        let heading = header.get(column).filter(|heading| !heading.is_empty());
        let group = |row: &Option<Vec<String>>| {
            Some(&row.as_ref()?[column]).filter(|cell| !is_missing(cell)).cloned()
        };
        Annotation {
            name: heading.cloned().unwrap_or_else(|| format!("column {}", column + 1)),
            groups: described.iter().map(group).collect(),
        }
    };
    let annotations = (0..width).filter(|&column| column != key).map(annotation);
    Ok(annotations.filter(|annotation| annotation.groups.iter().any(Option::is_some)).collect())
}
