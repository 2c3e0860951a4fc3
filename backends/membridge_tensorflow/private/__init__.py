"""Every use of the framework's private API, in one module for each concern.

The modules are imported apart, so that a name that has moved turns off one feature only.
"""
