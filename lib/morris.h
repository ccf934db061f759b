/* Perfect values of Nine Men's Morris, from a database that "morris solve" or
 * "morris pack" wrote. docs/guide/c.md is the guide.
 *
 * Every function returns MORRIS_OK or the cause of its failure. On failure it
 * puts a message in `error`, unless that is NULL, and its other outputs mean nothing.
 * Any thread may call any function at any time. The library keeps no pointer
 * after a call, and hands out no memory to free. Strings are UTF-8, and end in NUL.
 */
#ifndef MORRIS_H
#define MORRIS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The codes that the functions return. */
enum {
	MORRIS_OK = 0,
	MORRIS_INVALID = 1,      /* a NULL, too little room, or an unreadable or impossible position */
	MORRIS_ILLEGAL_MOVE = 2, /* an unreadable move, or one that the rules forbid */
	MORRIS_CLOSED = 3,       /* the handle is closed, or was never open */
	MORRIS_NOT_SOLVED = 4,   /* there is no database at the path, or it has lost a sector */
	MORRIS_CORRUPT = 5,      /* a file is damaged, cut short, or from other rules */
	MORRIS_NEWER_FORMAT = 6, /* a later release wrote the file */
	MORRIS_READ_FAILED = 7,  /* the disk or the web server failed */
	MORRIS_STOPPED = 8,      /* the caller stopped a call for many positions */
	MORRIS_FORKED = 9,       /* the process was forked after the library was loaded */
	MORRIS_INTERNAL = 10     /* a fault in Morris */
};

typedef struct {
	char message[512];
} morris_error;

/* Points are numbered from 0 in reading order:
 * a7 d7 g7  b6 d6 f6  c5 d5 e5  a4 b4 c4 e4 f4 g4  c3 d3 e3  b2 d2 f2  a1 d1 g1 */
enum { MORRIS_POINTS = 24, MORRIS_NO_POINT = 24 };
enum { MORRIS_WHITE = 0, MORRIS_BLACK = 1 };
enum { MORRIS_EMPTY = 0, MORRIS_WHITE_MAN = 1, MORRIS_BLACK_MAN = 2 };

typedef struct {
	uint8_t board[MORRIS_POINTS]; /* MORRIS_EMPTY, MORRIS_WHITE_MAN or MORRIS_BLACK_MAN */
	uint8_t hands[2];             /* the men that White and Black have yet to place */
	uint8_t turn;                 /* MORRIS_WHITE or MORRIS_BLACK */
	uint8_t owed;                 /* the captures that the side to move owes for a mill just closed */
	uint16_t counter;             /* the plies since the last capture, under a draw limit */
} morris_position;

/* MORRIS_UNKNOWN means that the database does not hold the position, which is no error. */
enum { MORRIS_WIN = 1, MORRIS_DRAW = 0, MORRIS_LOSS = -1, MORRIS_UNKNOWN = -128 };
/* A draw has no distance, and nor has a position whose distance a pack leaves out. */
enum { MORRIS_NO_DISTANCE = -1 };

typedef struct {
	int16_t result; /* for the side to move */
	int16_t plies;  /* to the end of the game, or under a draw limit and in a compact pack to the next capture or the end */
} morris_value;

/* No position has more moves. */
enum { MORRIS_MAX_MOVES = 1024 };

typedef struct {
	char text[12];      /* such as "d6", "d6-d5", "b6xf2", "pass", or "xf2" where a capture is owed */
	uint8_t from, to;   /* MORRIS_NO_POINT for the hand, and in both for a lone capture or a pass */
	uint8_t takes[2];   /* MORRIS_NO_POINT for none */
	morris_value value; /* for the side that plays it, the move counted */
} morris_move;

/* A move is made of up to three steps, and under all rules each step has one of 625 numbers:
 * the point for a placement, MORRIS_FIRST_SHIFT + 24 * from + to for a slide or a flight,
 * MORRIS_FIRST_CAPTURE + the point for a capture, and MORRIS_PASS. */
enum { MORRIS_FIRST_SHIFT = 24, MORRIS_FIRST_CAPTURE = 600, MORRIS_PASS = 624, MORRIS_NUMBERS = 625 };

/* A move of one of many positions, and where it leads. */
typedef struct {
	uint32_t parent;          /* the index of that position */
	int16_t numbers[3];       /* of the move's steps, in an order in which they can be played, and then -1 */
	morris_value value;       /* for the side that plays it, the move counted */
	morris_position position; /* after it */
} morris_child;

/* Databases */

/* A handle is never 0, and never given out twice. */
typedef uint64_t morris_db;

typedef struct {
	char rules[64];        /* such as "standard" or "lasker+no-flying": see morris_rules_info */
	char kind[16];         /* "exact", "play", "compact" or "results" */
	morris_position start; /* the empty board of the rules' own game, or else of the largest that it holds */
} morris_db_info;

/* Opens a folder, a pack or a pack's URL. A cache of 0 bytes means the default, 64 MiB. */
int morris_open(const char *path, int64_t cache_bytes, morris_db *db, morris_error *error);
/* Calls that are under way on other threads either finish or give MORRIS_CLOSED. */
int morris_close(morris_db db, morris_error *error);
int morris_describe_db(morris_db db, morris_db_info *info, morris_error *error);

int morris_probe(morris_db db, const morris_position *position, morris_value *value, morris_error *error);
/* Takes a position in any notation, such as "white d7 g7 g1 black d5 a4 g4 b". */
int morris_probe_text(morris_db db, const char *text, morris_value *value, morris_error *error);
/* Works on all cores, and is much quicker than a loop. `stop` may be NULL. If it is not,
 * another thread or a signal handler ends the call early by setting it to 1. */
int morris_probe_many(morris_db db, const morris_position *positions, size_t count, morris_value *values,
                      const volatile int32_t *stop, morris_error *error);
/* Lists the legal moves, best first, in an array that has room for so many. */
int morris_moves(morris_db db, const morris_position *position, morris_move *moves, size_t room, size_t *count,
                 morris_error *error);
/* Like morris_children, but with the values, and each position's moves best first. A step has the value
 * of the best move that it begins. The call shares its work and stops as morris_probe_many does. */
int morris_moves_many(morris_db db, const morris_position *positions, size_t count, int by_steps,
                      morris_child *children, size_t room, size_t *total, const volatile int32_t *stop,
                      morris_error *error);

/* The rules alone, which need no database. `rules` is a name such as "standard". */

/* A name that is too long for its field is given as "#" and a number, which every function takes in its place.
 * morris_format spells it out. */
typedef struct {
	char name[64];         /* in the one spelling that a database gives too */
	morris_position start; /* the empty board */
	uint8_t line_count;
	uint8_t lines[20][3];  /* each from one end through its middle to the other */
} morris_rules_info;

enum { MORRIS_NOBODY = -1 };

typedef struct {
	int8_t over;
	int8_t winner;   /* MORRIS_WHITE, MORRIS_BLACK or MORRIS_NOBODY */
	char reason[32]; /* such as "no legal move", or empty while the game goes on */
} morris_outcome;

/* The notations of morris_format. 512 bytes hold a position in any of them, but a picture in SVG takes up to 8,192.
 * MORRIS_RULES_NAME writes the whole name of the position's rules. */
enum { MORRIS_PLAIN = 0, MORRIS_FEN = 1, MORRIS_DIAGRAM = 2, MORRIS_SVG = 3, MORRIS_RULES_NAME = 4 };

int morris_describe_rules(const char *rules, morris_rules_info *info, morris_error *error);
int morris_parse(const char *rules, const char *text, morris_position *position, morris_error *error);
int morris_format(const char *rules, const morris_position *position, int notation, char *text, size_t room,
                  morris_error *error);
/* Like morris_moves, but every value is MORRIS_UNKNOWN. */
int morris_legal_moves(const char *rules, const morris_position *position, morris_move *moves, size_t room,
                       size_t *count, morris_error *error);
/* Lists the legal moves of one position after another, each with the value MORRIS_UNKNOWN. With `by_steps` it lists
 * the steps that can come next instead, after which a capture may be owed. To learn the room that
 * is needed, give NULL for `children` and 0 for `room`: the call then only counts. */
int morris_children(const char *rules, const morris_position *positions, size_t count, int by_steps,
                    morris_child *children, size_t room, size_t *total, morris_error *error);
/* Plays any number of moves, with blanks between them. `after` may be `position` itself.
 * The outcome is a draw also if the moves have led to the last position for the third time. */
int morris_play(const char *rules, const morris_position *position, const char *moves, morris_position *after,
                morris_outcome *outcome, morris_error *error);

#ifdef __cplusplus
}
#endif

#endif
