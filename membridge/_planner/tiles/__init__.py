"""Running what is too large a tile at a time, where the program proves that to give its result.

| module    | job                                                              |
|-----------|------------------------------------------------------------------|
| wiring    | what each operator reads, in which form, under each of its rules |
| following | follows an axis from operator to operator                        |
| levels    | orders the operators, so that few bytes pass between stretches   |
| stretches | what a stretch repeats, and the size of its tiles                |
| choice    | tries the likely axes, and keeps the quickest layout that fits   |
| loops     | the rules of a loop, from those of its body                      |
| emitting  | has a backend build one tile                                     |
"""
