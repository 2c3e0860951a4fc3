"""membridge's mechanics for PyTorch: one module for each concern of the core."""
