"""What every part of the window is drawn with: areas, fonts, icons and widgets."""
