"""/character and /sheet."""
