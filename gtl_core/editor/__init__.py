"""What the 3D editor asks of Python. The page edits a plan's JSON, and evaluates and renders nothing itself.

The page builds each move's form from its schema: a field's `title` is its label, and its `unit` is shown beside it.
In `.js/`, `npm run format` formats the page, and `npm run bundle` rebuilds `web/vendor/three.mjs`.
"""
