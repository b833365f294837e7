//! The headings that tools give to p-values and fold changes.

use crate::inputs::text::heading_key;

/// How a role's columns are headed, as [`heading_key`] spells it, with spaces between the keys.
pub(super) struct Role {
    /// What such a column holds, and how to choose one.
    pub what: &'static str,
    /// Whole headings. One in an earlier group beats one in a later group.
    keys: &'static [&'static str],
    /// Parts of headings such as "treated_vs_control.padj", which count if no whole one is found.
    parts: &'static str,
    /// Parts that rule a heading out.
    unless: &'static [&'static str],
}

const LOGARITHMS: &str = "log10 logp logf logq logadj";

pub(super) const Q: Role = Role {
    what: "adjusted p-values; name the q column",
    keys: &[
        "padj adjpval pvaladj pvalsadj fdr padjust padjusted adjp adjpvalue adjustedp adjustedpval \
         adjustedpvalue pvalueadj fdrpvalue fdrqval fdrqvalue fdrbh pfdr bh falsediscoveryrate",
        "qval qvalue qvals qvalues q",
    ],
    parts: "padj adjp adjustedp valadj valueadj fdr qval correctedp corrp bonferroni benjamini",
    unless: &[LOGARITHMS, "unadj uncorr"],
};

/// MAGMA's P_MULTI and P_JOINT combine the models whose p-values stand beside them.
pub(super) const P: Role = Role {
    what: "p-values; name the p column",
    keys: &["pvalue pval pvals pvalues rawp unadjustedpvalue uncorrectedpvalue", "p pmulti pjoint"],
    parts: "pval",
    unless: &[LOGARITHMS, Q.parts],
};

pub(super) const FOLD_CHANGE: Role = Role {
    what: "log2 fold changes; name the fold-change column",
    keys: &["log2foldchange logfc avglog2fc avglogfc log2fc logfoldchanges lfc"],
    parts: "log2foldchange logfoldchange logfc log2fc log2ratio",
    unless: &[],
};

impl Role {
    /// The columns whose headings fit best.
    pub fn candidates(&self, header: &[String]) -> Vec<usize> {
        let keys: Vec<String> = header.iter().map(|heading| heading_key(heading)).collect();
        let matching = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..keys.len()).filter(|&column| fits(&keys[column])).collect()
        };
        let has = |key: &str, parts: &str| parts.split(' ').any(|part| key.contains(part));
        let by_part =
            |key: &str| has(key, self.parts) && !self.unless.iter().any(|parts| has(key, parts));
        let mut whole = self
            .keys
            .iter()
            .map(|group| matching(&|key| group.split(' ').any(|known| known == key)));
        whole.find(|found| !found.is_empty()).unwrap_or_else(|| matching(&by_part))
    }
}

/// Whether a header is that of a result table.
pub(in crate::inputs) fn has_p_values(header: &[String]) -> bool {
    [P, Q].iter().any(|role| !role.candidates(header).is_empty())
}
