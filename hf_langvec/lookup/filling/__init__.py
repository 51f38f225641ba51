"""Fill the cells that no database documents, and measure how well that works."""
