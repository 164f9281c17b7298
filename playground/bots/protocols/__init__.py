"""What a bot reads and answers in each game; docs/bot-protocol.md specifies the lines."""
