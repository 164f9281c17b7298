"""Games of one plain file each. The registry loads every file here as it loads a teacher's."""
