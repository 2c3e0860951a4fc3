"""membridge's mechanics for TensorFlow: one module for each concern of the core."""
