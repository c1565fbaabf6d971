"""What must hold after every move of random play. Each watcher is awaited with the move, and asserts."""
