"""The source of the templates in `workflows/`, and of their table in the manual. `make templates` writes both."""
