"""The bots that Dismay is compared with."""
