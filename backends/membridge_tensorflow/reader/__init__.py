"""The one reader of TensorFlow's graphs, for paging, the slice check and `estimate`.

| module    | job                                                                    |
|-----------|------------------------------------------------------------------------|
| bodies    | the ops of a graph that really run, in order, and what they call       |
| opener    | turns a body into one flat list of nodes, for one set of shapes        |
| v1        | the same for a session's graph                                         |
| builder   | infers each node's shapes, and works out what is small and constant    |
| lists     | follows tensor lists item by item                                      |
| loops     | finds how long a loop is, or drives it from Python                     |
| operators | the table of ops: effects, views, scratch space and arithmetic         |
| axes      | the table's other half: what each op does with each axis               |
| footprint | the memory that the nodes take when they run as one graph              |
"""
