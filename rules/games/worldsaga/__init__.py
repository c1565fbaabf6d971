"""World Saga: Courage, Fears and Traumas."""
