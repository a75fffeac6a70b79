"""What can be recorded, and how it is booked into the world."""
