"""A campaign's SQLite file."""
