/* Finds out whose each file is. In a plain folder, each thing that it holds is a pupil's: a folder, a zip or a file.
 * At any depth, what an export says goes before that:
 *
 *     Jana Nová_4711_assignsubmission_file/a.txt            Moodle
 *     Submitted files/Jana Nová/Stairs/Version 1/a.txt      Teams
 *     Jana Nová.zip/hand-in.ini                             the studio
 *
 * Then each of a pupil's programs gets a row, and a pupil who has none gets a row that says why. */
#include "tools/school/grade/class.h"

#include "runtime/base/words.h"
#include "runtime/text/languages.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "tools/school/grade/answer.h"
#include "tools/school/grade/items.h"
#include "tools/school/grade/pupil_names.h"

#include <stdlib.h>
#include <string.h>

static const char TEAMS_SUBMITTED[] = "Submitted files", TEAMS_WORKING[] = "Working files",
                  TEAMS_VERSION[] = "Version ";

typedef enum { NAMED_BY_FILE, NAMED_BY_FOLDER, NAMED_BY_EXPORT } Naming;

typedef struct {
    const char *name, *key; /* the key tells namesakes apart */
    const char *number;     /* Moodle's, or NULL */
    Naming naming;
    const Item *home;
    int operand, index;
    ARRAY(Submission) rows;
    ARRAY(const Item *) others; /* files that are no programs */
    bool is_group;              /* other pupils were found inside */
    bool has_hand_out;
    Texts other_work; /* the names of what is for other exercises */
} Pupil;

typedef struct {
    Arena *arena;
    Paths paths;
    const Exercise *exercise;
    Diagnostics *diagnostics;
    ARRAY(Pupil *) pupils;
    int operand;
} Reader;

/* Where the walk stands. */
typedef struct {
    Pupil *pupil;
    bool in_online_text;
    bool settled; /* Moodle or Teams has named the pupil, so what lies deeper is named as that pupil pleased */
} Within;

static Pupil *pupil_for(Reader *self, Pupil wanted)
{
    ARRAY_EACH (Pupil *, each, self->pupils)
        if (strcmp((*each)->key, wanted.key) == 0)
            return *each;
    wanted.operand = self->operand;
    wanted.index = self->pupils.count;
    return ARRAY_PUSH(self->arena, self->pupils, (Pupil *)arena_copy(self->arena, &wanted, sizeof wanted));
}

/* Things of one name that stand side by side, like eva.txt and eva.docx, are one pupil's. */
static Pupil *pupil_at(Reader *self, const Item *item, const char *name, Naming naming)
{
    const char *key = arena_printf(self->arena, "%s%s", file_folder_prefix(self->arena, item->path),
                                   unicode_key(self->arena, name, strchr(name, '\0')));
    return pupil_for(self, (Pupil){name, key, .naming = naming, .home = item});
}

static Pupil *pupil_named_by(Reader *self, const Item *item, NameSide side)
{
    const char *name = google_name(self->arena, item, side);
    if (name)
        return pupil_at(self, item, name, NAMED_BY_EXPORT);
    return pupil_at(self, item, item_stem(self->arena, item), item->is_folder ? NAMED_BY_FOLDER : NAMED_BY_FILE);
}

static bool is_named(const Reader *self, const Item *item, const char *name)
{
    const char *stem = item_stem(self->arena, item);
    return strcmp(text_loose_key(self->arena, stem), text_loose_key(self->arena, name)) == 0;
}

/* A title in any language will do, so that the rows do not depend on the one that karelc speaks. */
static bool is_named_after_exercise(const Reader *self, const Item *item)
{
    const Exercise *exercise = self->exercise;
    for (int i = 0; i < TEXT_LANGUAGES; i++)
        ARRAY_EACH (const char *, title, exercise->settings.texts[TEXT_TITLE][i])
            if (is_named(self, item, *title))
                return true;
    return is_named(self, item, exercise->files.name) || is_named(self, item, exercise_title(exercise));
}

static bool holds_the_exercise(const Reader *self, const Item *folder)
{
    ARRAY_EACH (Item *, each, folder->items)
        if ((*each)->is_folder && is_named_after_exercise(self, *each))
            return true;
    return false;
}

/* Pupils hand back the worlds that they were given, which a hand-out has put into UTF-8. */
static bool is_given_world(const Reader *self, const Submission *row)
{
    const ExerciseFiles *files = &self->exercise->files;
    const char *encoding = self->exercise->encoding;
    FileRole role = exercise_file_role(files, row->name);
    Diagnostics ignored = {.arena = self->arena};
    ARRAY_EACH (const ExerciseFile, file, files->list)
        if ((role == ROLE_WORLD || role == ROLE_GOAL) && strcmp(file->name, row->name) == 0) {
            const Source *given = exercise_file_source(files, file, encoding, &ignored);
            const Source *returned =
                exercise_file_source(files, &(ExerciseFile){row->name, row->bytes, row->problem}, encoding, &ignored);
            return given && returned && strcmp(given->text, returned->text) == 0;
        }
    return false;
}

static void add_program(Reader *self, const Item *item, Within within)
{
    const char *own_name = moodle_name(self->arena, item->name).file;
    Submission row = {
        .path = item->path, .name = own_name && *own_name ? own_name : item->name, .operand = self->operand};
    row.problem = item_bytes(self->arena, item, &row.bytes);
    if (within.in_online_text && file_has_ending(item->name, ".html") && !row.problem) {
        row.bytes = online_text(self->arena, row.bytes.start);
        if (strspn(row.bytes.start, " \r\n") == row.bytes.size)
            return;
    }
    if (within.pupil->naming == NAMED_BY_FILE || !is_given_world(self, &row))
        ARRAY_PUSH(self->arena, within.pupil->rows, row);
}

static void take_file(Reader *self, const Item *item, Within within)
{
    bool is_program = has_program_ending(item->name) || !strchr(item->name, '.') ||
                      (within.in_online_text && file_has_ending(item->name, ".html"));
    bool may_hold_program = item->problem && (!item->in_zip || file_has_ending(item->name, ".zip"));
    if (is_program || may_hold_program)
        add_program(self, item, within);
    else if (strcmp(item->name, HAND_OUT_PAGE) == 0 || strcmp(item->name, SETTINGS_FILE) == 0)
        within.pupil->has_hand_out = true;
    else
        ARRAY_PUSH(self->arena, within.pupil->others, item);
}

static void take(Reader *self, const Item *item, Within within);

static void take_folder(Reader *self, const Item *folder, Within within, bool only_the_exercise)
{
    ARRAY_EACH (Item *, each, folder->items)
        if (!only_the_exercise || is_named_after_exercise(self, *each))
            take(self, *each, within);
        else if (strcasecmp((*each)->name, HAND_IN_FILE) != 0)
            ARRAY_PUSH(self->arena, within.pupil->other_work, (*each)->name);
}

static void pass_over_other_work(Reader *self, const Item *folder)
{
    item_pass_over(folder, _("only the assignment that is named after the exercise is graded"), self->diagnostics);
}

/* Teams keeps all of a pupil's assignments together. */
static void take_teams(Reader *self, const Item *submitted)
{
    bool named = false;
    bool others = false;
    ARRAY_EACH (Item *, each, submitted->items)
        named |= holds_the_exercise(self, *each);
    ARRAY_EACH (Item *, each, submitted->items) {
        Within within = {.pupil = pupil_at(self, *each, item_stem(self->arena, *each), NAMED_BY_EXPORT),
                         .settled = true};
        if ((*each)->is_folder)
            take_folder(self, *each, within, named);
        else
            take(self, *each, within);
        others |= within.pupil->other_work.count > 0;
    }
    if (others)
        pass_over_other_work(self, submitted);
}

static Within change_pupil(Within within, Pupil *pupil)
{
    within.pupil->is_group |= within.pupil != pupil;
    within.pupil = pupil;
    return within;
}

/* Or NULL. One that was unpacked into a class's folder must not hide the others' work, which the studio never packs. */
static const Item *hand_in_settings(const Item *folder)
{
    ARRAY_EACH (Item *, each, folder->items)
        if ((*each)->is_folder || file_ends_in((*each)->name, ENDING_ZIP | ENDING_TXT))
            return NULL;
    return item_named(folder, HAND_IN_FILE);
}

/* A folder with one hand-in is a pupil's if it has a person's name, and else a group's. */
static bool has_own_name(const Pupil *pupil, const Item *hand_in)
{
    return pupil->naming == NAMED_BY_EXPORT ||
           (pupil->home != hand_in && pupil->home->items.count == 1 && looks_like_person(pupil->name));
}

static void take_hand_in(Reader *self, const Item *folder, const Item *settings, Within within)
{
    const char *name = hand_in_name(self->arena, settings);
    if (name && !has_own_name(within.pupil, folder))
        within = change_pupil(
            within, pupil_for(self, (Pupil){name, settings->path, .naming = NAMED_BY_EXPORT, .home = folder}));
    take_folder(self, folder, within, true);
}

static Within heed_moodle(Reader *self, const Item *item, Within within)
{
    MoodleName moodle = moodle_name(self->arena, item->name);
    if (!moodle.pupil || within.settled)
        return within;
    within.settled = true;
    within.in_online_text = moodle.is_online_text;
    const char *key = arena_printf(self->arena, "%s_%s", moodle.pupil, moodle.number);
    return change_pupil(within,
                        pupil_for(self, (Pupil){moodle.pupil, key, moodle.number, NAMED_BY_EXPORT, .home = item}));
}

static void take(Reader *self, const Item *item, Within within)
{
    within = heed_moodle(self, item, within);
    const Item *settings = hand_in_settings(item);
    if (!item->is_folder) {
        take_file(self, item, within);
    } else if (settings) {
        take_hand_in(self, item, settings, within);
    } else if (!within.settled && strcasecmp(item->name, TEAMS_SUBMITTED) == 0) {
        within.pupil->is_group = true;
        take_teams(self, item);
    } else if (!within.settled && strcasecmp(item->name, TEAMS_WORKING) == 0) {
        within.pupil->is_group |= within.pupil->home == item;
        item_pass_over(item, _("this folder is not graded: it holds work that was not handed in"), self->diagnostics);
    } else {
        take_folder(self, item, within, false);
    }
}

static bool speaks_for_itself(Reader *self, const Item *item)
{
    return moodle_name(self->arena, item->name).pupil || hand_in_settings(item) ||
           strcasecmp(item->name, TEAMS_SUBMITTED) == 0;
}

/* Zips often wrap a class in one more folder. But a lone folder of plain files on the disk is one pupil's. */
static const Item *unwrapped(Reader *self, const Item *top)
{
    const Item *inner = top;
    while (inner->items.count == 1 && !speaks_for_itself(self, inner))
        inner = inner->items.items[0];
    if (inner->items.count < 2 || speaks_for_itself(self, inner))
        return top;
    bool is_class = inner->items.items[0]->in_zip || google_side(self->arena, inner) != SIDE_NONE;
    ARRAY_EACH (Item *, each, inner->items) {
        if (starts_with((*each)->name, TEAMS_VERSION))
            return top;
        is_class |= (*each)->is_folder;
    }
    return is_class ? inner : top;
}

/* What a teacher keeps beside the pupils' files, such as earlier marks. */
static bool is_teachers(const Item *item)
{
    return !item->is_folder && file_ends_in(item->name, ENDING_TABLE | ENDING_INI | ENDING_PATTERN);
}

static void pass_over_file(Reader *self, const Item *item)
{
    item_pass_over(item, _("this file is not graded: programs end in .txt, .karel, .robotin or .K99"),
                   self->diagnostics);
}

static void take_class(Reader *self, const Item *folder)
{
    NameSide side = google_side(self->arena, folder);
    ARRAY_EACH (Item *, each, folder->items)
        if (is_teachers(*each) && !speaks_for_itself(self, *each))
            pass_over_file(self, *each);
        else
            take(self, *each, (Within){.pupil = pupil_named_by(self, *each, side)});
}

/* Files of one name, as a wildcard finds them in the pupils' folders, are named by those folders. */
static Pupil *pupil_of_named_file(Reader *self, const Item *item)
{
    const char *name = file_base_name(item->path);
    ARRAY_EACH (const char *, other, self->paths)
        if (name > item->path + 1 && strcmp(*other, item->path) != 0 && strcmp(file_base_name(*other), name) == 0) {
            const char *folder = unicode_printable(self->arena, item->path, name - 1);
            return pupil_at(self, item, file_base_name(folder), NAMED_BY_FILE);
        }
    return pupil_named_by(self, item, SIDE_NONE);
}

/* For a folder or a zip among several paths: it holds a single file, or only it has a person's name. */
static bool is_one_pupils(Reader *self, const Item *folder)
{
    bool holds_pupils = google_side(self->arena, folder) != SIDE_NONE;
    ARRAY_EACH (Item *, each, folder->items) {
        if ((*each)->is_folder)
            return false;
        holds_pupils |= speaks_for_itself(self, *each) || looks_like_person(item_stem(self->arena, *each));
    }
    return folder->items.count < 2 || (!holds_pupils && looks_like_person(item_stem(self->arena, folder)));
}

static void take_operand(Reader *self, const Item *item)
{
    bool alone = self->paths.count == 1;
    if (item->problem && alone) {
        report_error(self->diagnostics, span_of_file(self->arena, item->path), "%s", item->problem);
    } else if (!item->is_folder) {
        add_program(self, item, heed_moodle(self, item, (Within){.pupil = pupil_of_named_file(self, item)}));
    } else if (speaks_for_itself(self, item) || (!alone && is_one_pupils(self, item))) {
        take(self, item, (Within){.pupil = pupil_named_by(self, item, SIDE_NONE)});
        if (alone && hand_in_settings(item) && item->items.count > 2 && !file_has_ending(item->name, ".zip"))
            pass_over_other_work(self, item); /* It may be a class's folder, with a hand-in unpacked into it. */
    } else {
        take_class(self, unwrapped(self, item));
    }
}

static Submission row_for_nothing(Reader *self, const Pupil *pupil)
{
    const Item *item = pupil->others.count ? pupil->others.items[0] : pupil->home;
    Submission row = {
        .path = item->path, .name = item->name, .operand = pupil->operand, .problem = _("nothing was handed in")};
    if (pupil->others.count)
        row.problem = arena_printf(
            self->arena, _("%s is not a program: save the program as plain text, ending in .txt"), item->name);
    else if (pupil->other_work.count)
        row.problem = arena_printf(
            self->arena, _("nothing that was handed in is named after this exercise, %s; there is %s%s"),
            self->exercise->files.name, pupil->other_work.items[0], pupil->other_work.count > 1 ? ", …" : "");
    else if (pupil->has_hand_out)
        row.problem = _("this is the hand-out, with no program in it: the button Hand in makes the right file");
    return row;
}

static void add_rows(Reader *self, Pupil *pupil, Class *class)
{
    int programs = pupil->rows.count;
    if (programs == 0 && (pupil->others.count > 0 || !pupil->is_group))
        ARRAY_PUSH(self->arena, pupil->rows, row_for_nothing(self, pupil));
    for (int i = programs == 0; i < pupil->others.count; i++)
        pass_over_file(self, pupil->others.items[i]);
    ARRAY_EACH (Submission, row, pupil->rows) {
        row->label = row->pupil = pupil->name;
        row->owner = pupil->index;
        row->programs = programs;
        class->only_files &= pupil->naming == NAMED_BY_FILE;
        ARRAY_PUSH(self->arena, class->rows, *row);
    }
    class->pupils += pupil->rows.count > 0;
}

/* As little of the path as tells the row from the others of that name. */
static const char *telling_part(const Class *class, const Submission *row)
{
    const char *part = file_base_name(row->path);
    ARRAY_EACH (const Submission, other, class->rows)
        while (other != row && strcmp(other->pupil, row->pupil) == 0 && part > row->path &&
               file_has_ending(other->path, part))
            for (part--; part > row->path && !strchr("/\\", part[-1]);)
                part--;
    return part == file_base_name(row->path) ? row->name : part;
}

static void label_rows(Reader *self, Class *class)
{
    ARRAY_EACH (Submission, row, class->rows) {
        const char *number = self->pupils.items[row->owner]->number;
        bool has_namesake = false;
        ARRAY_EACH (const Submission, other, class->rows)
            has_namesake |= other->owner != row->owner && strcmp(other->pupil, row->pupil) == 0;
        if (has_namesake && number)
            row->label = arena_printf(self->arena, "%s (%s)", row->label, number);
        if (row->programs > 1 || (has_namesake && !number))
            row->label =
                arena_printf(self->arena, "%s (%s)", row->label, text_printable(self->arena, telling_part(class, row)));
    }
}

typedef struct {
    Submission row;
    const char *order;
    int index;
} Ranked;

static int compare_ranked(const void *first, const void *second)
{
    const Ranked *one = first;
    const Ranked *other = second;
    int order = one->row.operand - other->row.operand;
    order = order ? order : strcmp(one->order, other->order);
    return order ? order : one->index - other->index;
}

static void sort_rows(Arena *arena, Class *class)
{
    Ranked *ranked = ARENA_NEW(arena, Ranked, class->rows.count);
    for (int i = 0; i < class->rows.count; i++)
        ranked[i] = (Ranked){class->rows.items[i], name_order_key(arena, class->rows.items[i].pupil), i};
    qsort(ranked, (size_t) class->rows.count, sizeof *ranked, compare_ranked);
    for (int i = 0; i < class->rows.count; i++)
        class->rows.items[i] = ranked[i].row;
}

Class class_read(Paths paths, const Exercise *exercise, Diagnostics *diagnostics)
{
    Reader self = {diagnostics->arena, paths, exercise, .diagnostics = diagnostics};
    for (; self.operand < paths.count; self.operand++)
        take_operand(&self, items_read(paths.items[self.operand], exercise->paths, diagnostics));
    Class class = {.only_files = true};
    ARRAY_EACH (Pupil *, each, self.pupils)
        add_rows(&self, *each, &class);
    sort_rows(self.arena, &class);
    label_rows(&self, &class);
    return class;
}
