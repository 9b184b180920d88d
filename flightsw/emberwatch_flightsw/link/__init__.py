"""What passes between a satellite and a station: the packets, their authentication and their dictionary."""
