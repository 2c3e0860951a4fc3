"""Running the trials of the slice check, and deciding when it is due."""
