//! The beta-uniform mixture of p-values: f(p) = λ + (1 − λ) a p^(a − 1).

/// Keeps the logarithm of a p-value of 0 finite, at the paper's value.
const LEAST_P: f64 = 1e-150;

/// Both parameters stay this far from 0 and 1.
const MARGIN: f64 = 1e-5;

/// Noise that is uniform, and signal that follows a beta distribution.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BetaUniform {
    /// The weight of the uniform part.
    pub lambda: f64,
    /// The shape of the beta part.
    pub a: f64,
}

impl BetaUniform {
    /// The mixture of greatest likelihood.
    pub fn fit(p: &[f64]) -> Self {
        let mut ln_p: Vec<f64> = p.iter().map(|&p| ln(p)).collect();
        // Sums then round alike for any order of the rows.
        ln_p.sort_unstable_by(f64::total_cmp);

        // The best λ for a given a is unique. A grid finds the highest peak over a.
        const GRID: u32 = 12;
        let at = |i: u32| (f64::from(i) / f64::from(GRID)).clamp(MARGIN, 1.0 - MARGIN);
        let heights = (0..=GRID).map(|i| (Profile::at(at(i), &ln_p).log_likelihood(), i));
        let (_, peak) = heights.max_by(|x, y| x.0.total_cmp(&y.0)).expect("the grid has points");
        let (mut low, mut high) = (at(peak.saturating_sub(1)), at(peak + 1));
        while high - low > 1e-10 {
            let a = f64::midpoint(low, high);
            *if Profile::at(a, &ln_p).rises(&ln_p) { &mut low } else { &mut high } = a;
        }
        Profile::at(low, &ln_p).mixture
    }

    /// The logarithm of the p-value at which the false discovery rate is `fdr`.
    pub fn ln_threshold(self, fdr: f64) -> f64 {
        let Self { lambda, a } = self;
        let noise = lambda + (1.0 - lambda) * a;
        libm::log((noise - fdr * lambda) / (fdr * (1.0 - lambda))) / (a - 1.0)
    }

    /// A gene's score, which is positive below the threshold.
    pub fn score(self, p: f64, ln_threshold: f64) -> f64 {
        (self.a - 1.0) * (ln(p) - ln_threshold)
    }
}

fn ln(p: f64) -> f64 {
    libm::log(p.max(LEAST_P))
}

/// The best mixture of one shape.
struct Profile {
    mixture: BetaUniform,
    /// The beta density at each p-value.
    signal: Vec<f64>,
}

impl Profile {
    fn at(a: f64, ln_p: &[f64]) -> Self {
        let signal: Vec<f64> = ln_p.iter().map(|ln_p| a * libm::exp((a - 1.0) * ln_p)).collect();
        // Newton's method on a concave function, held inside a shrinking bracket.
        let (mut low, mut lambda, mut high) = (MARGIN, 0.5, 1.0 - MARGIN);
        loop {
            let slopes = signal.iter().map(|s| (1.0 - s) / (lambda + (1.0 - lambda) * s));
            let (slope, bend) =
                slopes.fold((0.0, 0.0), |(sum, squares), x| (sum + x, squares + x * x));
            *if slope > 0.0 { &mut low } else { &mut high } = lambda;
            let step = slope / bend;
            if high - low < 1e-12 || step.abs() < 1e-12 {
                return Self { mixture: BetaUniform { lambda, a }, signal };
            }
            let inside = low < lambda + step && lambda + step < high;
            lambda = if inside { lambda + step } else { f64::midpoint(low, high) };
        }
    }

    fn density(&self, signal: f64) -> f64 {
        self.mixture.lambda + (1.0 - self.mixture.lambda) * signal
    }

    fn log_likelihood(&self) -> f64 {
        self.signal.iter().map(|&signal| libm::log(self.density(signal))).sum()
    }

    /// Whether the likelihood rises with a.
    fn rises(&self, ln_p: &[f64]) -> bool {
        let slope = |(&s, ln_p): (&f64, &f64)| s * (1.0 / self.mixture.a + ln_p) / self.density(s);
        self.signal.iter().zip(ln_p).map(slope).sum::<f64>() > 0.0
    }
}
