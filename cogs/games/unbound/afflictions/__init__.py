"""The commands, form and text of Trauma and Insanity."""
