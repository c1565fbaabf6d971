"""What can be done in every game. Each function changes an open transaction."""
