"""membridge's mechanics for JAX: one module for each concern of the core."""
