"""From pictures back to a Shot: cameras, subjects and words. Outside models are loaded only when asked for."""
