"""Series: a chain of rematches, who gets a seat in the next race, and the table of points."""
