"""Real and simulated imagery, the published algorithms, training and evaluation."""
