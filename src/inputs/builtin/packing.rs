//! Makes the packs from files in their upstream formats, with the readers that users' files get.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::packs::{self, GenesPack, NetworkPack, SetsPack};
use crate::inputs::gene_sets::{self, Collection};
use crate::inputs::identifiers::Mapper;
use crate::inputs::text::Table;
use crate::inputs::{Aspect, GeneSetOptions, Inputs, Loaded, NetworkOptions};
use crate::model::{Network, Ragged, Term};
use crate::{Host, Result};

/// A pack's name and content.
pub type Pack = (String, Vec<u8>);

/// The gene table's two packs, from `genes.tsv.gz`.
pub fn identifiers(host: &dyn Host) -> Result<Vec<Pack>> {
    let mut table = Table::open(host, "genes.tsv.gz")?;
    table.take_header(0);
    let mut rows = Vec::new();
    while let Some(row) = table.next_row()? {
        let cells: [String; 5] = std::array::from_fn(|column| row.get(column).to_owned() + "\n");
        rows.push((row.get(5) != "protein-coding", cells));
    }
    rows.sort_by_key(|&(is_noncoding, _)| is_noncoding);
    let [entrez, symbols, ensembl, aliases, uniprot]: [String; 5] =
        std::array::from_fn(|column| rows.iter().map(|(_, row)| row[column].as_str()).collect());
    let genes = GenesPack { entrez, symbols, ensembl, aliases };
    Ok(vec![pack(packs::GENES, &genes), pack(packs::UNIPROT, &uniprot)])
}

/// All other packs. The host must serve the packs of [`identifiers`], to whose rows these refer.
pub fn networks_and_sets(host: &dyn Host) -> Result<Vec<Pack>> {
    let mut inputs = Inputs::default();
    let mut load = |name| {
        inputs
            .network(host, &NetworkOptions { network: format!("{name}.sif.gz"), ..<_>::default() })
    };
    let mut made = Vec::new();
    for entry in &super::NETWORKS {
        made.push(pack(entry.pack, &network_pack(&load(entry.name)?.value)));
    }
    let human = load("string")?;
    for aspect in [Aspect::Process, Aspect::Function, Aspect::Component] {
        let options = GeneSetOptions {
            gene_sets: "gene2go.gz".into(),
            ontology: Some("go-basic.obo.gz".into()),
            aspect,
            exclude_electronic: false,
        };
        made.push(pack(&format!("go-{aspect}.pack"), &sets_pack(host, &human, &options)?));
    }
    let options = GeneSetOptions { gene_sets: "reactome.gmt.gz".into(), ..<_>::default() };
    made.push(pack("reactome.pack", &sets_pack(host, &human, &options)?));
    Ok(made)
}

fn network_pack(network: &Network) -> NetworkPack {
    // With hubs first, most gaps between neighbours fit in one byte.
    let mut genes: Vec<_> = network.genes().collect();
    genes.sort_by_key(|&gene| std::cmp::Reverse(network.degree(gene)));
    let mut rank = vec![0; genes.len()];
    for (position, gene) in (0..).zip(&genes) {
        rank[gene.index()] = position;
    }
    let earlier = genes.iter().map(|&gene| {
        let linked = network.neighbours(gene).iter().chain(network.has_loop(gene).then_some(&gene));
        linked.map(|other| rank[other.index()]).filter(|&r| r <= rank[gene.index()]).collect()
    });
    let names = lines(genes.iter().map(|&gene| network.name(gene)));
    NetworkPack { names, neighbours: earlier.collect() }
}

fn sets_pack(
    host: &dyn Host,
    human: &Loaded<Network>,
    options: &GeneSetOptions,
) -> Result<SetsPack> {
    let mapper = Mapper::new(host, human);
    let rows_of_sets = |collection: &Collection| -> Result<Vec<Vec<u32>>> {
        let mut sets = vec![Vec::new(); collection.labels.len()];
        for member in &collection.members {
            let name = collection.names.get(member.name);
            // Reactome writes viral genes in small letters, and some are human aliases in capitals.
            if !name.starts_with(|c: char| c.is_ascii_lowercase()) {
                sets[member.set as usize].extend(mapper.peek(name)?.row);
            }
        }
        Ok(sets)
    };
    let all = gene_sets::read(host, &mapper, options)?;
    let mut reviewed = rows_of_sets(&all)?;
    let mut electronic = vec![Vec::new(); reviewed.len()];
    if all.parents.is_some() {
        let options = GeneSetOptions { exclude_electronic: true, ..options.clone() };
        electronic = reviewed;
        reviewed = rows_of_sets(&gene_sets::read(host, &mapper, &options)?)?;
        for (electronic, reviewed) in electronic.iter_mut().zip(&reviewed) {
            electronic.retain(|row| !reviewed.contains(row));
        }
    }

    let is_annotated = |set: usize| !reviewed[set].is_empty() || !electronic[set].is_empty();
    let (kept, parents) = match &all.parents {
        Some(parents) => {
            let (kept, parents) = parents.above(is_annotated);
            let numbers = |parents: Ragged<Term>| {
                parents.iter().map(|terms| terms.iter().map(|term| term.0).collect()).collect()
            };
            (kept, Some([parents.is_a, parents.part_of].map(numbers)))
        }
        None => ((0..all.labels.len()).collect(), None),
    };
    Ok(SetsPack {
        ids: lines(kept.iter().map(|&set| all.labels[set].id.as_str())),
        names: lines(kept.iter().map(|&set| all.labels[set].name.as_str())),
        reviewed: kept.iter().map(|&set| reviewed[set].clone()).collect(),
        electronic: kept.iter().map(|&set| electronic[set].clone()).collect(),
        parents,
    })
}

fn lines<'a>(items: impl Iterator<Item = &'a str>) -> String {
    items.flat_map(|item| [item, "\n"]).collect()
}

fn pack(name: &str, value: &impl Serialize) -> Pack {
    let bytes = postcard::to_stdvec(value).expect("a pack is plain data");
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    let packed = gzip.write_all(&bytes).and_then(|()| gzip.finish());
    (name.into(), packed.expect("a vector takes any bytes"))
}
