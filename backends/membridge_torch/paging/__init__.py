"""Keeping eager PyTorch inside its memory: any tensor can wait, and an operator can run in tiles.

1. A dispatch mode sees each operator, and has the core make room for its operands and results.
2. A storage leaves memory under all its views, and stays valid. On the host its pages go to a file
   at the same address. On a device its pointer goes to pinned memory, which kernels can address.
3. An operator that cannot fit runs a tile of its result at a time, or else on its operands where
   they lie.
4. Only where no valid place is left do tensors that autograd alone holds become invalid. They are
   then recomputed, or read back from a file, when the backward pass asks for them.
"""
