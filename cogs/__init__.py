"""Everything that knows of Discord: the commands, their cards, and the core that they share."""
