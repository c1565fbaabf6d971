"""The commands and cards of the fear systems that files define."""
