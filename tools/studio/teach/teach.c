#include "tools/studio/teach/teach.h"

#include "tools/studio/pages.h"

enum { ASK_NAME, COPY, CANCEL, CREATE, OPEN, CHOOSE_FOLDER, PICK_TRACK, GRADE, GRADE_TRACK, GRADE_OWN };

typedef struct {
    Arena *arena;
    Studio *studio;
    Paths folders;
    Texts folder_titles;
    const char *own_term; /* the first of the teacher's folders that has exercises, or NULL */
    Levels levels;
    const char **titles; /* of the levels */
    int track;
    NameField name; /* its pane is there while a new exercise is being named */
    Language language;
    const Level *model; /* that it is to be a copy of, or NULL */
    Scroll folder_scroll, level_scroll;
} Teach;

/* The folder's name is that of the hand-out and the report, so it is shown too. */
static void list_exercise(Teach *self, const char *path)
{
    const char *folder = file_real_path(self->arena, path);
    if (!folder || file_kind(folder) != FILE_FOLDER || file_is_hidden(path))
        return;
    ARRAY_EACH (const char *, listed, self->folders)
        if (strcmp(*listed, folder) == 0)
            return;
    Diagnostics ignored = {.arena = arena_new()};
    Exercise exercise = exercise_load(folder, (ExerciseOptions){0}, &default_run_options, &ignored);
    const char *title = exercise_title(&exercise);
    const char *name = exercise.files.name;
    ARRAY_PUSH(self->arena, self->folders, folder);
    ARRAY_PUSH(self->arena, self->folder_titles,
               arena_printf(self->arena, strcmp(title, name) ? "%s (%s)" : "%s", title, name));
    arena_free(ignored.arena);
}

static void show(void *target)
{
    Teach *self = target;
    const Pupil *user = &self->studio->pupil;
    const char *const places[] = {user->work_folder, user->usual_folder};
    const char *last = notes_get(&user->settings, self->arena, "exercise-folder");
    self->folders.count = self->folder_titles.count = 0;
    self->own_term = NULL;
    if (last)
        list_exercise(self, last);
    for (int i = 0; i < COUNT_OF(places); i++) {
        Paths all = {0};
        const char *folder = folder_path(self->arena, places[i], OWN_EXERCISES);
        folder_list(self->arena, folder, &all);
        if (all.count > 1 && !self->own_term)
            self->own_term = folder;
        ARRAY_EACH (const char *, path, all)
            list_exercise(self, *path);
    }
    for (int i = 0; i < self->levels.count; i++)
        self->titles[i] = level_title(self->arena, &self->levels.items[i]);
}

static const char *own_folder(const Teach *self, const char *name)
{
    return folder_path(self->arena, folder_path(self->arena, self->studio->pupil.work_folder, OWN_EXERCISES), name);
}

/* Returns NULL, or why not. */
static const char *save_files(Arena *arena, const char *folder, ZipMembers files)
{
    ARRAY_EACH (const ZipMember, file, files) {
        const char *path = folder_path(arena, folder, file->name);
        if (file->problem)
            return arena_printf(arena, "%s: %s", file->name, file->problem);
        if (!folder_make(folder) || !file_save(path, file->bytes.start, file->bytes.size, false))
            return cannot_save(arena, path);
    }
    return NULL;
}

/* Returns NULL, or why not. */
static const char *create(Teach *self)
{
    Arena *arena = self->arena;
    const char *name = name_field_text(&self->name, arena);
    if (name_problem(name))
        return name_problem(name);
    const char *folder = own_folder(self, name);
    if (file_exists(folder))
        return _("You have an exercise of that name already.");
    const char *settings = arena_printf(arena, "language: %s\ntitle: %s\n", language_names[self->language], name);
    ZipMembers files = {&(ZipMember){SETTINGS_FILE, {settings, strlen(settings)}, NULL}, 1, 1};
    if (self->model)
        files = level_copy(arena, self->model, name);
    const char *problem = save_files(arena, folder, files);
    if (problem)
        return problem;
    self->name.pane = NULL;
    maker_open(self->studio, folder);
    return NULL;
}

static ExerciseFiles files_of(Arena *arena, const char *path)
{
    ExerciseFiles files = {0};
    exercise_files_read(path, &files, &(Diagnostics){.arena = arena});
    return files;
}

/* A zip cannot be edited, and what a browser opens is gone with the tab. Answers are found by the exercise's name, so
 * the copy keeps that, and another exercise that has it gets a number. */
static void open_own_copy(Teach *self, ExerciseFiles files)
{
    Arena *arena = self->arena;
    const char *problem = name_problem(files.name);
    const char *folder = own_folder(self, files.name);
    bool is_there = bytes_are_equal(zip_pack(arena, files.list), zip_pack(arena, files_of(arena, folder).list));
    const char *aside = NULL;
    if (!problem && !is_there && file_exists(folder))
        aside = file_free_name(arena, (NumberedNames){folder, " %d", "", .first = 2});
    if (aside && !folder_rename(folder, aside))
        problem = cannot_save(arena, aside);
    if (!problem && !is_there)
        problem = save_files(arena, folder, files.list);
    if (problem) {
        studio_say(self->studio, _("This cannot be opened"), problem);
        return;
    }
    maker_open(self->studio, folder);
    if (aside)
        studio_say(self->studio, files.name,
                   arena_printf(arena, _("You had another exercise of this name. It is now called %s."),
                                file_base_name(aside)));
}

/* A folder of other things must not get an exercise's files by a slip. A folder of exercises is a term to grade. */
static void open_folder(void *target, const char *path)
{
    Teach *self = target;
    Diagnostics ignored = {.arena = self->arena};
    if (exercises_load(path, (ExerciseOptions){0}, &default_run_options, &ignored).term) {
        marking_choose_class(self->studio, path, self->arena);
        return;
    }
    Paths all = {0};
    folder_list(self->arena, path, &all);
    ExerciseFiles files = files_of(self->arena, path);
    bool needs_copy = files_are_downloads || file_kind(path) != FILE_FOLDER;
    bool is_class =
        (all.count > 0 || needs_copy) && ignored.errors && marking_is_class((Paths){.items = &path, .count = 1});
    if (is_class || (needs_copy && files.list.count == 0)) {
        studio_say(self->studio, file_base_name(path),
                   _("This folder is not an exercise. Choose one with worlds, or an empty one. To grade a class, "
                     "open its exercise or level first."));
        return;
    }
    if (needs_copy) {
        open_own_copy(self, files);
        return;
    }
    notes_set(&self->studio->pupil.settings, "exercise-folder", path);
    maker_open(self->studio, path);
}

static void run(void *target, int command, int value)
{
    Teach *self = target;
    Studio *studio = self->studio;
    switch (command) {
    case ASK_NAME:
        self->language = (Language)value;
        self->model = NULL;
        self->name = name_field_new(self->arena, &studio->ui, "", (Handler){run, self, CREATE, 0});
        break;
    case COPY:
        self->model = &self->levels.items[value];
        self->name = name_field_new(self->arena, &studio->ui, "", (Handler){run, self, CREATE, 0});
        break;
    case CREATE: self->name.problem = create(self); break;
    case OPEN: maker_open(studio, self->folders.items[value]); break;
    case CHOOSE_FOLDER:
        file_chooser_open(studio, (FileChoice){N_("Choose the exercise's zip or folder"), ENDING_ZIP,
                                               .takes_folder = true, .chosen = open_folder, self});
        break;
    case PICK_TRACK:
        self->track = value;
        self->level_scroll = (Scroll){0};
        break;
    case GRADE:
        marking_choose_class(
            studio, arena_printf(self->arena, "%s/%s", self->levels.items[value].track, self->levels.items[value].name),
            self->arena);
        break;
    case GRADE_TRACK: marking_choose_class(studio, program_languages[self->track].id, self->arena); break;
    case GRADE_OWN: marking_choose_class(studio, self->own_term, self->arena); break;
    default: self->name.pane = NULL;
    }
}

static void draw_row(Ui *ui, Rect rect, const char *text, const char *name, Handler handler)
{
    Rect card = ui_card_button(ui, rect, &(Button){.text = text, .name = name, .handler = handler});
    ui_label(ui, card, ui_pen(ui, TEXT_NORMAL, INK), ALIGN_LEFT, text);
}

static void draw_exercises(Teach *self, Ui *ui, Rect area)
{
    Layout column = ui_column(ui, area, GAP_NORMAL);
    layout_text(&column, ui_bold(ui, TEXT_HEADING, INK), _("Your exercises"));
    layout_remark(&column, _("Make one, hand it out, and grade what comes back."));
    Button fresh[] = {
        {"+", N_("New, for Karel"), .handler = {run, self, ASK_NAME, KAREL_LANGUAGE_KAREL}, BUTTON_PRIMARY},
        {"+", N_("New, for Robotín"), .handler = {run, self, ASK_NAME, KAREL_LANGUAGE_ROBOTIN}, BUTTON_PRIMARY},
    };
    layout_buttons(&column, fresh, COUNT_OF(fresh));
    layout_buttons(&column, &(Button){.label = N_("Open an exercise…"), .handler = {run, self, CHOOSE_FOLDER, 0}}, 1);
    if (self->own_term)
        layout_buttons(&column,
                       &(Button){.label = N_("Grade all your exercises…"), .handler = {run, self, GRADE_OWN, 0}}, 1);
    Layout list = ui_list_begin(ui, column.rest, GAP_TIGHT, &self->folder_scroll);
    for (int i = 0; i < self->folders.count; i++)
        draw_row(ui, layout_next(&list, ui->size.item), self->folder_titles.items[i],
                 file_base_name(self->folders.items[i]), (Handler){run, self, OPEN, i});
    ui_list_end(&list, &self->folder_scroll);
}

static void draw_levels(Teach *self, Ui *ui, Rect area)
{
    Layout column = ui_column(ui, area, GAP_NORMAL);
    layout_text(&column, ui_bold(ui, TEXT_HEADING, INK), _("Grade a level of the course"));
    layout_remark(&column, _("Click the level, and choose what the class handed in. Or make a copy, to change it into "
                             "an exercise of your own."));
    Button tracks[PROGRAM_LANGUAGE_COUNT];
    for (int i = 0; i < COUNT_OF(tracks); i++) {
        tracks[i] = (Button){.text = program_languages[i].name, .name = program_languages[i].id};
        tracks[i].handler = (Handler){run, self, PICK_TRACK, i};
        tracks[i].lit = i == self->track;
    }
    ui_tabs(ui, layout_next(&column, ui->size.control), tracks, COUNT_OF(tracks));
    layout_buttons(&column,
                   &(Button){.label = N_("Grade all levels…"), .handler = {run, self, GRADE_TRACK, 0}, BUTTON_PRIMARY},
                   1);
    Layout list = ui_list_begin(ui, column.rest, GAP_TIGHT, &self->level_scroll);
    for (int i = 0, number = 1; i < self->levels.count; i++) {
        const Level *level = &self->levels.items[i];
        if (strcmp(level->track, tracks[self->track].name) != 0)
            continue;
        Layout row = ui_row(ui, layout_next(&list, ui->size.item), GAP_TIGHT);
        const char *copy = arena_printf(ui->arena, "copy %s", level->name);
        layout_last_button(&row, &(Button){.label = N_("Make a copy"), .name = copy, {run, self, COPY, i}});
        draw_row(ui, row.rest, arena_printf(ui->arena, "%d. %s", number++, self->titles[i]), level->name,
                 (Handler){run, self, GRADE, i});
    }
    ui_list_end(&list, &self->level_scroll);
}

static void draw(void *target, Ui *ui, Rect area)
{
    Teach *self = target;
    Layout panes = ui_panes(ui, studio_page(self->studio, area, _("For teachers")).rest, GAP_WIDE);
    draw_exercises(self, ui, layout_next(&panes, layout_share(&panes, 0.5)));
    draw_levels(self, ui, panes.rest);
    if (self->name.pane) {
        Layout column = ui_dialog_begin(ui, ui->size.dialog, _("A new exercise"), (Handler){run, self, CANCEL, 0});
        name_field_draw(&self->name, &column, _("What shall it be called?"));
        ui_dialog_end(&column);
    }
}

static bool take_files(void *target, Paths paths)
{
    ExerciseFiles zipped = {0};
    if (file_ends_in(paths.items[0], ENDING_ZIP) && !marking_is_class(paths))
        zipped = files_of(((Teach *)target)->arena, paths.items[0]);
    bool is_exercise = file_kind(paths.items[0]) == FILE_FOLDER || exercise_file_with_role(&zipped, ROLE_SOLUTION);
    bool is_mine = is_exercise || marking_is_class(paths);
    if (is_exercise)
        open_folder(target, paths.items[0]);
    else if (is_mine)
        studio_say(((Teach *)target)->studio, file_base_name(paths.items[0]),
                   _("To grade a class, open its exercise or level first."));
    return is_mine;
}

void teach_open(Studio *studio)
{
    Arena *arena = arena_new();
    Teach *self = ARENA_NEW(arena, Teach, 1);
    *self = (Teach){arena, studio, .levels = course_levels_to_write(arena)};
    self->titles = ARENA_NEW(arena, const char *, self->levels.count);
    studio_push(studio, (Page){self, draw, .show = show, .take_files = take_files, .arena = arena});
}
