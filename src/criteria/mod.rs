//! The DOMINO paper's criteria for how far a result can be trusted.
