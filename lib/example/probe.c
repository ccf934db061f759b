/* Prints the value and the best move of each position: probe DATABASE POSITION... */

#include <stdio.h>
#include <stdlib.h>

#include "morris.h"

static morris_error error;

static void check(int code) {
	if (code != MORRIS_OK) {
		fprintf(stderr, "probe: %s\n", error.message);
		exit(1);
	}
}

static void print_value(morris_value value) {
	switch (value.result) {
	case MORRIS_WIN: printf("win"); break;
	case MORRIS_DRAW: printf("draw"); break;
	case MORRIS_LOSS: printf("loss"); break;
	default: printf("unknown");
	}
	if (value.plies != MORRIS_NO_DISTANCE)
		printf(" in %d", value.plies);
}

int main(int argc, char **argv) {
	if (argc < 3) {
		fprintf(stderr, "usage: probe DATABASE POSITION...\n");
		return 2;
	}
	morris_db db;
	morris_db_info info;
	check(morris_open(argv[1], 0, &db, &error));
	check(morris_describe_db(db, &info, &error));

	size_t count = (size_t)argc - 2;
	morris_position *positions = calloc(count, sizeof *positions);
	morris_value *values = calloc(count, sizeof *values);
	if (!positions || !values) {
		perror("probe");
		return 1;
	}
	for (size_t i = 0; i < count; i++)
		check(morris_parse(info.rules, argv[2 + i], &positions[i], &error));
	check(morris_probe_many(db, positions, count, values, NULL, &error));

	for (size_t i = 0; i < count; i++) {
		morris_move moves[MORRIS_MAX_MOVES];
		size_t move_count;
		check(morris_moves(db, &positions[i], moves, MORRIS_MAX_MOVES, &move_count, &error));
		print_value(values[i]);
		if (move_count > 0 && values[i].result != MORRIS_UNKNOWN)
			printf(", by %s", moves[0].text);
		printf("\n");
	}

	free(positions);
	free(values);
	check(morris_close(db, &error));
	return 0;
}
