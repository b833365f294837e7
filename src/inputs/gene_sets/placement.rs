//! Puts each set's members inside or outside the network, and passes them up an ontology.

use std::mem;

use super::{Label, Parents};
use crate::Result;
use crate::inputs::identifiers::Names;
use crate::inputs::limits;
use crate::model::{Gene, GeneSet, GeneSets, Network, Ontology, Ragged, Term};

/// Where each gene of a collection goes. A place is a gene of the network or, counting on from
/// the last of those, an outsider.
pub(super) struct Placement {
    gene_count: u32,
    places: Ragged<u32>,
    outsiders: Names,
}

impl Placement {
    pub fn new(network: &Network) -> Self {
        let gene_count = network.gene_count() as u32;
        Self { gene_count, places: Ragged::default(), outsiders: Names::default() }
    }

    /// Places the collection's next gene on each of the nodes that stand for it.
    pub fn inside(&mut self, genes: &[Gene]) {
        self.places.push(genes.iter().map(|gene| gene.0));
    }

    /// Places the collection's next gene outside the network.
    pub fn outside(&mut self, name: &str) {
        self.places.push([self.gene_count + self.outsiders.intern(name)]);
    }

    /// Makes the sets from `(set, gene of the collection)` pairs.
    pub fn finish(
        self,
        file: &str,
        labels: Vec<Label>,
        members: impl Iterator<Item = (u32, u32)> + Clone,
        parents: Option<Parents>,
    ) -> Result<GeneSets> {
        let Self { gene_count, places, outsiders } = self;
        let mut sorted: Vec<(&str, u32)> = outsiders.iter().zip(gene_count..).collect();
        sorted.sort_unstable();
        let order = (0..gene_count).chain(sorted.iter().map(|&(_, place)| place));
        let placed = members.flat_map(|(set, gene)| {
            places[gene as usize].iter().map(move |&place| (place as usize, Term(set)))
        });
        let own_sets = Ragged::grouped(gene_count as usize + sorted.len(), placed);

        // Going through the genes in order fills every set in order.
        let mut sets: Vec<GeneSet> = labels
            .into_iter()
            .map(|Label { id, name }| GeneSet { id, name, ..GeneSet::default() })
            .collect();
        let mut direct = vec![0; sets.len()];
        let mut last_member = vec![u32::MAX; sets.len()];
        let (mut pending, mut total) = (Vec::<Term>::new(), 0);
        for (member, place) in (0..).zip(order) {
            let mut is_new =
                |set: &&Term| mem::replace(&mut last_member[set.index()], member) != member;
            pending.extend(own_sets[place as usize].iter().filter(&mut is_new));
            pending.iter().for_each(|set| direct[set.index()] += 1);
            while let Some(set) = pending.pop() {
                match member.checked_sub(gene_count) {
                    Some(outsider) => sets[set.index()].outside.push(outsider),
                    None => sets[set.index()].genes.push(Gene(member)),
                }
                if let Some(parents) = &parents {
                    pending.extend(parents.is_a[set.index()].iter().filter(&mut is_new));
                }
                total += 1;
            }
            limits::MEMBERS.check(total, file)?;
        }

        let outsiders = sorted.into_iter().map(|(name, _)| name.to_owned()).collect();
        let Some(parents) = parents else {
            return Ok(GeneSets { sets, outsiders, ontology: None });
        };
        let (kept, Parents { is_a, part_of }) = parents.above(|term| direct[term] > 0);
        let direct_annotations = kept.iter().map(|&term| direct[term]).collect();
        Ok(GeneSets {
            sets: kept.iter().map(|&term| mem::take(&mut sets[term])).collect(),
            outsiders,
            ontology: Some(Ontology { is_a, part_of, direct_annotations }),
        })
    }
}
