import pacman.controllers.Controller;
import pacman.game.Constants.GHOST;
import pacman.game.Constants.MOVE;
import pacman.game.Game;

import java.util.EnumMap;

/** Plays the framework's example controllers. Prints each game's score, ticks and nanoseconds. */
public class PacmanPeer {
    @SuppressWarnings("unchecked")
    private static <T> Controller<T> example(String name) throws ReflectiveOperationException {
        Class<?> found = Class.forName("pacman.controllers.examples." + name);
        return (Controller<T>) found.getConstructor().newInstance();
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Controller<MOVE> player = example(arguments[0]);
        Controller<EnumMap<GHOST, MOVE>> ghosts = example(arguments[1]);
        for (int number = 0; number < Integer.parseInt(arguments[2]); number++) {
            Game game = new Game(number);
            long started = System.nanoTime();
            while (!game.gameOver()) {
                game.advanceGame(player.getMove(game, -1), ghosts.getMove(game, -1));
            }
            long spent = System.nanoTime() - started;
            System.out.println(game.getScore() + " " + game.getTotalTime() + " " + spent);
        }
    }
}
