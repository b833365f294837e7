//! Gene sets, built in or from a file.

mod annotations;
mod collection;
pub(super) mod layout;
pub(super) mod lists;
mod obo;
mod placement;

pub(super) use self::collection::{Collection, Label, Parents};
use self::placement::Placement;
use super::builtin::CatalogueEntry;
use super::builtin::packs::{self, SetsPack, SortedLists};
use super::format::Format;
use super::identifiers::{ACROSS_SPECIES, Mapper};
use super::scores::headings::has_p_values;
use super::text::{Lines, Table};
use super::{DataSource, GeneSetOptions, Loaded, builtin};
use crate::model::{GeneSets, Network, Term};
use crate::wording;
use crate::{Error, Host, Result};

/// Reads the gene sets and maps them onto the network, without any cache.
pub(crate) fn load(
    host: &dyn Host,
    network: &Loaded<Network>,
    options: &GeneSetOptions,
) -> Result<Loaded<GeneSets>> {
    let file = &options.gene_sets;
    if file == builtin::NO_GENE_SETS {
        let source = DataSource { name: file.clone(), ..DataSource::default() };
        return Ok(Loaded::new(GeneSets::default(), source, Vec::new()));
    }
    if let Some(entry) = builtin::gene_sets(file) {
        return built_in(host, network, entry, options);
    }
    builtin::require_identifiers(host, file)?;
    let mut mapper = Mapper::new(host, network);
    let Collection { labels, names, members, parents, release, mut notes } =
        read(host, &mapper, options)?;

    let mut placement = Placement::new(&network.value);
    for name in names.iter() {
        let resolution = mapper.resolve(name)?;
        match resolution.gene {
            Some(gene) => placement.inside(&[gene]),
            None => placement.outside(&mapper.lookup.outsider(name, &resolution)),
        }
    }
    notes.extend(mapper.finish(file)?);
    let members = members.iter().map(|member| (member.set, member.name));
    let sets = placement.finish(file, labels, members, parents)?;
    Ok(Loaded::new(sets, DataSource { name: file.clone(), release, citation: None }, notes))
}

/// The sets of a file, with their members as it names them.
pub(super) fn read(
    host: &dyn Host,
    mapper: &Mapper,
    options: &GeneSetOptions,
) -> Result<Collection> {
    let file = &options.gene_sets;
    let mut lines = Lines::open(host, file, None)?;
    match (Format::of(&mut lines)?, &options.ontology) {
        (format @ (Format::Gaf | Format::Gene2Go), Some(ontology)) => {
            let ontology = obo::read(host, ontology, options.aspect)?;
            annotations::read(lines, format, ontology, mapper, options.exclude_electronic)
        }
        (Format::Gaf | Format::Gene2Go, None) => Err(Error::in_file(
            file,
            "GO annotations need their ontology; give an OBO file such as go-basic.obo as the ontology",
        )),
        (Format::Plain, None) if !options.exclude_electronic => {
            let mut table = Table::new(lines)?;
            let layout = layout::Layout::take(&mut table, mapper, None, None)?;
            let is_one_list = matches!(layout.shape, layout::Shape::Long { set: None, .. });
            if is_one_list && layout.has_values && has_p_values(&layout.header) {
                let advice = "this is a result table, not gene sets; give it as the scores";
                return Err(Error::in_file(file, advice));
            }
            lists::read(&mut table, &layout, mapper)
        }
        (Format::Plain, _) => Err(needs_annotations(file)),
        (other, _) => Err(other.misplaced(file, "gene sets")),
    }
}

fn needs_annotations(name: &str) -> Error {
    Error::Usage(format!(
        "an ontology and the exclusion of electronic annotations apply to a GAF or gene2go file, \
         and not to {name}"
    ))
}

fn built_in(
    host: &dyn Host,
    network: &Loaded<Network>,
    entry: &CatalogueEntry,
    options: &GeneSetOptions,
) -> Result<Loaded<GeneSets>> {
    let mapper = Mapper::new(host, network);
    let lookup = mapper.lookup;
    let mut notes = Vec::new();
    let genes = wording::some(network.value.genes().map(|gene| network.value.name(gene)));
    let finding = |what: &str| {
        let (title, network) = (entry.title, &network.source.name);
        format!("the built-in {title} is for human genes, but those of {network} {what} ({genes})")
    };
    match (lookup.is_human, lookup.is_title_case) {
        (true, false) => {}
        (true, true) => {
            notes
                .push(format!("Matched by spelling alone: {}.", finding("look like mouse or rat")));
        }
        (false, true) => {
            return Err(Error::Input(format!(
                "{}. {ACROSS_SPECIES}",
                finding("look like mouse or rat")
            )));
        }
        (false, false) => {
            let advice = match genes.contains(".ENSP") {
                true => "Give STRING's protein.info file as protein info",
                false => "Give a file of gene sets that names genes as the network does",
            };
            return Err(Error::Input(format!("{}. {advice}", finding("are not known as such"))));
        }
    }

    let pack: SetsPack = packs::load(host, entry.pack)?;
    if options.ontology.is_some() || options.exclude_electronic && pack.parents.is_none() {
        return Err(needs_annotations(entry.title));
    }
    let mut lists = vec![pack.reviewed.unpack()];
    if options.exclude_electronic {
        notes.push("Electronic GO annotations (IEA) were left out.".into());
    } else {
        lists.push(pack.electronic.unpack());
    }
    let mut is_member = vec![false; lookup.table.len()];
    lists.iter().flat_map(|lists| lists.items()).for_each(|&row| is_member[row as usize] = true);
    let mut placement = Placement::new(&network.value);
    for (row, is_member) in (0..).zip(is_member) {
        match lookup.genes_of(row) {
            [] if is_member => placement.outside(&mapper.lookup.outsider_at(row)),
            genes => placement.inside(genes),
        }
    }

    let labels = pack.ids.lines().zip(pack.names.lines());
    let labels = labels.map(|(id, name)| Label { id: id.into(), name: name.into() }).collect();
    let members = lists.iter().flat_map(|lists| (0..).zip(lists.iter()));
    let members = members.flat_map(|(set, rows)| rows.iter().map(move |&row| (set, row)));
    let terms = |lists: SortedLists| {
        lists.unpack().iter().map(|terms| terms.iter().copied().map(Term)).collect()
    };
    let parents = pack.parents.map(|[a, b]| Parents { is_a: terms(a), part_of: terms(b) });
    let sets = placement.finish(entry.title, labels, members, parents)?;
    Ok(Loaded::new(sets, entry.source(), notes))
}
