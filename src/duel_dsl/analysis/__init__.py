"""Coverage, mutation, comparison and simulation."""
