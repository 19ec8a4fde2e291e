"""One update, written out. Every result shown is read from the record that training yields."""
