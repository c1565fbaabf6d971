"""Drawing cards and forms from saved state. Nothing here talks to Discord."""
