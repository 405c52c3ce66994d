/* A bot for ttt. Rewrite choose_move, then run:
 *
 *     cc -O2 -o starter_bot starter_bot.c && ttt-engine check ./starter_bot
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { EMPTY, MINE, THEIRS };
enum { MAX_SIDE = 26 };

typedef struct {
    int width, height;
    int k;                          /* this many in a row win */
    char cells[MAX_SIDE][MAX_SIDE]; /* cells[y][x] is EMPTY, MINE or THEIRS */
} Board;

typedef struct {
    int x, y;
} Move;

/* Returns an empty cell. The board is a copy, which you may change. To debug, print to stderr. */
static Move choose_move(Board board) {
    Move move;
    do {
        move.x = rand() % board.width;
        move.y = rand() % board.height;
    } while (board.cells[move.y][move.x] != EMPTY);
    return move;
}

/* The rest speaks the Gomocup protocol. You need not change it. */

static void put(Board *board, int x, int y, int side) {
    if (x >= 0 && x < board->width && y >= 0 && y < board->height) {
        board->cells[y][x] = (char)side;
    }
}

static void start(Board *board, int width, int height, int k) {
    if (width < 1 || width > MAX_SIDE || height < 1 || height > MAX_SIDE) {
        puts("ERROR this size is not supported");
        return;
    }
    *board = (Board){.width = width, .height = height, .k = k ? k : height < 5 ? height : 5};
    puts("OK");
}

static void play(Board *board) {
    Move move = choose_move(*board);
    printf("%d,%d\n", move.x, move.y);
    put(board, move.x, move.y, MINE);
}

int main(void) {
    Board board = {0};
    char line[1024], command[16];
    int k = 0, x, y, side;
    srand((unsigned)time(NULL));
    for (; fgets(line, sizeof line, stdin); fflush(stdout)) {
        if (sscanf(line, "%15s", command) != 1 || !strcmp(command, "INFO")) {
            k = sscanf(line, "INFO win_length %d", &x) == 1 ? x : k;
        } else if (sscanf(line, "START %d", &x) == 1) {
            start(&board, x, x, k);
        } else if (sscanf(line, "RECTSTART %d,%d", &x, &y) == 2) {
            start(&board, x, y, k);
        } else if (!strcmp(command, "RESTART")) {
            start(&board, board.width, board.height, k);
        } else if (!strcmp(command, "BOARD")) {
            memset(board.cells, EMPTY, sizeof board.cells);
        } else if (sscanf(line, "%d,%d,%d", &x, &y, &side) == 3) { /* between BOARD and DONE */
            put(&board, x, y, side);
        } else if (sscanf(line, "TURN %d,%d", &x, &y) == 2) {
            put(&board, x, y, THEIRS);
            play(&board);
        } else if (!strcmp(command, "BEGIN") || !strcmp(command, "DONE")) {
            play(&board);
        } else if (!strcmp(command, "END")) {
            break;
        } else {
            printf("UNKNOWN %s\n", command);
        }
    }
    return 0;
}
