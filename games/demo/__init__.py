"""What `emperor demo` puts on an empty site."""
