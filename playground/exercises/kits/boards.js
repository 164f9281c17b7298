// Asks a function for the number of a board.

kit.driver.answer = (student, { function: name, board }) => student.number(student.call(name, board));
