// Keeping numbers within bounds, and short enough to read in a shot file.

export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

export const rounded = (value, decimals = 4) => Number(value.toFixed(decimals)) || 0; // never -0
