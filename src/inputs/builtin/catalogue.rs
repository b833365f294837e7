//! What is built in, and whom to credit for it.

use serde::Serialize;

use crate::inputs::DataSource;

/// One built-in network, collection of gene sets or example.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CatalogueEntry {
    /// The value that an option takes to mean it.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// What it holds.
    pub description: &'static str,
    /// The work to cite.
    pub credit: &'static str,
    /// Its version or date.
    pub release: &'static str,
    /// Its file in the `data` folder.
    pub pack: &'static str,
}

impl CatalogueEntry {
    pub(in crate::inputs) fn source(&self) -> DataSource {
        let (release, citation) = (Some(self.release.into()), Some(self.credit.into()));
        DataSource { name: self.title.into(), release, citation }
    }
}

/// Everything that is built in. The first of each kind is the default.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    /// Human gene networks.
    pub networks: Vec<CatalogueEntry>,
    /// Collections of human gene sets.
    pub gene_sets: Vec<CatalogueEntry>,
    /// Data sets to try.
    pub examples: Vec<CatalogueEntry>,
    /// An expression matrix and its samples, to try network enrichment on.
    pub cohort_examples: Vec<CatalogueEntry>,
}

/// Lists the built-in data.
pub fn catalogue() -> Catalogue {
    let [data_sets @ .., matrix, samples] = EXAMPLES;
    Catalogue {
        networks: NETWORKS.into(),
        gene_sets: GENE_SETS.into(),
        examples: data_sets.into(),
        cohort_examples: vec![matrix, samples],
    }
}

pub(super) static NETWORKS: [CatalogueEntry; 3] = [
    CatalogueEntry {
        name: "string",
        title: "STRING",
        description: "Human functional associations with a combined score of at least 800",
        credit: "Szklarczyk et al., Nucleic Acids Research 2023",
        release: "12.0, combined score of at least 800",
        pack: "string.pack",
    },
    CatalogueEntry {
        name: "intact",
        title: "IntAct",
        description: "Curated molecular interactions of human proteins",
        credit: "del Toro et al., Nucleic Acids Research 2022",
        release: "2022-12-10",
        pack: "intact.pack",
    },
    CatalogueEntry {
        name: "biogrid",
        title: "BioGRID",
        description: "Physical and genetic interactions of human genes, of any evidence",
        credit: "Oughtred et al., Protein Science 2021",
        release: "4.4.232",
        pack: "biogrid.pack",
    },
];

const GO: CatalogueEntry = CatalogueEntry {
    name: "go-bp",
    title: "GO biological process",
    description: "What a gene takes part in",
    credit: "Gene Ontology Consortium; Ashburner et al., Nature Genetics 2000",
    release: "2026-01-23, with NCBI gene2go of 2026-03-18",
    pack: "go-bp.pack",
};

pub(super) static GENE_SETS: [CatalogueEntry; 4] = [
    GO,
    CatalogueEntry {
        name: "go-mf",
        title: "GO molecular function",
        description: "What a gene's product does",
        pack: "go-mf.pack",
        ..GO
    },
    CatalogueEntry {
        name: "go-cc",
        title: "GO cellular component",
        description: "Where a gene's product acts",
        pack: "go-cc.pack",
        ..GO
    },
    CatalogueEntry {
        name: "reactome",
        title: "Reactome",
        description: "Curated human pathways",
        credit: "Milacic et al., Nucleic Acids Research 2024",
        release: "2024-04-27",
        pack: "reactome.pack",
    },
];

const LEUKAEMIA: CatalogueEntry = CatalogueEntry {
    name: "example:bcr-abl",
    title: "Leukaemia: BCR/ABL",
    description: "37 B-cell acute lymphoblastic leukaemias with the BCR/ABL fusion against 42 \
                  without it (limma)",
    credit: "Chiaretti et al., Blood 2004",
    release: "Bioconductor ALL 1.40.0",
    pack: "examples/bcr-abl.tsv.gz",
};

pub(super) static EXAMPLES: [CatalogueEntry; 5] = [
    CatalogueEntry {
        name: "example:t-vs-b",
        title: "Leukaemia: T cells against B cells",
        description: "33 T-cell against 95 B-cell acute lymphoblastic leukaemias (limma)",
        pack: "examples/t-vs-b.tsv.gz",
        ..LEUKAEMIA
    },
    LEUKAEMIA,
    CatalogueEntry {
        name: "example:arthritis",
        title: "Rheumatoid arthritis",
        description: "572 genes that differ in patients' blood cells: significant genes only",
        credit: "Teixeira et al., PLoS ONE 2009 (GEO GSE15573)",
        release: "pathfindR.data 2.1.0",
        pack: "examples/arthritis.tsv.gz",
    },
    CatalogueEntry {
        name: "example:leukaemia-matrix",
        title: "Leukaemia: expression matrix",
        description: "Log2 expression of 8,760 genes in 128 acute lymphoblastic leukaemias",
        pack: "examples/leukaemia-matrix.tsv.gz",
        ..LEUKAEMIA
    },
    CatalogueEntry {
        name: "example:leukaemia-samples",
        title: "Leukaemia: samples",
        description: "The lineage and subtype of each sample in the expression matrix",
        pack: "examples/leukaemia-samples.tsv.gz",
        ..LEUKAEMIA
    },
];
