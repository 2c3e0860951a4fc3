"""Running a compiled step in segments, for JAX and TensorFlow."""
