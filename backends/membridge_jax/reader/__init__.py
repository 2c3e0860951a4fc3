"""The one reader of jaxprs, for paging, the slice check and estimates.

| module    | job                                                           |
|-----------|---------------------------------------------------------------|
| equations | the operator table: each equation's cost, scratch and effects |
| axes      | the operator table: what each equation does with each axis    |
| keys      | tells equal equations apart from others                       |
| graph     | a jaxpr as a flat list of operations                          |
| opening   | makes the graph, and opens calls, loops and branches          |
| layouts   | arranges products as XLA does only in a whole program         |
| stacks    | what a `scan` stacks, kept in parts                           |
| fusing    | chooses the values that are stored                            |
| tiles     | the rules of loops, and stretches that run in tiles           |
"""
