"""What the tile game looks like. Everything here is drawn from one seat's view, or the public's."""
