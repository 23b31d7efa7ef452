"""What is made of the results: careers, ratings and winning sentences, and erasing them."""
