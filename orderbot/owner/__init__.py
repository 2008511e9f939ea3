"""What the owner does apart from menu files: edit the menu and the settings, and export orders."""
