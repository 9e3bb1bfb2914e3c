"""What is never sent to the browser."""
