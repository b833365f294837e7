//! The Benjamini-Hochberg procedure.

mod adjust;

pub use adjust::{adjust, adjust_among, adjust_into};

/// Keeps the items that the procedure rejects, in order. `passes(item, rank)` says whether the
/// item's p-value is at most `level · rank / tests`.
///
/// No item can be rejected above the cut-off of the last rank that is left, so dropping those
/// until none goes gives the procedure's answer without sorting or allocating.
#[inline]
pub fn retain_rejected<T: Copy>(items: &mut Vec<T>, passes: impl Fn(&T, usize) -> bool) {
    loop {
        let rank = items.len();
        let kept = super::keep_first(items, |item| passes(item, rank)).len();
        items.truncate(kept);
        if kept == rank {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::stats::random::stream;

    #[test]
    fn adjusts_as_worked_by_hand() {
        // 0.01·4/1, 0.03·4/2 lowered to 0.04·4/3, and 0.5·4/4.
        assert_eq!(adjust(&[0.04, 0.01, 0.5, 0.03]), [0.16 / 3.0, 0.04, 0.5, 0.16 / 3.0]);
        assert_eq!(adjust_among(&[0.01, 0.2], 10), [0.1, 1.0]);
    }

    #[test]
    fn rejecting_agrees_with_adjusting() {
        for case in 0..200 {
            let mut random = stream(1, "test", case);
            let mut p: Vec<f64> = (0..case).map(|_| random.random::<f64>().powi(4)).collect();
            let significant = p.iter().zip(adjust(&p)).filter(|&(_, q)| q <= 0.05);
            let expected: Vec<f64> = significant.map(|(&p, _)| p).collect();
            retain_rejected(&mut p, |&p, rank| p <= 0.05 * rank as f64 / f64::from(case));
            assert_eq!(p, expected);
        }
    }
}
