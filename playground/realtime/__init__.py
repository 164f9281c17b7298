"""What all sockets need: the consumer base, the hub, the session cache and the thinking pool."""
