"""The check that ends each exercise's cell. docs/development.md says how to write an exercise."""
