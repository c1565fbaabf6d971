"""World Saga at the table."""
