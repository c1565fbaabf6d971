"""/call, and the buttons on a call's card."""
