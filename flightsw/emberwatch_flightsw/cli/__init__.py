"""The `emberwatch` command. Modules here import their heavy libraries only when a command runs."""
