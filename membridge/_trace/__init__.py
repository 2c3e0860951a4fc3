"""A program as plain data: its operators, its values, their axes and their lifetimes."""
