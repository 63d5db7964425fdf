"""What runs of a real model share, whichever trainer makes them."""
