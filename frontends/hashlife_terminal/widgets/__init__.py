"""What goes round the picture or over it: the bars, the boxes, the pages, the palette and the hint."""
