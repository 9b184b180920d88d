"""`emberwatch station` and `export`: packets to alerts, alerts to incidents, incidents to the services."""
