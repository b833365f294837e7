//! The statistics of the NEA paper, which take every link for an independent event.

/// The links that two sets would have if the edges were drawn by degree alone.
#[derive(Debug, Clone, Copy)]
pub struct Expectation {
    /// The expected number of links.
    pub links: f64,
    edges: f64,
}

impl Expectation {
    /// For two sets with these sums of degrees, in a network of `edges` edges.
    #[inline]
    pub fn new(altered_degrees: u32, functional_degrees: u32, edges: u32) -> Self {
        let edges = f64::from(edges);
        let links = f64::from(altered_degrees) * f64::from(functional_degrees) / (2.0 * edges);
        Self { links, edges }
    }

    /// Whether the test exists. It does not for a set without edges, nor where the formula
    /// expects more links than the network has edges.
    #[inline]
    pub fn is_testable(self) -> bool {
        (self.links > 0.0) & (self.links < self.edges)
    }

    /// Chi-squared, on one degree of freedom.
    #[inline]
    pub fn chi(self, observed: u32) -> f64 {
        let excess = f64::from(observed) - self.links;
        let chi = excess * excess * self.edges / (self.links * (self.edges - self.links));
        if self.is_testable() { chi } else { f64::NAN }
    }

    /// The root of chi-squared, negative for fewer links than expected. Unlike a normal quantile
    /// of p, it stays finite where p underflows.
    #[inline]
    pub fn z(self, observed: u32) -> f64 {
        self.chi(observed).sqrt().copysign(f64::from(observed) - self.links)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_formula_and_is_missing_outside_its_domain() {
        let expected = Expectation::new(10, 8, 20);
        assert_eq!(expected.links, 2.0);
        assert!((expected.chi(5) - (9.0 / 2.0 + 9.0 / 18.0)).abs() < 1e-14);
        assert!(expected.z(1) < 0.0 && expected.z(3) > 0.0);
        assert!(Expectation::new(0, 8, 20).z(0).is_nan());
        assert!(Expectation::new(40, 40, 20).z(40).is_nan());
    }
}
