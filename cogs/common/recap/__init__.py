"""/recap: what the players may know of an evening, in words and as a chart."""
