"""What `emperor demo` stores: a week of races, and some cases for the admin to review."""
