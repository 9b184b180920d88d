"""What a detection becomes on disk."""
