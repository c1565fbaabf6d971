"""World Saga's commands, and the wording of its cards."""
