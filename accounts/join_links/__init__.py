"""Links that an admin makes, with which people sign up where sign-up is otherwise closed."""
