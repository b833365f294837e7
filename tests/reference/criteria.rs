//! The paper's criteria on its data sets.
