#include "tools/solve/spell.h"

/* The search does not count visits, since a line that it puts in late was passed before. So the draft runs again. */
static void count_visits(const Puzzle *puzzle, const Draft *draft, int visits[][KIND_COUNT])
{
    Arena *arena = arena_new();
    unsigned char *kinds = puzzle_kinds(arena, puzzle);
    ARRAY(int) calls = {0};
    int pose = puzzle->start;
    int unlit = puzzle->unlit.count;
    for (int at = MAIN; unlit > 0 || !puzzle->world->immediate;) {
        if ((at = draft->lines[at].next) == NO_LINE) {
            if (calls.count == 0)
                break;
            at = calls.items[--calls.count];
            continue;
        }
        const DraftLine *line = &draft->lines[at];
        visits[at][kinds[square_ahead(puzzle, pose)]]++;
        if (!(line->acts & sight_at(puzzle, kinds, pose)))
            continue;
        if (line->code >= CODE_CALL) {
            ARRAY_PUSH(arena, calls, at);
            at = line->code - CODE_CALL;
        } else if (line->code == CODE_SWITCH) {
            unlit += switch_kind(&kinds[pose >> 2]);
        } else {
            pose = pose_after(puzzle, pose, line->code);
        }
    }
    arena_free(arena);
}

WrittenOut spell_draft(Arena *arena, const Puzzle *puzzle, const Draft *draft)
{
    int visits[COUNT_OF(draft->lines)][KIND_COUNT] = {0};
    count_visits(puzzle, draft, visits);
    WrittenOut spelling = {0};
    for (int body = MAIN; body < draft->body_count; body++) {
        if (body != MAIN)
            ARRAY_PUSH(arena, spelling.code, CODE_NEXT_BODY);
        for (const DraftLine *before = &draft->lines[body]; before->next != NO_LINE;
             before = &draft->lines[before->next]) {
            Conditions conditions = guard_conditions(guard_after(draft, before), visits[before->next], &spelling.steps);
            for (int i = 0; i < conditions.length; i++)
                ARRAY_PUSH(arena, spelling.code, conditions.codes[i]);
            ARRAY_PUSH(arena, spelling.code, draft->lines[before->next].code);
        }
    }
    return spelling;
}
