"""What every part of the screen is drawn with: styled lines, wrapped text and pictures of cells."""
