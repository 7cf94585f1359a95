"""Ray-cast clips with exact labels."""
