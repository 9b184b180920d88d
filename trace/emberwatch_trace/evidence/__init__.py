"""What trace reads: the last test run, and the verifier's report."""
