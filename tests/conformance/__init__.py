# What a script of each framework finds imported when it runs in a fork.
IMPORTS = {"torch": ["torch._dynamo"], "tensorflow": ["tensorflow", "keras"], "jax": ["jax"]}
