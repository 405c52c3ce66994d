// A bot for ttt. Rewrite chooseMove, then run: ttt-engine check StarterBot.java
// The file may have any name. To compile it first, give the class the same name.

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Scanner;

class StarterBot {
    static final int EMPTY = 0, MINE = 1, THEIRS = 2;
    static final Random RANDOM = new Random();

    /** Returns {x, y} of an empty cell. board[y][x] is EMPTY, MINE or THEIRS; k in a row win. */
    static int[] chooseMove(int[][] board, int k) {
        List<int[]> empty = new ArrayList<>();
        for (int y = 0; y < board.length; y++) {
            for (int x = 0; x < board[y].length; x++) {
                if (board[y][x] == EMPTY) {
                    empty.add(new int[] {x, y});
                }
            }
        }
        return empty.get(RANDOM.nextInt(empty.size()));
    }

    /** Speaks the Gomocup protocol. You need not change this. */
    public static void main(String[] arguments) {
        PrintStream answers = System.out;
        System.setOut(System.err); // so that System.out.println is safe in chooseMove
        int[][] board = {};
        int k = 0;
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); answers.flush()) {
            String[] words = input.nextLine().trim().toUpperCase(Locale.ROOT).split("[ ,]+");
            String command = words[0];
            int[] numbers = Arrays.stream(words).filter(word -> word.matches("\\d{1,9}"))
                    .mapToInt(Integer::parseInt).toArray();
            if (command.equals("INFO") && words.length == 3 && words[1].equals("WIN_LENGTH")) {
                k = numbers[0];
            } else if (command.matches("START|RECTSTART")) {
                board = new int[numbers[numbers.length - 1]][numbers[0]];
                answers.println("OK");
            } else if (command.matches("RESTART|BOARD")) {
                Arrays.stream(board).forEach(row -> Arrays.fill(row, EMPTY));
                if (command.equals("RESTART")) {
                    answers.println("OK");
                }
            } else if (command.matches("\\d+")) { // x,y,side between BOARD and DONE
                board[numbers[1]][numbers[0]] = numbers[2];
            } else if (command.matches("BEGIN|TURN|DONE")) {
                if (command.equals("TURN")) {
                    board[numbers[1]][numbers[0]] = THEIRS;
                }
                int[][] copy = Arrays.stream(board).map(int[]::clone).toArray(int[][]::new);
                int[] move = chooseMove(copy, k > 0 ? k : Math.min(5, board.length));
                int x = move[0], y = move[1];
                answers.println(x + "," + y);
                if (y >= 0 && y < board.length && x >= 0 && x < board[y].length) {
                    board[y][x] = MINE;
                }
            } else if (command.equals("END")) {
                break;
            } else if (!command.matches("INFO|")) {
                answers.println("UNKNOWN " + command);
            }
        }
    }
}
