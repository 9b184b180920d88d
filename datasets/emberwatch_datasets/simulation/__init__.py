"""A seeded, physical simulator of ground, sky, fires and what looks like fire."""
