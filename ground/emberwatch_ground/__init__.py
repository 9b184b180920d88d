"""The ground side: the demonstration and the verifier."""
