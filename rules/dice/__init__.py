"""Dice and dice formulas."""
