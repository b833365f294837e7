//! The slices file of DOMINO's authors: a line `cc #0: n=2`, then a line `[A, B]`, for each slice.

use fixedbitset::FixedBitSet;

use super::Loaded;
use super::format::Format;
use super::identifiers::Mapper;
use super::text::Lines;
use crate::model::{Gene, Network, Ragged};
use crate::wording;
use crate::{Host, Result};

pub(super) fn read(host: &dyn Host, network: &Loaded<Network>, file: &str) -> Result<Ragged<Gene>> {
    let mut lines = Lines::open(host, file, None)?;
    match Format::of(&mut lines)? {
        Format::Slices => {}
        other => return Err(other.misplaced(file, "a slices file")),
    }
    let mapper = Mapper::new(host, network);
    let mut seen = FixedBitSet::with_capacity(network.value.gene_count());
    let mut slices = Ragged::default();
    while lines.advance()? {
        let line = lines.line().trim();
        if line.is_empty() || line.starts_with('#') || line.starts_with("cc #") {
            continue;
        }
        let Some(names) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) else {
            return Err(lines.error(format!("{} is no slice in brackets", wording::quoted(line))));
        };
        let mut genes = Vec::new();
        for name in names.split(", ").map(str::trim).filter(|name| !name.is_empty()) {
            let fault = |what| lines.error(format!("{} {what}", wording::quoted(name)));
            let gene = mapper.peek(name)?.gene.ok_or_else(|| {
                fault("is not in the network; these slices were made from another one")
            })?;
            if seen.put(gene.index()) {
                return Err(fault("is listed twice, and slices may not overlap"));
            }
            genes.push(gene);
        }
        if !genes.is_empty() {
            genes.sort_unstable();
            slices.push(genes);
        }
    }
    Ok(slices)
}
