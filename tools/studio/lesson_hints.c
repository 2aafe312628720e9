#include "tools/studio/lesson_hints.h"

#include "tools/school/repair/for_pupil.h"

typedef enum {
    HINT_HIDDEN,
    HINT_WRITTEN,

    /* These are about one revision of the text. */
    HINT_SEARCHING,
    HINT_NONE_FOUND,
    HINT_NONE_NEEDED,
    HINT_THAT,
    HINT_WHERE,
    HINT_WHAT,

    HINT_STALE, /* It keeps the hint's place, so that the text does not jump under the pupil's typing. */
} HintState;

struct Hints {
    LiveRun *run;
    const Exercise *exercise;
    HintState state;
    int number; /* of the written one, from 1 */

    Checker *checker; /* The lesson's may be busy with a check. */
    Arena *search_arena;
    RepairSearch *search;
    long long revision;
    const char *language; /* of the messages, in which the search has worded its edit */
};

static void drop_search(void *target)
{
    Hints *hints = target;
    arena_free(hints->search_arena);
    hints->search_arena = NULL;
    hints->search = NULL;
}

Hints *hints_new(LiveRun *run)
{
    Hints *hints = ARENA_NEW(run->lesson->arena, Hints, 1);
    *hints = (Hints){run, .exercise = &run->lesson->exercise};
    arena_defer(run->lesson->arena, drop_search, hints);
    return hints;
}

/* It is worked out at each use, so that not one frame shows a hint for another text. */
static HintState state_of(const Hints *hints)
{
    if (hints->state < HINT_SEARCHING)
        return hints->state;
    bool is_current =
        hints->revision == hints->run->box->document->revision && strcmp(hints->language, messages_language()) == 0;
    return is_current ? hints->state : HINT_STALE;
}

static HintState next_state(const Hints *hints)
{
    HintState state = state_of(hints);
    switch (state) {
    case HINT_HIDDEN:
    case HINT_WRITTEN:
        if (hints->number < exercise_hints(hints->exercise).count)
            return HINT_WRITTEN;
        if (hints->run->lesson->kind != LESSON_TO_WRITE)
            return HINT_HIDDEN;
        return hints->run->language->has_tree && exercise_shows_repairs(hints->exercise) ? HINT_SEARCHING : HINT_HIDDEN;
    case HINT_STALE: return HINT_SEARCHING;
    case HINT_THAT: return HINT_WHERE;
    case HINT_WHERE: return HINT_WHAT;
    default: return HINT_HIDDEN;
    }
}

static const RepairEdit *edit_of(const Hints *hints)
{
    return repair_found(hints->search)->edits.items;
}

static void start_search(Hints *hints)
{
    const TextBox *box = hints->run->box;
    drop_search(hints);
    hints->revision = box->document->revision;
    hints->language = messages_language();
    if (!hints->checker)
        hints->checker =
            checker_new(hints->exercise, default_check_options, &(Diagnostics){.arena = hints->run->lesson->arena});
    if (!hints->checker) { /* The check tells of a fault in the exercise. */
        hints->state = HINT_NONE_FOUND;
        return;
    }
    Arena *arena = hints->search_arena = arena_new();
    hints->search = repair_start(arena, hints->exercise, hints->checker, document_copy(box->document, arena),
                                 box->pane->typing.front, 1);
}

/* A line of Robotín may be the whole program, so the cursor goes to where the two texts part. */
static void move_cursor_to_edit(const Hints *hints)
{
    Document *document = hints->run->box->document;
    const char *repaired = repair_found(hints->search)->source->text;
    Range line = document_line(document, MIN(edit_of(hints)->line, document_line_count(document)) - 1);
    int place = 0;
    while (place < line.end && document->source.text[place] == repaired[place])
        place++;
    place = place < line.start ? line.end : place_of_character(&document->source, place);
    document_select(document, place, place);
}

void hints_next(Hints *hints)
{
    hints->state = next_state(hints);
    if (hints->state == HINT_HIDDEN) {
        hints->number = 0;
    } else if (hints->state == HINT_WRITTEN) {
        hints->number++;
    } else if (hints->state == HINT_SEARCHING) {
        start_search(hints);
    } else if (hints->state == HINT_WHERE) {
        move_cursor_to_edit(hints);
    }
}

bool hints_work(Hints *hints, double seconds)
{
    if (state_of(hints) != HINT_SEARCHING)
        return false;
    if (!repair_continue(hints->search, seconds))
        return true;
    if (repair_is_needless(hints->search))
        hints->state = HINT_NONE_NEEDED;
    else
        hints->state = repair_is_for_pupil(hints->exercise, repair_found(hints->search)) ? HINT_THAT : HINT_NONE_FOUND;
    return true;
}

const char *hints_label(const Hints *hints)
{
    HintState next = next_state(hints);
    if (hints->state == HINT_HIDDEN)
        return next == HINT_HIDDEN ? NULL : N_("Hint");
    switch (next) {
    case HINT_WRITTEN: return N_("Next hint");
    case HINT_SEARCHING: return N_("And my program?");
    case HINT_WHERE: return N_("Where?");
    case HINT_WHAT: return N_("What change?");
    default: return N_("Hide the hint");
    }
}

const char *hints_text(const Hints *hints, Arena *arena)
{
    Texts written = exercise_hints(hints->exercise);
    switch (state_of(hints)) {
    case HINT_WRITTEN:
        return arena_printf(arena, _("Hint %d of %d: %s"), hints->number, written.count,
                            written.items[hints->number - 1]);
    case HINT_SEARCHING: return _("Looking at your program…");
    case HINT_NONE_FOUND: return _("There is no hint for this program. Work on it, and see what the check says.");
    case HINT_NONE_NEEDED: return _("Your program needs no hint: it works. Press Play.");
    case HINT_THAT: return _("Your program is just one change from right. Can you find it?");
    case HINT_WHERE: return arena_printf(arena, _("The change is at line %d, near the cursor."), edit_of(hints)->line);
    case HINT_WHAT: return edit_of(hints)->sentence;
    case HINT_STALE: return _("You have changed your program. Try it, or ask for a new hint.");
    default: return NULL;
    }
}
