//! The reduced mode: stops permuting once the `validated` verdicts have settled.

use super::validated_count;

/// The run whose verdicts the reduced mode stands in for.
pub const FULL_RUN: u32 = 5000;

/// The numbers of permutations after which the verdicts are looked at.
pub const CHECKPOINTS: [u32; 9] = [200, 300, 450, 700, 1000, 1500, 2200, 3300, FULL_RUN];

/// The share of enriched terms whose verdict may still be open at each checkpoint. It grows,
/// because settling the last few costs ever more.
const OPEN_SHARES: [f64; 9] = [0.026, 0.034, 0.046, 0.06, 0.08, 0.11, 0.14, 0.18, 1.0];

/// How many standard errors a count of exceedances is moved to see whether that matters.
const MARGIN: f64 = 0.7;

/// Whether the full run would validate nearly the same terms. `at_least` has, for each enriched
/// term, how many of the `done` permutations reached its score.
///
/// Related terms rise and fall together, so all counts are moved up at once, then all down. The
/// verdicts have settled if few terms lie between the two outcomes.
pub fn has_settled(at_least: &[u32], done: u32) -> bool {
    let to_come = f64::from(FULL_RUN.saturating_sub(done)) / f64::from(done);
    let validated = |margin: f64| {
        let rank = |&count: &u32| {
            let count = f64::from(count);
            let expected = (count + 0.5) * to_come;
            let error = (expected * (1.0 + to_come)).sqrt();
            (count + (expected + margin * error).max(0.0)) as u32 + 1
        };
        validated_count(&mut at_least.iter().map(rank).collect(), FULL_RUN + 1)
    };
    let now = validated_count(&mut at_least.iter().map(|count| count + 1).collect(), done + 1);
    let open = validated(-MARGIN).max(now) - validated(MARGIN).min(now);
    let tolerated = OPEN_SHARES.get(CHECKPOINTS.partition_point(|&at| at < done)).unwrap_or(&1.0);
    open as f64 <= tolerated * at_least.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clear_cases_settle_early_and_borderline_ones_only_at_the_end() {
        assert!(has_settled(&[0, 0, 1, 90], 200));
        assert!(!has_settled(&[10, 10], 200));
        assert!(has_settled(&[249, 249], 5000));
    }
}
