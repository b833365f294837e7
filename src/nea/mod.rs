//! Network enrichment analysis: gene sets scored against pathways by the links between them.
