//! The two-sided p of a standard normal score, several times as fast as `erfc` and as exact.
//!
//! A cohort needs millions of these. Near each point of a grid, p is a short Taylor polynomial,
//! which takes no exponential and no branch.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};
use std::sync::LazyLock;

/// Grid points to a unit of z, and in all. Scores past the grid are rare.
const DENSITY: f64 = 32.0;
const POINTS: usize = 256;
/// With z times the offset at most 1/8, the first term left out is below 3e-16 of p.
const TERMS: usize = 10;

static POLYNOMIALS: LazyLock<[[f64; TERMS]; POINTS]> = LazyLock::new(|| {
    std::array::from_fn(|point| {
        let z = (point as f64 + 0.5) / DENSITY;
        let mut terms = [0.0; TERMS];
        terms[0] = by_erfc(z);
        terms[1] = -FRAC_2_SQRT_PI * FRAC_1_SQRT_2 * libm::exp(-z * z / 2.0);
        // From p″ = −z · p′.
        for k in 2..TERMS {
            let order = k as f64;
            let before = terms[k - 2] * (order - 2.0) / (order - 1.0);
            terms[k] = -(z * terms[k - 1] + before) / order;
        }
        terms
    })
});

fn by_erfc(z: f64) -> f64 {
    libm::erfc(z * FRAC_1_SQRT_2)
}

/// The chance of a standard normal score at least this far from 0. NaN stays NaN.
#[inline]
pub fn two_sided_p(z: f64) -> f64 {
    let z = z.abs();
    let point = (z * DENSITY) as u32;
    match POLYNOMIALS.get(point as usize) {
        // Rounding must not move the p of a score of 0 off 1.
        Some(terms) if z > 1e-9 => {
            let offset = z - (f64::from(point) + 0.5) / DENSITY;
            terms.iter().rfold(0.0, |sum, term| sum * offset + term)
        }
        _ => by_erfc(z),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_erfc() {
        for z in (0..100_000).map(|step| f64::from(step) / 10_000.0) {
            // The oracle itself moves by z² ulps when it rounds z / √2.
            let allowed = (4.0 + 2.0 * z * z) * f64::EPSILON;
            assert!((two_sided_p(-z) / by_erfc(z) - 1.0).abs() <= allowed, "z = {z}");
        }
        assert!((two_sided_p(1.959_963_984_540_054) - 0.05).abs() < 1e-15);
        assert_eq!((two_sided_p(0.0), two_sided_p(f64::INFINITY)), (1.0, 0.0));
        assert!(two_sided_p(f64::NAN).is_nan());
    }
}
