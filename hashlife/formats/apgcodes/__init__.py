"""Apgcodes, Catagolue's names for objects such as xq4_153: reading and writing them."""
