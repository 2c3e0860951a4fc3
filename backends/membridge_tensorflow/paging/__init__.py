"""Paging for TensorFlow: a graph that does not fit runs piece by piece.

1. `pager` sees each graph that is about to run, and `steps` compares its need with what is free.
2. `layouts` has the reader open the graph for this call's shapes.
3. `versions` turns large variables into values, if they have to leave memory.
4. `running` makes loops over tiles and small functions, for the core's runner to page between.
"""
