"""Edit the cart. Start at `editor.Editor`."""
