"""What boards are drawn with: colours, type faces, icons, textures and marks."""
