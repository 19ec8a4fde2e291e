"""What views are made of: the screen, markup and number formats."""
