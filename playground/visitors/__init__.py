"""Who is asking: cookies, host keys and fair shares of the server."""
