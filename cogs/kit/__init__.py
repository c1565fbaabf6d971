"""What all cogs share: the road that every action takes, and the cards at its end."""
