"""What serves every node: sockets, notes, folders and the checks of linked values."""
