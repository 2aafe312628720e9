#include "tools/school/report/report.h"

#include "tools/school/exercise/prose.h"
#include "tools/school/grade/items.h"
#include "tools/school/report/parts.h"

static void write_task(HtmlPage *page, const Task *task)
{
    html(page, "<div class=\"card\"><h3>%s</h3><div class=\"pictures\">\n",
         task->world->title ? task->world->title : exercise_file_stem(page->arena, task->name));
    html_figure(page, (WorldView){.world = task->world}, _("At the start"));
    ARRAY_EACH (const World *const, goal, task->goals)
        html_figure(page, (WorldView){*goal, .is_goal = true}, goal == task->goals.items ? _("Goal") : _("Or this"));
    html(page, "</div></div>\n");
}

/* That of the program which the pupil is given; without one, the user's. */
static Tongue tongue_of_exercise(Arena *arena, const Exercise *exercise)
{
    const char *start = exercise_start_text(arena, exercise, IN_KAREL);
    if (!start)
        return tongue_of_user();
    return front_parse(source_of_text(arena, "start.karel", start), (FrontOptions){0}, &(Diagnostics){.arena = arena})
        ->tongue;
}

void html_prose(HtmlPage *page, const Exercise *exercise, const char *text)
{
    Prose prose = prose_of(page->arena, text, exercise_language(exercise), tongue_of_exercise(page->arena, exercise));
    html(page, "<div class=\"statement\">");
    for (size_t start = 0, end = 0; prose.text[start]; start = end) {
        char kind = prose.kinds[start];
        while (prose.text[end] &&
               (prose.kinds[end] == kind || (prose_is_block(kind) && prose_is_block(prose.kinds[end]))))
            end++;
        const char *part = arena_copy(page->arena, prose.text + start, end - start);
        if (prose_is_block(kind))
            html(page, "<pre>%s</pre>", part);
        else
            html(page, kind == PROSE_INLINE ? "<code>%s</code>" : "%s", part);
    }
    html(page, "</div>");
}

static void write_statement(HtmlPage *page, const Exercise *exercise)
{
    Texts required = score_requirements(page->arena, exercise);
    html(page, "<div class=\"card\">\n");
    html_prose(page, exercise, exercise_statement(exercise));
    ARRAY_EACH (const char *, sentence, required)
        html(page, "<p><b>%s</b></p>\n", *sentence);
    html(page, "<p>%s</p>\n</div>\n",
         exercise->patterns.count ? _("Your program must work in the worlds below, and in many others like them.")
                                  : _("Your program must work in each of the worlds below."));
}

static Bytes statement_page(Arena *arena, const Exercise *exercise)
{
    HtmlPage page = {arena, &(Gallery){.arena = arena}, .out = {0}};
    page_open(&page, _("Exercise"), exercise_title(exercise));
    write_statement(&page, exercise);
    ARRAY_EACH (const Task, task, exercise->tasks)
        write_task(&page, task);
    Texts hints = exercise_hints(exercise);
    for (int i = 0; i < hints.count; i++) {
        html(&page, "<details class=\"card\"><summary>%s</summary>", arena_printf(arena, _("Hint %d"), i + 1));
        html_prose(&page, exercise, hints.items[i]);
        html(&page, "</details>\n");
    }
    html(&page, "<p class=\"soft\">%s</p>\n", _("To begin, open karelc and drop the zip on its window."));
    return page_close(&page);
}

/* A teacher's notes stay behind. What made the exercise Robotín's may stay behind too, so the language is written. */
static const char *settings_text(Arena *arena, const Exercise *exercise, const char *old)
{
    const char *text = exercise_settings_without_comments(arena, old);
    if (exercise->settings.language || exercise->language == KAREL_LANGUAGE_KAREL)
        return text;
    return arena_printf(arena, "language: %s\n%s", language_names[exercise->language], text);
}

static void add_text(Arena *arena, ZipMembers *members, const Exercise *exercise, const char *name, const char *text)
{
    /* The mark holds even where the pupil's own files need --encoding. */
    if (!unicode_is_ascii(text, strchr(text, '\0')))
        text = arena_printf(arena, UNICODE_BYTE_ORDER_MARK "%s", text);
    if (*text)
        ARRAY_PUSH(arena, *members,
                   (ZipMember){arena_printf(arena, "%s/%s", exercise->files.name, name), {text, strlen(text)}, NULL});
}

ZipMembers hand_out_texts(Arena *arena, const Exercise *exercise)
{
    const ExerciseFiles *files = &exercise->files;
    ZipMembers members = {0};
    const char *settings = "";
    ARRAY_EACH (const ExerciseFile, file, files->list) {
        FileRole role = exercise_file_role(files, file->name);
        if (role != ROLE_WORLD && role != ROLE_GOAL && role != ROLE_SETTINGS && role != ROLE_START)
            continue;
        const Source *source = exercise_file_source(files, file, exercise->encoding, &(Diagnostics){.arena = arena});
        if (!source) /* A starting program that cannot be read has been warned of. */
            continue;
        const char *city = role == ROLE_WORLD ? project_city_start(source) : NULL; /* A project has a program too. */
        const char *text = city ? city : source->text;
        bool keeps_name = role != ROLE_WORLD || file_ends_in(file->name, ENDING_TXT);
        if (role == ROLE_SETTINGS) {
            settings = text;
            continue;
        }
        /* An empty file is the empty city, and a single world may have any ending. */
        const char *name = keeps_name ? file->name : arena_printf(arena, "%s.txt", files->name);
        add_text(arena, &members, exercise, name, *text || role == ROLE_START ? text : "\n");
    }
    add_text(arena, &members, exercise, SETTINGS_FILE, settings_text(arena, exercise, settings));
    if (exercise->readme && exercise_statement(exercise) == exercise->readme)
        add_text(arena, &members, exercise, README_FILE, exercise->readme);
    return members;
}

ZipMembers hand_out_members(Arena *arena, const Exercise *exercise)
{
    ZipMembers members = {0};
    const char *page = arena_printf(arena, "%s/" HAND_OUT_PAGE, exercise->files.name);
    ARRAY_PUSH(arena, members, (ZipMember){page, statement_page(arena, exercise), NULL});
    ZipMembers texts = hand_out_texts(arena, exercise);
    ARRAY_EACH (const ZipMember, text, texts)
        ARRAY_PUSH(arena, members, *text);
    return members;
}
