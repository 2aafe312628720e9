/* Every step is seen, so the run is never optimised, which could take longer than a key may wait. */
#include "tools/studio/preview.h"

#include "runtime/os/system.h"

#include <limits.h>

enum { MOST_PREVIEW_STEPS = 200000, MOST_PATH_STEPS = 40000, STEPS_BETWEEN_LOOKS = 256 };

static void light_if_an_end(Preview *preview, int first, int last)
{
    if (preview->first_lit == preview->last_lit && last > first &&
        (preview->first_lit == first || preview->first_lit == last)) {
        preview->first_lit = first;
        preview->last_lit = last;
    }
}

static void light_block(Node *node, void *preview)
{
    if (node_is_block(node))
        light_if_an_end(preview, node->place.line, node->block->end.line);
}

void preview_start(Preview *preview, const Tree *tree, const Program *program, const World *world, Limits limits,
                   int line)
{
    if (!preview->arena) {
        preview->arena = arena_new();
        preview->machine = machine_new(preview->arena);
    }
    preview_clear(preview);
    preview->path_arena = arena_new();
    preview->world = world_copy(preview->path_arena, world);
    preview->program = program;
    preview->first_lit = preview->last_lit = line;
    preview->lit_below = INT_MAX;
    for (int i = 0; i <= tree->procedures.count; i++) {
        const Procedure *procedure = tree_procedure(tree, i);
        if (procedure && procedure != tree->main)
            light_if_an_end(preview, procedure->place.line, procedure->end.line);
        if (procedure)
            nodes_visit(procedure->body, light_block, preview);
    }
    machine_start(preview->machine, program, world, limits);
}

/* Where the last step has left the robot, if that step was an action. */
static void note_action(Preview *preview, const Progress *progress, Point at, Heading heading)
{
    if (progress->actions > preview->actions && preview->steps.count < MOST_PATH_STEPS)
        ARRAY_PUSH(preview->path_arena, preview->steps, (PathStep){at, heading, preview->lit});
    preview->actions = progress->actions;
}

static bool see_step(void *context, const Progress *progress)
{
    Preview *preview = context;
    note_action(preview, progress, machine_robot_now(), (Heading)karel_now.heading);
    if (progress->depth <= preview->lit_below)
        preview->lit_below = INT_MAX;
    int line = program_line(preview->program, progress->site);
    preview->lit = progress->depth > preview->lit_below || (line >= preview->first_lit && line <= preview->last_lit);
    if (preview->lit && progress->kind == KAREL_CALLS && preview->lit_below == INT_MAX)
        preview->lit_below = progress->depth;
    return progress->steps % STEPS_BETWEEN_LOOKS == STEPS_BETWEEN_LOOKS - 1 && system_seconds() > preview->deadline;
}

bool preview_work(Preview *preview, double seconds)
{
    if (!preview->program)
        return false;
    preview->deadline = system_seconds() + seconds;
    const Progress *progress = machine_run(preview->machine, MOST_PREVIEW_STEPS, see_step, preview);
    if (progress->outcome != OUTCOME_RUNNING) {
        machine_store(preview->machine, preview->world);
        note_action(preview, progress, preview->world->robot, preview->world->heading);
        preview->path.end = preview->world;
    }
    preview->path = (PathPreview){preview->steps.items, preview->steps.count, preview->path.end, progress->outcome};
    if (preview->path.end || progress->steps >= MOST_PREVIEW_STEPS)
        preview_stop(preview);
    return preview->program != NULL;
}

void preview_stop(Preview *preview)
{
    preview->program = NULL;
}

void preview_clear(Preview *preview)
{
    arena_free(preview->path_arena);
    *preview = (Preview){.arena = preview->arena, .machine = preview->machine};
}

void preview_free(Preview *preview)
{
    preview_clear(preview);
    arena_free(preview->arena);
}
