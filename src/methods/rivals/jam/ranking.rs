//! The scores of the components, best first, which is the state that annealing judges.

#[derive(Debug, Clone, Default)]
pub struct Ranking {
    scores: Vec<f64>,
    /// The change under consideration.
    leaving: Vec<f64>,
    entering: Vec<f64>,
}

impl Ranking {
    pub fn clear(&mut self) {
        self.scores.clear();
    }

    /// Sets the change under consideration.
    pub fn propose(
        &mut self,
        leaving: impl Iterator<Item = f64>,
        entering: impl Iterator<Item = f64>,
    ) {
        self.leaving.clear();
        self.leaving.extend(leaving);
        self.entering.clear();
        self.entering.extend(entering);
        for scores in [&mut self.leaving, &mut self.entering] {
            scores.sort_unstable_by(|a, b| b.total_cmp(a));
        }
    }

    /// Whether the change lowers the number of components to below `least`.
    pub fn falls_below(&self, least: usize) -> bool {
        self.entering.len() < self.leaving.len()
            && self.scores.len() + self.entering.len() - self.leaving.len() < least
    }

    /// How the score changes at each rank that both lists have, from the first that may differ.
    pub fn changes(&self) -> impl Iterator<Item = f64> {
        let firsts = self.leaving.first().into_iter().chain(self.entering.first());
        let old = &self.scores[self.rank(firsts.copied().fold(f64::NEG_INFINITY, f64::max))..];
        let mut leaving = self.leaving.iter().peekable();
        let mut staying =
            old.iter().filter(move |score| leaving.next_if_eq(score).is_none()).peekable();
        let mut entering = self.entering.iter().peekable();
        old.iter().map_while(move |old| {
            let enters = entering.next_if(|&new| staying.peek().is_none_or(|&next| new > next));
            enters.or_else(|| staying.next()).map(|new| new - old)
        })
    }

    pub fn accept(&mut self) {
        for &score in &self.leaving {
            self.scores.remove(self.rank(score));
        }
        for &score in &self.entering {
            self.scores.insert(self.rank(score), score);
        }
    }

    fn rank(&self, score: f64) -> usize {
        self.scores.partition_point(|&other| other > score)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compares_the_old_and_new_lists_rank_by_rank() {
        let mut ranking = Ranking::default();
        ranking.propose([].into_iter(), [2.0, 9.0, 5.0, 5.0, 1.0].into_iter());
        ranking.accept();
        // 9 5 5 2 1 becomes 9 5 4 2.
        ranking.propose([1.0, 5.0].into_iter(), [4.0].into_iter());
        assert_eq!(ranking.changes().collect::<Vec<_>>(), [0.0, -1.0, 0.0]);
        assert!(ranking.falls_below(5) && !ranking.falls_below(4));
        ranking.accept();
        assert_eq!(ranking.scores, [9.0, 5.0, 4.0, 2.0]);
    }
}
