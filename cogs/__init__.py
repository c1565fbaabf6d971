"""Discord: the commands, their cards, and the kit that they share."""
