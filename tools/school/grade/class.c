/* Finds out whose each file is, and which exercise it is for. One rule goes before all others: where karelc is not sure
 * that a file is this pupil's answer to this exercise, it is not graded, and never a zero.
 *
 * Whose it is. In a plain folder, each thing that it holds is a pupil's: a folder, a zip or a file. Where it is unclear
 * who that is, the row goes by the file's own name. At any depth, what an export says goes before that:
 *
 *     Jana Nová_4711_assignsubmission_file/a.txt            Moodle
 *     Submitted files/Jana Nová/Stairs/Version 1/a.txt      Teams
 *     Jana Nová.zip/hand-in.ini, Jana Nová/progress.ini     the studio's hand-in, and its work folder
 *
 * What it is for. A file that may be for another exercise gets a row with a doubt. It is run all the same, since a
 * program that works in every world on show has proved what it is for. Whether a text is a program at all is for
 * answer.c to say. In a term, a file is for the exercise that it or a folder is named after, and else for none.
 *
 * So each answer gets a row, a pupil who has none gets a row that says why, and all else is named in a warning. */
#include "tools/school/grade/class.h"

#include "tools/box/box.h"
#include "tools/school/grade/answer.h"
#include "tools/school/grade/roll.h"

#include <stb_ds.h>
#include <zlib.h>

/* More things than this in one folder are a class's, even if the folder has a person's name, like "Sekunda Alfa". */
enum { MOST_OF_ONE_PUPIL = 3 };

typedef struct {
    Arena *arena;
    Paths paths;
    Exercises exercises;
    Diagnostics *diagnostics;
    Titles titles;
    Paths real_paths;
    Levels levels;
    Authors authors;
    AuthorByKey *by_key;
    int operand;
} ClassReader;

/* Where the walk stands. */
typedef struct {
    Author *author;
    bool in_online_text;
    bool settled;          /* Moodle or Teams has named the pupil, so what lies deeper is named as that pupil pleased */
    const Exercise *named; /* what the pupil's file or folder is named after, or NULL */
    const Exercise *shared; /* and what a folder of many pupils is */
    const char *doubt, *other_level, *piece;
} Within;

static Author *author_for(ClassReader *self, Author wanted)
{
    Author *author = shget(self->by_key, wanted.key);
    if (author)
        return author;
    wanted.operand = self->operand;
    author = (Author *)arena_copy(self->arena, &wanted, sizeof wanted);
    author->first = author;
    shput(self->by_key, author->key, author);
    return ARRAY_PUSH(self->arena, self->authors, author);
}

/* Things of one name that stand side by side, like eva.txt and eva.docx, are one pupil's. */
static Author *author_at(ClassReader *self, const Item *item, const char *name, Naming naming)
{
    const char *key = arena_printf(self->arena, "%s%s", file_folder_prefix(self->arena, item->path),
                                   unicode_key(self->arena, name, strchr(name, '\0')));
    return author_for(self, (Author){name, key, .naming = naming, .home = item});
}

static Author *author_named_by(ClassReader *self, const Item *item, NameSide side)
{
    const char *name = google_name(self->arena, item, side);
    if (name)
        return author_at(self, item, name, NAMED_BY_EXPORT);
    return author_at(self, item, item_stem(self->arena, item), item->is_folder ? NAMED_BY_FOLDER : NAMED_BY_FILE);
}

static Within change_author(Within within, Author *author)
{
    within.author->is_group |= within.author != author;
    within.author = author;
    return within;
}

/* What a name says of the exercise. */

static bool is_named_after_exercise(const ClassReader *self, const Item *item)
{
    return texts_have(self->titles.keys, item_key(self->arena, item));
}

static const Exercise *exercise_of(const ClassReader *self, Within within)
{
    if (!self->exercises.term)
        return self->exercises.items;
    return within.named ? within.named : within.shared;
}

static const char *named_otherwise(const ClassReader *self, const char *name)
{
    return arena_printf(self->arena, _("it is named after another exercise, %s"), name);
}

/* A pupil may add to the name, as in "stairs (2)". But the whole name of another level goes before a part. */
static Within heed_name(const ClassReader *self, const char *key, Within within)
{
    const Exercise *outer = exercise_of(self, within);
    const Exercise *named = exercise_with_key(&self->titles, key);
    const Level *level = named ? NULL : course_find(self->levels, key);
    if (level) {
        within.other_level = level->name;
        within.named = NULL;
        return within;
    }
    if (!named)
        named = exercise_mentioned(&self->titles, key);
    if (named && outer && named != outer)
        within.doubt = named_otherwise(self, outer->files.name);
    if (named)
        within.named = named;
    return within;
}

/* Of a folder that many pupils share, only a doubt holds for each thing in it, and the exercise of what names none. */
static Within within_shared(const ClassReader *self, const Item *folder, Within outer)
{
    Within within = heed_name(self, item_key(self->arena, folder), outer);
    if (within.named)
        within.shared = within.named;
    within.named = NULL;
    return within;
}

/* Files. */

static const char *own_name(const ClassReader *self, const Item *item)
{
    const char *name = moodle_name(self->arena, item->name).file;
    return name && *name ? name : item->name;
}

static HandedFile handed_file(const ClassReader *self, const Item *item)
{
    HandedFile file = {.path = item->path, .name = own_name(self, item)};
    file.problem = item_bytes(self->arena, item, &file.bytes);
    return file;
}

/* A link in a pupil's folder must stay in it. A teacher may gather a class by links, but none leads into the class. */
static bool leads_to_others(const ClassReader *self, const Item *link, const Item *home)
{
    const char *real = file_real_path(self->arena, link->path);
    if (link != home && starts_with(link->path, folder_path(self->arena, home->path, ""))) {
        const char *real_home = file_real_path(self->arena, home->path);
        return !real || !real_home || !folder_holds(real_home, real);
    }
    for (int i = 0; i < self->paths.count; i++) {
        const char *operand = self->real_paths.items[i];
        if (real && operand && link->path != self->paths.items[i] && folder_holds(operand, real))
            return true;
    }
    return false;
}

static HandedFile handed_program(const ClassReader *self, const Item *item, const Author *author)
{
    HandedFile file = handed_file(self, item);
    if (!file.problem && item->link && leads_to_others(self, item->link, author->home))
        file.problem = _("this is a link to a file that may be somebody else's");
    return file;
}

/* A term tells who has tried what, and opening an exercise is no try. */
static bool is_untried(const ClassReader *self, const Exercise *exercise, HandedFile *file)
{
    file->is_untouched = exercise && answer_is_untouched(exercise, file);
    return self->exercises.term && file->is_untouched;
}

static Found *add_row(ClassReader *self, const Item *item, Within within)
{
    Found found = {.row = {.path = item->path, .name = own_name(self, item), .doubt = within.doubt},
                   .operand = self->operand,
                   .folder = file_folder_prefix(self->arena, item->path),
                   .piece = within.piece,
                   .exercise = exercise_of(self, within),
                   .is_named = within.named};
    if (within.other_level && !within.named) {
        found.row.doubt = named_otherwise(self, within.other_level);
        found.row.is_named_otherwise = true;
    }
    ARRAY_PUSH(self->arena, within.author->found, found);
    return &within.author->found.items[within.author->found.count - 1];
}

static void add_program(ClassReader *self, const Item *item, Within within)
{
    HandedFile file = handed_program(self, item, within.author);
    file.is_online_text = within.in_online_text && file_ends_in(item->name, ENDING_HTML) && !file.problem;
    if (file.is_online_text) {
        file.bytes = online_text(self->arena, file.bytes.start);
        if (file.bytes.size == 0)
            return;
    }
    const Exercise *exercise = exercise_of(self, within);
    bool may_be_given = exercise && within.author->naming != NAMED_BY_FILE;
    if ((may_be_given && answer_is_as_given(self->arena, exercise, &file)) || is_untried(self, exercise, &file))
        return;
    Found *found = add_row(self, item, within);
    ARRAY_PUSH(self->arena, found->row.versions, file);
    const char *unfit = exercise ? answer_why_unfit(exercise, file.name) : NULL;
    if (unfit) {
        found->row.doubt = unfit;
        found->row.is_named_otherwise = true;
    }
}

static bool may_be_program(const ClassReader *self, const Item *item)
{
    if (item->is_folder)
        return false;
    if (file_ends_in(item->name, ENDING_CPP))
        ARRAY_EACH (const Exercise, exercise, self->exercises)
            if (exercise->settings.language == IN_C)
                return true;
    return has_program_ending(item->name) || !strchr(item->name, '.');
}

static void add_other(const ClassReader *self, const Item *item, Within within)
{
    ARRAY_PUSH(self->arena, within.author->others, (OtherFile){item, exercise_of(self, within)});
}

static void take_file(ClassReader *self, const Item *item, Within within)
{
    bool is_online_text = within.in_online_text && file_ends_in(item->name, ENDING_HTML);
    bool may_hold_program = item->problem && (!item->in_zip || file_ends_in(item->name, ENDING_ZIP));
    if (may_be_program(self, item) || is_online_text || may_hold_program)
        add_program(self, item, within);
    else if (strcmp(item->name, HAND_OUT_PAGE) == 0 || strcmp(item->name, SETTINGS_FILE) == 0)
        within.author->has_hand_out = true;
    else if (file_ends_in(item->name, ENDING_H))
        ARRAY_PUSH(self->arena, within.author->headers, item);
    else
        add_other(self, item, within);
}

static void pass_over_file(const ClassReader *self, const Item *item)
{
    pass_over(item->path, _("this file is not graded: programs end in .txt, .karel, .robotin, .K99 or .c"),
              self->diagnostics);
}

static void pass_over_other_work(const ClassReader *self, const Item *item)
{
    pass_over(item->path, _("only the assignment that is named after the exercise is graded"), self->diagnostics);
}

/* The studio's hand-ins and work folders, which docs/studio.md describes. */

static bool is_text_file(const Item *item)
{
    return file_ends_in(item->name, ENDING_TXT);
}

static bool is_from_studio(const ClassReader *self, const Item *item)
{
    if (!has_hand_in_file(item))
        return is_work_folder(item);
    bool is_operand = strcmp(item->path, self->paths.items[self->operand]) == 0;
    bool may_hold_others = item_count(item, is_foreign_to_hand_in) || (is_operand && item_count(item, is_text_file));
    return !may_hold_others || is_whole_hand_in(self->arena, item);
}

/* `named` is the file or its folder of kept versions. A hand-in that lies beside its work folder, and has the same
 * pupil's name, shares that folder's row. What is in doubt counts only where there is nothing else. */
static void add_version(ClassReader *self, const Item *item, const Item *named, const Found *origin, Author *author)
{
    const Exercise *exercise = exercise_with_key(&self->titles, item_key(self->arena, named));
    Found *found = NULL;
    ARRAY_EACH (Found, each, author->found) {
        if (each->exercise != exercise)
            continue;
        if (origin->row.doubt && each->row.doubt != origin->row.doubt)
            return;
        if (each->studio_key && strcmp(each->studio_key, origin->studio_key) == 0)
            found = each;
    }
    HandedFile file = handed_program(self, item, author);
    file.is_kept = item != named;
    if (is_untried(self, exercise, &file))
        return;
    if (!found) {
        found = add_row(self, item, (Within){author, .named = exercise, .doubt = origin->row.doubt});
        found->operand = origin->operand;
        found->folder = origin->folder;
        found->studio_key = origin->studio_key;
        found->carried_name = origin->carried_name;
    }
    /* The current text has usually been kept as well. */
    ARRAY_EACH (const HandedFile, earlier, found->row.versions)
        if (!earlier->problem && !file.problem && bytes_are_equal(earlier->bytes, file.bytes) &&
            language_of_file(earlier->name) == language_of_file(file.name))
            return;
    ARRAY_PUSH(self->arena, found->row.versions, file);
}

/* The studio names a level's program exactly as the level, so one that has only its title is for a teacher's exercise.
 * What is in doubt was named by the pupil. */
static bool is_studio_answer(const ClassReader *self, const Item *item, const Found *origin)
{
    const Exercise *exercise = exercise_with_key(&self->titles, item_key(self->arena, item));
    if (exercise && exercise->files.is_level && !origin->row.doubt)
        return strcmp(item_stem(self->arena, item), exercise->files.name) == 0;
    return exercise != NULL;
}

/* STEM.EXT is the current text, and kept/STEM/ holds those that passed. */
static void take_versions(ClassReader *self, const Item *folder, Found origin, Author *author)
{
    origin.folder = arena_printf(self->arena, "%s/", folder->path);
    ARRAY_EACH (Item *, each, folder->items)
        if (file_ends_in((*each)->name, ENDING_H))
            ARRAY_PUSH(self->arena, author->headers, *each);
        else if (may_be_program(self, *each) && is_studio_answer(self, *each, &origin))
            add_version(self, *each, *each, &origin, author);
        else if (may_be_program(self, *each))
            ARRAY_PUSH(self->arena, author->other_work, (*each)->name);
    const Item *kept = item_named(folder, "kept");
    for (int i = 0; kept && i < kept->items.count; i++) {
        const Item *level = kept->items.items[i];
        ARRAY_EACH (Item *, each, level->items)
            if (may_be_program(self, *each) && is_studio_answer(self, level, &origin))
                add_version(self, *each, level, &origin, author);
    }
}

/* Whether the pupil is known better than by the name that the studio's files carry. */
static bool has_own_name(const ClassReader *self, const Author *author, const Item *item, const char *carried)
{
    if (author->naming == NAMED_BY_EXPORT)
        return true;
    if (!looks_like_person(author->name)) {
        bool is_only_hand_in = item_named(author->home, item->name) == item && has_hand_in_file(item) &&
                               item_count(author->home, has_hand_in_file) == 1;
        return is_only_hand_in && !login_may_be_of(self->arena, author->name, carried);
    }
    if (names_agree(self->arena, author->name, carried))
        return true;
    if (author->home != item)
        return author->home->items.count <= MOST_OF_ONE_PUPIL && item_count(author->home, has_hand_in_file) < 2;
    return self->paths.count > 1 || strcmp(item->path, self->paths.items[0]) != 0; /* By itself, it is graded. */
}

static void take(ClassReader *self, const Item *item, Within within);

/* What the studio did not put there is the pupil's own doing, and is read as in any folder. */
static void take_work_folder(ClassReader *self, const Item *folder, Found origin, Within within)
{
    ARRAY_EACH (Item *, each, folder->items)
        if (item_is_one_of(*each, (const char *[]){"course", "exercises", NULL}))
            take_versions(self, *each, origin, within.author);
        else if (!item_is_one_of(*each, (const char *[]){"progress.ini", "programs", "unsaved", NULL}))
            take(self, *each, within);
}

static void take_hand_in(ClassReader *self, const Item *hand_in, Found origin, Author *author)
{
    take_versions(self, hand_in, origin, author);
    if (author->other_work.count > 0 && !is_whole_hand_in(self->arena, hand_in))
        pass_over_other_work(self, hand_in);
    ARRAY_EACH (Item *, each, hand_in->items)
        if (is_foreign_to_hand_in(*each))
            pass_over_other_work(self, *each);
        else if (!(*each)->is_folder && !may_be_program(self, *each) &&
                 !file_ends_in((*each)->name, ENDING_INI | ENDING_H))
            add_other(self, *each, heed_name(self, item_key(self->arena, *each), (Within){.author = author}));
}

static void take_from_studio(ClassReader *self, const Item *item, Within within)
{
    const char *name = carried_name(self->arena, item);
    size_t length = strlen(item->path) - (file_ends_in(item->path, ENDING_ZIP) ? strlen(".zip") : 0);
    const char *key =
        arena_printf(self->arena, "%.*s//%s", (int)length, item->path, whole_name_key(self->arena, name ? name : ""));
    Found origin = {.operand = self->operand, .studio_key = key, .carried_name = name};
    if (name && !has_own_name(self, within.author, item, name))
        within = change_author(within, author_for(self, (Author){name, key, .naming = NAMED_BY_EXPORT, .home = item}));
    within.author->shared = within.shared;
    const Item *programs = item_named(item, "programs");
    if (programs) {
        within.author->own_programs = programs;
        within.author->own_origin = origin;
    }
    if (has_hand_in_file(item)) {
        take_hand_in(self, item, origin, within.author);
        return;
    }
    within.author->is_group |= !name && within.author->home == item; /* Nobody is missed in no-name/. */
    take_work_folder(self, item, origin, within);
}

/* Folders. */

/* Teams keeps all of a pupil's assignments together. */
static void take_teams(ClassReader *self, const Item *submitted)
{
    const char *first = NULL;
    bool has_named = false;
    bool has_several = false;
    ARRAY_EACH (Item *, pupil, submitted->items)
        ARRAY_EACH (Item *, assignment, (*pupil)->items)
            if ((*assignment)->is_folder) {
                if (!first)
                    first = (*assignment)->name;
                has_several |= strcmp(first, (*assignment)->name) != 0;
                has_named |= is_named_after_exercise(self, *assignment);
            }
    Within within = {.settled = true};
    if (has_several && !has_named)
        within.doubt = _("it may be for another assignment: give the exercise the assignment's name as its title");
    bool has_others = false;
    ARRAY_EACH (Item *, pupil, submitted->items) {
        within.author = author_at(self, *pupil, item_stem(self->arena, *pupil), NAMED_BY_EXPORT);
        if (!has_named || !(*pupil)->is_folder) {
            take(self, *pupil, within);
            continue;
        }
        ARRAY_EACH (Item *, assignment, (*pupil)->items)
            if (is_named_after_exercise(self, *assignment))
                take(self, *assignment, within);
            else
                ARRAY_PUSH(self->arena, within.author->other_work, (*assignment)->name);
        has_others |= within.author->other_work.count > 0;
    }
    if (has_others)
        pass_over_other_work(self, submitted);
}

static bool speaks_for_itself(const ClassReader *self, const Item *item)
{
    return moodle_name(self->arena, item->name).pupil || is_from_studio(self, item) || is_teams_folder(item);
}

static bool has_persons_name(const ClassReader *self, const Item *item)
{
    return looks_like_person(item_stem(self->arena, item)) && !is_named_after_exercise(self, item);
}

static int count_people(const ClassReader *self, const Item *folder)
{
    NameSide side = google_side(self->arena, folder, self->titles.keys);
    int count = 0;
    ARRAY_EACH (Item *, each, folder->items)
        count +=
            has_persons_name(self, *each) || google_name(self->arena, *each, side) || speaks_for_itself(self, *each);
    return count;
}

static bool is_folder(const Item *item)
{
    return item->is_folder;
}

static bool holds_the_exercise(const ClassReader *self, const Item *folder)
{
    ARRAY_EACH (Item *, each, folder->items)
        if (is_named_after_exercise(self, *each))
            return true;
    return false;
}

/* Of people, in a folder that shows no sign of being one pupil's. */
static int group_size(const ClassReader *self, const Item *item)
{
    if (has_persons_name(self, item) || speaks_for_itself(self, item) || holds_the_exercise(self, item))
        return 0;
    return count_people(self, item);
}

/* Like Reds/ and Blues/. One pupil may give files names like "Final Version", but half of a class does not. */
static bool holds_groups(const ClassReader *self, const Item *folder)
{
    int groups = 0;
    ARRAY_EACH (Item *, each, folder->items)
        groups += group_size(self, *each) > 1;
    return groups > 0 && 2 * groups >= item_count(folder, is_folder);
}

/* Like reds/jana/ and reds/petr/, which might also be two pieces of work by somebody called reds. */
static bool may_be_group(const ClassReader *self, const Item *folder)
{
    if (folder->items.count < 2 || has_persons_name(self, folder) || speaks_for_itself(self, folder))
        return false;
    ARRAY_EACH (Item *, each, folder->items) {
        Within named = heed_name(self, item_key(self->arena, *each), (Within){0});
        if (!(*each)->is_folder || named.named || named.other_level || is_numbered_folder(*each))
            return false;
    }
    return true;
}

static void take_unclear_group(ClassReader *self, const Item *folder, Within within)
{
    ARRAY_EACH (Item *, each, folder->items) {
        const char *name = arena_printf(self->arena, "%s/%s", folder->name, item_stem(self->arena, *each));
        within.author = author_at(self, *each, name, NAMED_BY_FOLDER);
        take(self, *each, within);
    }
}

/* Returns whether it has dealt with the item, which is Teams' or the studio's and nobody's answer. */
static bool sets_aside(const ClassReader *self, const Item *item, const Item *teams, bool beside_work_folders)
{
    if (is_teams_working_folder(item, teams)) {
        pass_over(item->path, _("this folder is not graded: it holds work that was not handed in"), self->diagnostics);
        return true;
    }
    return beside_work_folders && item_is_one_of(item, (const char *[]){"settings.ini", "teaching", "unsaved", NULL});
}

/* What a teacher keeps beside the pupils' files, such as earlier marks. */
static bool is_teachers(const ClassReader *self, const Item *item, NameSide side)
{
    if (item->is_folder || !file_ends_in(item->name, ENDING_TABLE | ENDING_INI | ENDING_PATTERN))
        return false;
    return !has_persons_name(self, item) && !google_name(self->arena, item, side) && !speaks_for_itself(self, item);
}

/* Like stairs/, with jana.txt and petr.txt. A copy of the exercise itself has that name too. */
static bool is_exercise_folder(const ClassReader *self, const Item *item)
{
    const Exercise *exercise = exercise_with_key(&self->titles, item_key(self->arena, item));
    if (!exercise || item->items.count == 0 || speaks_for_itself(self, item))
        return false;
    while (item->items.count == 1 && is_named_after_exercise(self, item->items.items[0]))
        item = item->items.items[0];
    ARRAY_EACH (const ExerciseFile, file, exercise->files.list)
        if (item_named(item, file->name))
            return false;
    return item->is_folder;
}

static bool share_a_name(const ClassReader *self, const Item *folder, const Item *other)
{
    Paths keys = {0};
    ARRAY_EACH (Item *, each, folder->items)
        ARRAY_PUSH(self->arena, keys, item_key(self->arena, *each));
    ARRAY_EACH (Item *, each, other->items)
        if (texts_have(keys, item_key(self->arena, *each)))
            return true;
    return false;
}

static void take_class(ClassReader *self, const Item *folder, Within shared)
{
    NameSide side = google_side(self->arena, folder, self->titles.keys);
    const Item *teams = teams_folder_in(folder);
    bool has_work_folders = item_count(folder, is_work_folder) > 0;
    bool has_groups = holds_groups(self, folder);
    const Item *exercise_folder = NULL;
    ARRAY_EACH (Item *, each, folder->items)
        if (is_exercise_folder(self, *each))
            exercise_folder = *each;
    ARRAY_EACH (Item *, each, folder->items) {
        const Item *item = *each;
        if (sets_aside(self, item, teams, has_work_folders))
            continue;
        /* Beside an exercise's folder, another folder may be another exercise's, and is if it has the same pupils.
         * One like 7B/, with other pupils, is a class. */
        bool has_same_pupils = exercise_folder && share_a_name(self, exercise_folder, item);
        bool is_beside =
            exercise_folder && item->is_folder && !speaks_for_itself(self, item) && (has_same_pupils || !is_form(item));
        bool is_alike =
            is_beside && (has_same_pupils || (group_size(self, item) > 0 && count_people(self, exercise_folder) > 0));
        bool is_person = has_persons_name(self, item);
        Within within = shared;
        if (is_beside && (is_alike || !is_person) && !self->exercises.term)
            within.doubt = beside_named_work();
        if (is_teachers(self, item, side)) {
            pass_over_file(self, item);
        } else if (is_exercise_folder(self, item)) {
            take_class(self, item, within_shared(self, item, shared));
        } else if (is_alike && !is_person) {
            pass_over_other_work(self, item);
        } else if ((has_groups && group_size(self, item) > 0) || (is_form(item) && !is_from_studio(self, item))) {
            take_class(self, item, within_shared(self, item, within));
        } else if (may_be_group(self, item)) {
            take_unclear_group(self, item, within_shared(self, item, within));
        } else {
            within.author = author_named_by(self, item, side);
            take(self, item, within);
        }
    }
}

static void take_folder(ClassReader *self, const Item *folder, Within within)
{
    const Item *teams = within.settled ? NULL : teams_folder_in(folder);
    bool has_work_folders = item_count(folder, is_work_folder) > 0;
    if (folder->left_out)
        within.author->left_out = folder->left_out;
    ARRAY_EACH (Item *, each, folder->items) {
        bool is_own = within.settled && !has_work_folders;
        if (is_own || !sets_aside(self, *each, teams, has_work_folders))
            take(self, *each, within);
    }
}

static Within heed_moodle(ClassReader *self, const Item *item, Within within)
{
    MoodleName moodle = moodle_name(self->arena, item->name);
    if (!moodle.pupil || within.settled)
        return within;
    within.settled = true;
    within.in_online_text = moodle.is_online_text;
    const char *key = arena_printf(self->arena, "%s_%s", moodle.pupil, moodle.number);
    return change_author(within,
                         author_for(self, (Author){moodle.pupil, key, moodle.number, NAMED_BY_EXPORT, .home = item}));
}

static void take(ClassReader *self, const Item *item, Within within)
{
    within = heed_moodle(self, item, within);
    within.author->shared = within.shared;
    const char *stem = item_stem(self->arena, &(Item){.name = own_name(self, item), .is_folder = item->is_folder});
    const char *work = google_title(self->arena, stem, within.author->name);
    if (work || item != within.author->home || !item->is_folder) {
        const char *key = text_loose_key(self->arena, work ? work : stem);
        within = heed_name(self, key, within);
        if (!within.piece)
            within.piece = key;
    }
    if (!item->is_folder) {
        take_file(self, item, within);
    } else if (is_from_studio(self, item)) {
        take_from_studio(self, item, within);
    } else if (!within.settled && is_teams_folder(item)) {
        within.author->is_group = true;
        take_teams(self, item);
    } else {
        take_folder(self, item, within);
    }
}

/* The paths that were given. */

/* Only the folder has a person's name, and it holds no more than a pupil would; or it has only files, and some are
 * named after a term's levels. */
static bool is_one_pupils(const ClassReader *self, const Item *folder)
{
    int folders = item_count(folder, is_folder);
    bool is_few = folder->items.count <= MOST_OF_ONE_PUPIL || (self->paths.count > 1 && folders == 0);
    int people = count_people(self, folder) - (item_count(folder, has_hand_in_file) == 1);
    if (self->exercises.term && folders == 0 && people <= 0 && holds_the_exercise(self, folder))
        return true;
    return has_persons_name(self, folder) && is_few && folders < 2 && people <= 0;
}

/* Zips often wrap a class in one more folder. But a lone folder of plain files on the disk is one pupil's. */
static const Item *unwrapped(const ClassReader *self, const Item *top)
{
    const Item *inner = top;
    while (inner->items.count == 1) {
        const Item *next = inner->items.items[0];
        if (speaks_for_itself(self, next) || is_one_pupils(self, next))
            return inner;
        inner = next;
    }
    if (inner->items.count < 2 || item_named(inner, "Version 1"))
        return top;
    bool is_class = inner->items.items[0]->in_zip || item_count(inner, is_folder) + count_people(self, inner) > 1;
    return is_class ? inner : top;
}

/* Paths of one name, as a wildcard finds them in the pupils' folders, are named by those folders. */
static Author *author_of_namesake(ClassReader *self, const Item *item)
{
    const char *name = file_base_name(item->path);
    ARRAY_EACH (const char *, other, self->paths)
        if (name > item->path + 1 && *name && strcmp(file_base_name(*other), name) == 0 &&
            strcmp(*other, item->path) != 0) {
            const char *folder = unicode_printable(self->arena, item->path, name - 1);
            return author_at(self, item, file_base_name(folder), item->is_folder ? NAMED_BY_FOLDER : NAMED_BY_FILE);
        }
    return NULL;
}

static void take_operand(ClassReader *self, const Item *item)
{
    bool is_alone = self->paths.count == 1;
    bool holds_one_file = item->items.count < 2 && item_count(item, is_folder) == 0;
    if (item->problem && is_alone) {
        report_error(self->diagnostics, span_of_file(self->arena, item->path), "%s", item->problem);
    } else if (!item->is_folder) {
        Author *author = author_of_namesake(self, item);
        if (!author)
            author = author_named_by(self, item, SIDE_NONE);
        Within within = heed_moodle(self, item, (Within){.author = author});
        add_program(self, item, self->exercises.term ? heed_name(self, item_key(self->arena, item), within) : within);
    } else if (speaks_for_itself(self, item) || is_one_pupils(self, item) || (!is_alone && holds_one_file)) {
        take(self, item, (Within){.author = author_named_by(self, item, SIDE_NONE)});
    } else {
        const Item *class = unwrapped(self, item);
        Within within = within_shared(self, item, (Within){0});
        take_class(self, class, within.shared ? within : within_shared(self, class, within));
    }
}

/* What else a pupil has. */

static const char *why_nothing(const ClassReader *self, const Author *author, const Item *file)
{
    if (file && *file->name == '.')
        return item_why_hidden();
    if (file)
        return arena_printf(self->arena, _("%s is not a program: save the program as plain text, ending in .txt"),
                            own_name(self, file));
    if (self->exercises.term)
        return NULL; /* A row of blanks says it. */
    if (author->other_work.count)
        return arena_printf(
            self->arena, _("nothing that was handed in is named after this exercise, %s; there is %s%s"),
            self->exercises.items->files.name, author->other_work.items[0], author->other_work.count > 1 ? ", …" : "");
    if (author->has_hand_out)
        return _("this is the hand-out, with no program in it: the button Hand in makes the right file");
    return _("nothing was handed in");
}

/* A pupil who never opened the exercise may have written the answer in free play, under the exercise's name. */
static void fall_back_on_own_programs(ClassReader *self, Author *author)
{
    author->own_origin.row.doubt = _("it is from My programs, and may not be meant for this exercise");
    if (author->own_programs && !author->is_group)
        take_versions(self, author->own_programs, author->own_origin, author);
}

static unsigned checksum_of(const Item *file)
{
    Arena *arena = arena_new();
    Bytes bytes = {0};
    uLong sum = item_bytes(arena, file, &bytes) ? 0 : crc32(0, (const Bytef *)bytes.start, (uInt)bytes.size);
    arena_free(arena);
    return (unsigned)sum;
}

static bool has_row_for(const Author *author, const Exercise *exercise)
{
    ARRAY_EACH (const Found, found, author->found)
        if (!exercise || found->exercise == exercise)
            return true;
    return false;
}

static void add_row_of_nothing(ClassReader *self, Author *author, OtherFile other)
{
    Found *found = add_row(self, other.file ? other.file : author->home, (Within){author, .shared = other.exercise});
    found->operand = author->operand;
    found->row.problem = why_nothing(self, author, other.file);
    found->row.checksum_of_other = other.file ? checksum_of(other.file) : 0;
}

/* Each file that is no program is named, in a warning or in the row of a pupil who has nothing else for its exercise.
 */
static void account_for_others(ClassReader *self, Author *author)
{
    if (author->found.count == 0)
        ARRAY_EACH (const Item *, header, author->headers)
            add_other(self, *header, (Within){.author = author});
    ARRAY_EACH (const OtherFile, other, author->others)
        if (has_row_for(author, other->exercise))
            pass_over_file(self, other->file);
        else
            add_row_of_nothing(self, author, *other);
    if (author->found.count == 0 && !author->is_group)
        add_row_of_nothing(self, author, (OtherFile){.file = author->left_out});
}

static void add_headers(const ClassReader *self, const Author *author, Found *found)
{
    ARRAY_EACH (const Item *, each, author->headers) {
        bool is_below = starts_with((*each)->path, found->folder);
        if (!is_below || found->row.headers.count == MOST_OWN_HEADERS)
            continue;
        if (!(*each)->in_zip && !box_may_include(self->arena, (*each)->path, found->folder))
            continue;
        HandedFile file = handed_file(self, *each);
        const char *below = file_folder_prefix(self->arena, file.path + strlen(found->folder));
        ZipMember header = {arena_printf(self->arena, "%s%s", below, file.name), file.bytes, NULL};
        if (!file.problem)
            ARRAY_PUSH(self->arena, found->row.headers, header);
    }
}

Class *class_read(Paths paths, Exercises exercises, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    ClassReader self = {
        arena, paths, exercises, diagnostics, titles_of(arena, exercises), .levels = course_levels(arena)};
    Paths spared = {0};
    ARRAY_EACH (const Exercise, exercise, exercises)
        texts_add_all(arena, &spared, exercise->paths);
    ARRAY_EACH (const char *, path, paths)
        ARRAY_PUSH(arena, self.real_paths, file_real_path(arena, *path));
    for (; self.operand < paths.count; self.operand++)
        take_operand(&self, items_read(paths.items[self.operand], spared, diagnostics));
    shfree(self.by_key);
    ARRAY_EACH (Author *, each, self.authors) {
        fall_back_on_own_programs(&self, *each);
        account_for_others(&self, *each);
        ARRAY_EACH (Found, found, (*each)->found)
            add_headers(&self, *each, found);
    }
    return classes_of_roll(&(Roll){arena, exercises, diagnostics, self.titles, self.authors});
}
