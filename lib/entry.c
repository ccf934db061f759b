/* The functions of morris.h. Each hands on to its twin in Go, except in a forked child:
 * fork copies only one thread, and Go's runtime would wait for its others for ever.
 * So that test has to be made in C. The casts drop const, which Go cannot declare. */

#include <pthread.h>
#include <string.h>

#include "_cgo_export.h"

static int forked;

static void note_fork(void) { forked = 1; }

__attribute__((constructor)) static void watch_for_forks(void) { pthread_atfork(NULL, NULL, note_fork); }

static int refuse(morris_error *error) {
	if (error)
		strcpy(error->message, "Morris cannot run in a process that was forked after it was loaded: "
		                       "load it after the fork, or start the process afresh, as Python's start method \"spawn\" does");
	return MORRIS_FORKED;
}

#define GO(name, ...) (forked ? refuse(error) : morris_go_##name(__VA_ARGS__, error))

int morris_open(const char *path, int64_t cache_bytes, morris_db *db, morris_error *error) {
	return GO(open, (char *)path, cache_bytes, db);
}

int morris_close(morris_db db, morris_error *error) { return GO(close, db); }

int morris_describe_db(morris_db db, morris_db_info *info, morris_error *error) { return GO(describe_db, db, info); }

int morris_probe(morris_db db, const morris_position *position, morris_value *value, morris_error *error) {
	return GO(probe, db, (morris_position *)position, value);
}

int morris_probe_text(morris_db db, const char *text, morris_value *value, morris_error *error) {
	return GO(probe_text, db, (char *)text, value);
}

int morris_probe_many(morris_db db, const morris_position *positions, size_t count, morris_value *values,
                      const volatile int32_t *stop, morris_error *error) {
	return GO(probe_many, db, (morris_position *)positions, count, values, (int32_t *)stop);
}

int morris_moves(morris_db db, const morris_position *position, morris_move *moves, size_t room, size_t *count,
                 morris_error *error) {
	return GO(moves, db, (morris_position *)position, moves, room, count);
}

int morris_moves_many(morris_db db, const morris_position *positions, size_t count, int by_steps,
                      morris_child *children, size_t room, size_t *total, const volatile int32_t *stop,
                      morris_error *error) {
	return GO(moves_many, db, (morris_position *)positions, count, by_steps, children, room, total, (int32_t *)stop);
}

int morris_describe_rules(const char *rules, morris_rules_info *info, morris_error *error) {
	return GO(describe_rules, (char *)rules, info);
}

int morris_parse(const char *rules, const char *text, morris_position *position, morris_error *error) {
	return GO(parse, (char *)rules, (char *)text, position);
}

int morris_format(const char *rules, const morris_position *position, int notation, char *text, size_t room,
                  morris_error *error) {
	return GO(format, (char *)rules, (morris_position *)position, notation, text, room);
}

int morris_legal_moves(const char *rules, const morris_position *position, morris_move *moves, size_t room,
                       size_t *count, morris_error *error) {
	return GO(legal_moves, (char *)rules, (morris_position *)position, moves, room, count);
}

int morris_children(const char *rules, const morris_position *positions, size_t count, int by_steps,
                    morris_child *children, size_t room, size_t *total, morris_error *error) {
	return GO(children, (char *)rules, (morris_position *)positions, count, by_steps, children, room, total);
}

int morris_play(const char *rules, const morris_position *position, const char *moves, morris_position *after,
                morris_outcome *outcome, morris_error *error) {
	return GO(play, (char *)rules, (morris_position *)position, (char *)moves, after, outcome);
}
