/* Everything that one run needs, loaded from its files: the program, the world and the goals. */
#ifndef SETUP_H
#define SETUP_H

#include "runtime/os/files.h"
#include "runtime/run/result.h"

typedef enum { MODE_OF_BOARD, MODE_NORMAL, MODE_IMMEDIATE } Mode;

/* What the user asked of a run. */
typedef struct {
    const char *world, *png, *gif; /* paths, or NULL */
    const Source *world_source;    /* a world in memory, for when there is no such path; or NULL */
    Paths goals;
    const char *encoding;
    bool headless, json, paused, close, force;
    int mode;
    long long max_steps, max_depth;
    double speed; /* actions a second, or infinity */
} RunOptions;

extern const RunOptions default_run_options;

typedef struct {
    Arena *arena;
    Diagnostics diagnostics; /* with errors, the rest may be missing */
    Program program;
    ARRAY(const char *) entries; /* the procedures to choose from, where there is no main program */
    const World *world;
    const Source *world_source; /* NULL for the program's default world */
    Goals goals;
    /* Each file's stamp from before it was read, so that a save during loading shows as a change. */
    unsigned long long program_stamp, world_stamp;
    unsigned long long *goal_stamps; /* one for each of the options' goals */
} Setup;

/* Where the program comes from: karelc compiles it, an executable holds it. */
typedef struct Loader {
    /* Fills in setup->program, or reports errors. A watched program calls the runtime for each command. */
    void (*load)(const struct Loader *loader, Setup *setup, bool watched);
    const char *path;  /* the file to load again when it changes, or NULL */
    const char *entry; /* the procedure to run as the main program, or NULL */
    /* Takes the open window over, to edit the program in it, and returns the exit status. NULL if nothing can. */
    int (*edit)(const struct Loader *loader, const RunOptions *options);
} Loader;

Setup *setup_new(void);

/* With no loader there is no program, and the world may be of either language. */
Setup *setup_load(const Loader *loader, const RunOptions *options, bool watched);
void setup_free(Setup *setup);

/* Reads a world file, with the mode that the options ask for; NULL after errors. */
World *setup_read_world(const char *path, Language language, const RunOptions *options, Diagnostics *diagnostics);
World *setup_read_any_world(const char *path, const RunOptions *options, Diagnostics *diagnostics);

Limits limits_of(const RunOptions *options);

#endif
