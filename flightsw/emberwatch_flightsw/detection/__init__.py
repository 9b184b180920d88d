"""The cascade: screen, network, grouping, outlines, positions."""
