"""The state of a campaign, its events and journal entries, and the transaction that changes it."""
