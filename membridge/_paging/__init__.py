"""Paging, tiles and recomputing, as far as they are the same for every framework."""
