//! Expression matrices, mutation files and sample annotations.
