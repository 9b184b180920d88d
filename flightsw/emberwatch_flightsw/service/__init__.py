"""What the daemon and the station both need in order to run unattended."""
