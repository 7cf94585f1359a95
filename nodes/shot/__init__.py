"""Starting, directing, loading and saving a shot."""
