#include "compiler/studio/start.h"

#include "compiler/studio/desk.h"
#include "compiler/studio/map.h"
#include "compiler/studio/teach/teach.h"
#include "compiler/studio/who.h"
#include "runtime/os/desktop.h"
#include "runtime/os/system.h"
#include "runtime/run/report.h"
#include "runtime/text/messages.h"
#include "runtime/view/window.h"

static void open_files(Studio *studio, Paths paths)
{
    Arena *arena = arena_new();
    Work work = work_new();
    const char *extra = work_take_files(&work, arena, paths);
    work_find_world(&work, arena);
    if (extra)
        studio_say(studio, file_base_name(extra), sentence_at_line(arena, 0, one_file_too_many()));
    else
        desk_open(studio, &work);
    arena_free(arena);
}

void studio_start(Studio *studio)
{
    studio_open(studio, (Openers){open_files, teach_open, teach_grade_class});
    map_open(studio);
}

typedef struct {
    Studio *studio;
    const Work *work;
} FirstWork;

static void open_first_work(void *target, int command, int value)
{
    (void)command, (void)value;
    const FirstWork *first = target;
    desk_open(first->studio, first->work);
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
    Handler open = {open_first_work, &(FirstWork){&studio, work}, 0, 0};
    if (work && work->program)
        handler_run(open);
    else if (work)
        who_greet(&studio, open);
    window_show(&studio.ui);
    studio_close(&studio);
    desktop_forget_messages();
    return system_interrupted() ? STATUS_INTERRUPTED : STATUS_SUCCESS;
}
