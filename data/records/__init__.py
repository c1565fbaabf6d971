"""Campaigns and journal entries as database rows."""
