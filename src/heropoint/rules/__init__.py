"""Rule sets and sheets: their types, how they are read, and how house rules layer."""
