"""A Shot in the forms that published Wan camera controls take."""
