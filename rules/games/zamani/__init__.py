"""Zamani: Fear and Sanity, after the rules by Joseph Teller and Kiralee McCauley."""
