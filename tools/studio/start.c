#include "tools/studio/start.h"

#include "runtime/run/report.h"
#include "runtime/view/window.h"
#include "tools/studio/address.h"
#include "tools/studio/chapter_page.h"
#include "tools/studio/pages.h"
#include "tools/studio/program_page.h"
#include "tools/studio/teach/teach.h"

typedef struct {
    Studio *studio;
    Work work;
} Opening;

static void open_work(void *target, int command, int value)
{
    (void)command, (void)value;
    const Opening *opening = target;
    program_page_open(opening->studio, &opening->work);
}

static bool open_carried_work(Studio *studio, const char *path)
{
    Arena *arena = arena_new();
    CarriedWork work = {0};
    bool is_carried = hand_in_read_work(arena, path, &work);
    if (is_carried && !work.problem) {
        who_offer_work(studio, arena, work);
        return true;
    }
    if (is_carried)
        studio_say(studio, file_base_name(path), work.problem);
    arena_free(arena);
    return is_carried;
}

/* Returns false for any zip but a link's or a pupil's. */
static bool open_own_zip(Studio *studio, const char *path)
{
    if (!link_is_in_file(path))
        return open_carried_work(studio, path);
    Link link;
    const char *problem = link_read_file(studio->arena, path, &link);
    if (problem)
        studio_say(studio, file_base_name(path), problem);
    else
        link_open(studio, link);
    return true;
}

/* It is all in the studio's arena, since the answer to who is there comes later. */
static void open_files(Studio *studio, Paths paths)
{
    if (paths.count == 1 && open_own_zip(studio, paths.items[0]))
        return;
    Arena *arena = studio->arena;
    Opening *opening = ARENA_NEW(arena, Opening, 1);
    *opening = (Opening){studio, work_new()};
    const char *extra = work_take_files(&opening->work, arena, paths_copy(arena, paths));
    work_find_world(&opening->work, arena);
    if (extra)
        studio_say(studio, file_base_name(extra), sentence_at_line(arena, 0, one_file_too_many()));
    else
        who_greet(studio, (Handler){open_work, opening, 0, 0});
}

void studio_start(Studio *studio)
{
    studio_open(studio, (Openers){open_files, teach_open, marking_open, journey_go_on});
    map_open(studio);
}

int studio_run(const Work *work, Diagnostics *diagnostics)
{
    const char *failure = window_open();
    if (failure) {
        report_error(diagnostics, (Span){0}, _("cannot open the window: %s"), failure);
        return report_errors(diagnostics, false);
    }
    Studio studio;
    studio_start(&studio);
    Opening first = {&studio, work ? *work : work_new()};
    if (first.work.program)
        program_page_open(&studio, work);
    else if (work && !(work->exercise && open_own_zip(&studio, work->exercise)))
        who_greet(&studio, (Handler){open_work, &first, 0, 0});
    window_show(&studio.ui);
    studio_close(&studio);
    desktop_forget_messages();
    return system_interrupted() ? STATUS_INTERRUPTED : STATUS_SUCCESS;
}
