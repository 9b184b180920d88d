"""The ground side: today, the demonstration."""
