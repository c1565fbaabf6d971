"""Fear systems that a TOML file defines. docs/systems.md describes the format."""
