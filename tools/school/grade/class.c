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
 * answer.c to say.
 *
 * So each answer gets a row, a pupil who has none gets a row that says why, and all else is named in a warning. */
#include "tools/school/grade/class.h"

#include "tools/box/box.h"
#include "tools/school/grade/answer.h"
#include "tools/school/grade/names.h"

#include <stb_ds.h>
#include <stdlib.h>

/* More things than this in one folder are a class's, even if the folder has a person's name, like "Sekunda Alfa". */
enum { MOST_OF_ONE_PUPIL = 3 };

typedef enum { NAMED_BY_FILE, NAMED_BY_FOLDER, NAMED_BY_EXPORT } Naming;

typedef struct {
    Submission row;
    int operand;              /* which of the paths it came from */
    const char *folder;       /* what the paths of its headers start with */
    const char *studio_key;   /* the path of its hand-in or work folder, less any ".zip", and the name there; or NULL */
    const char *carried_name; /* the one that the studio gave it, or NULL */
    const char *piece;        /* the key of the outermost thing of the pupil's that it is in, or NULL */
    bool is_named;            /* after the exercise, itself or by a folder */
} Found;

/* Whoever some files are by, as far as is known. */
typedef struct {
    const char *name, *key; /* the key tells namesakes apart */
    const char *number;     /* Moodle's, or NULL */
    Naming naming;
    const Item *home;
    int operand;
    ARRAY(Found) found;
    ARRAY(const Item *) headers, others; /* files that are no programs */
    const Item *left_out;
    bool is_group; /* other pupils were found inside */
    bool has_hand_out;
    Texts other_work;         /* the names of what is for other exercises */
    const Item *own_programs; /* the studio's folder of them, or NULL */
    Found own_origin;
} Author;

typedef struct {
    const char *key;
    Author *value;
} AuthorByKey;

typedef struct {
    Arena *arena;
    Paths paths;
    const Exercise *exercise;
    Diagnostics *diagnostics;
    Paths titles; /* see title_keys() */
    Levels levels;
    ARRAY(Author *) authors;
    AuthorByKey *by_key;
    int operand;
} ClassReader;

/* Where the walk stands. */
typedef struct {
    Author *author;
    bool in_online_text;
    bool settled;  /* Moodle or Teams has named the pupil, so what lies deeper is named as that pupil pleased */
    bool is_named; /* after the exercise */
    const char *doubt, *other_level, *piece;
} Within;

static Author *author_for(ClassReader *self, Author wanted)
{
    Author *author = shget(self->by_key, wanted.key);
    if (author)
        return author;
    wanted.operand = self->operand;
    author = (Author *)arena_copy(self->arena, &wanted, sizeof wanted);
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
    return is_among(item_key(self->arena, item), self->titles);
}

/* A pupil may add to the name, as in "stairs (2)". But the whole name of another level goes before a part. */
static Within heed_name(const ClassReader *self, const char *key, Within within)
{
    const Level *level = course_find(self->levels, key);
    within.is_named |= mentions_any(key, self->titles);
    if (level && !is_among(key, self->titles)) {
        within.other_level = level->name;
        within.is_named = false;
    }
    return within;
}

/* Of a folder that many pupils share, only a doubt holds for each thing in it. */
static Within within_shared(const ClassReader *self, const Item *folder, Within outer)
{
    return (Within){.other_level = heed_name(self, item_key(self->arena, folder), outer).other_level};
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

static Found *add_row(ClassReader *self, const Item *item, Within within)
{
    Found found = {.row = {.path = item->path, .name = own_name(self, item), .doubt = within.doubt},
                   .operand = self->operand,
                   .folder = file_folder_prefix(self->arena, item->path),
                   .piece = within.piece,
                   .is_named = within.is_named};
    if (within.other_level && !within.is_named) {
        found.row.doubt = arena_printf(self->arena, _("it is named after another exercise, %s"), within.other_level);
        found.row.is_named_otherwise = true;
    }
    ARRAY_PUSH(self->arena, within.author->found, found);
    return &within.author->found.items[within.author->found.count - 1];
}

static void add_program(ClassReader *self, const Item *item, Within within)
{
    HandedFile file = handed_file(self, item);
    file.is_online_text = within.in_online_text && file_ends_in(item->name, ENDING_HTML) && !file.problem;
    if (file.is_online_text) {
        file.bytes = online_text(self->arena, file.bytes.start);
        if (file.bytes.size == 0)
            return;
    }
    if (within.author->naming != NAMED_BY_FILE && answer_is_as_given(self->arena, self->exercise, &file))
        return;
    Found *found = add_row(self, item, within);
    ARRAY_PUSH(self->arena, found->row.versions, file);
    const char *unfit = answer_why_unfit(self->exercise, file.name);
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
        return self->exercise->settings.language == IN_C;
    return has_program_ending(item->name) || !strchr(item->name, '.');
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
        ARRAY_PUSH(self->arena, within.author->others, item);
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

/* A hand-in that lies beside its work folder, and has the same pupil's name, shares that folder's row. */
static void add_version(ClassReader *self, const Item *item, bool is_kept, const Found *origin, Author *author)
{
    Found *found = NULL;
    ARRAY_EACH (Found, each, author->found)
        if (each->studio_key && strcmp(each->studio_key, origin->studio_key) == 0)
            found = each;
    if (!found) {
        found = add_row(self, item, (Within){author, .is_named = true});
        found->folder = origin->folder;
        found->studio_key = origin->studio_key;
        found->carried_name = origin->carried_name;
    }
    HandedFile file = handed_file(self, item);
    file.is_kept = is_kept;
    ARRAY_PUSH(self->arena, found->row.versions, file);
}

/* STEM.EXT is the current text, and kept/STEM/ holds those that passed. */
static void take_versions(ClassReader *self, const Item *folder, Found origin, Author *author)
{
    origin.folder = arena_printf(self->arena, "%s/", folder->path);
    ARRAY_EACH (Item *, each, folder->items)
        if (file_ends_in((*each)->name, ENDING_H))
            ARRAY_PUSH(self->arena, author->headers, *each);
        else if (may_be_program(self, *each) && is_named_after_exercise(self, *each))
            add_version(self, *each, false, &origin, author);
        else if (may_be_program(self, *each))
            ARRAY_PUSH(self->arena, author->other_work, (*each)->name);
    const Item *kept = item_named(folder, "kept");
    for (int i = 0; kept && i < kept->items.count; i++) {
        const Item *level = kept->items.items[i];
        ARRAY_EACH (Item *, each, level->items)
            if (may_be_program(self, *each) && is_named_after_exercise(self, level))
                add_version(self, *each, true, &origin, author);
    }
}

/* Whether the pupil is known better than by the name that the studio's files carry. */
static bool has_own_name(const ClassReader *self, const Author *author, const Item *item, const char *carried)
{
    if (author->naming == NAMED_BY_EXPORT)
        return true;
    if (!looks_like_person(author->name))
        return false;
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
            ARRAY_PUSH(self->arena, author->others, *each);
}

static void take_from_studio(ClassReader *self, const Item *item, Within within)
{
    const char *name = carried_name(self->arena, item);
    size_t length = strlen(item->path) - (file_ends_in(item->path, ENDING_ZIP) ? strlen(".zip") : 0);
    const char *key =
        arena_printf(self->arena, "%.*s//%s", (int)length, item->path, whole_name_key(self->arena, name ? name : ""));
    Found origin = {.studio_key = key, .carried_name = name};
    if (name && !has_own_name(self, within.author, item, name))
        within = change_author(within, author_for(self, (Author){name, key, .naming = NAMED_BY_EXPORT, .home = item}));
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
    NameSide side = google_side(self->arena, folder, self->titles);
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

/* Something in it that is named after the exercise, and holds at least so many people. */
static bool holds_the_exercise(const ClassReader *self, const Item *folder, int people)
{
    ARRAY_EACH (Item *, each, folder->items)
        if (is_named_after_exercise(self, *each) && count_people(self, *each) >= people)
            return true;
    return false;
}

/* Of people, in a folder that shows no sign of being one pupil's. */
static int group_size(const ClassReader *self, const Item *item)
{
    if (has_persons_name(self, item) || speaks_for_itself(self, item) || holds_the_exercise(self, item, 0))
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
        if (!(*each)->is_folder || named.is_named || named.other_level || is_numbered_folder(*each))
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

static void take_class(ClassReader *self, const Item *folder, Within within)
{
    NameSide side = google_side(self->arena, folder, self->titles);
    const Item *teams = teams_folder_in(folder);
    bool has_work_folders = item_count(folder, is_work_folder) > 0;
    bool has_groups = holds_groups(self, folder);
    bool has_named_group = has_groups && holds_the_exercise(self, folder, 1);
    ARRAY_EACH (Item *, each, folder->items) {
        const Item *item = *each;
        if (sets_aside(self, item, teams, has_work_folders))
            continue;
        if (is_teachers(self, item, side)) {
            pass_over_file(self, item);
        } else if (has_named_group && group_size(self, item) > 0 && !is_named_after_exercise(self, item)) {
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

/* Only the folder has a person's name, and it holds no more than a pupil would. */
static bool is_one_pupils(const ClassReader *self, const Item *folder)
{
    int folders = item_count(folder, is_folder);
    bool is_few = folder->items.count <= MOST_OF_ONE_PUPIL || (self->paths.count > 1 && folders == 0);
    int people = count_people(self, folder) - (item_count(folder, has_hand_in_file) == 1);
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
        add_program(self, item, heed_moodle(self, item, (Within){.author = author}));
    } else if (speaks_for_itself(self, item) || is_one_pupils(self, item) || (!is_alone && holds_one_file)) {
        take(self, item, (Within){.author = author_named_by(self, item, SIDE_NONE)});
    } else {
        const Item *class = unwrapped(self, item);
        take_class(self, class, within_shared(self, class, within_shared(self, item, (Within){0})));
    }
}

/* From what was found to rows. */

static const char *why_nothing(const ClassReader *self, const Author *author, const Item *file)
{
    if (file && *file->name == '.')
        return item_why_hidden();
    if (file)
        return arena_printf(self->arena, _("%s is not a program: save the program as plain text, ending in .txt"),
                            own_name(self, file));
    if (author->other_work.count)
        return arena_printf(
            self->arena, _("nothing that was handed in is named after this exercise, %s; there is %s%s"),
            self->exercise->files.name, author->other_work.items[0], author->other_work.count > 1 ? ", …" : "");
    if (author->has_hand_out)
        return _("this is the hand-out, with no program in it: the button Hand in makes the right file");
    return _("nothing was handed in");
}

/* A pupil who never opened the exercise may have written the answer in free play, under the exercise's name. */
static void fall_back_on_own_programs(ClassReader *self, Author *author)
{
    if (author->found.count > 0 || author->is_group || !author->own_programs)
        return;
    take_versions(self, author->own_programs, author->own_origin, author);
    ARRAY_EACH (Found, found, author->found) {
        found->operand = author->operand;
        found->row.doubt = _("it is from My programs, and may not be meant for this exercise");
    }
}

/* Each file that is no program is named, in a warning or in the row of a pupil who has nothing else. */
static void account_for_others(ClassReader *self, Author *author)
{
    if (author->found.count == 0)
        ARRAY_EACH (const Item *, header, author->headers)
            ARRAY_PUSH(self->arena, author->others, *header);
    bool needs_row = author->found.count == 0 && (author->others.count > 0 || !author->is_group);
    for (int i = needs_row; i < author->others.count; i++)
        pass_over_file(self, author->others.items[i]);
    if (!needs_row)
        return;
    const Item *file = author->others.count ? author->others.items[0] : author->left_out;
    Found *found = add_row(self, file ? file : author->home, (Within){.author = author});
    found->operand = author->operand;
    found->row.problem = why_nothing(self, author, file);
}

static void add_headers(const ClassReader *self, const Author *author, Found *found)
{
    ARRAY_EACH (const Item *, each, author->headers) {
        bool is_below = strncmp((*each)->path, found->folder, strlen(found->folder)) == 0;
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

/* By their whole names, and by each word of those. The caller frees it. */
static AuthorByKey *pupils_by_name(const ClassReader *self)
{
    AuthorByKey *pupils = NULL;
    ARRAY_EACH (Author *, each, self->authors) {
        if ((*each)->found.count == 0)
            continue;
        Paths keys = name_words(self->arena, (*each)->name);
        ARRAY_PUSH(self->arena, keys, whole_name_key(self->arena, (*each)->name));
        ARRAY_EACH (const char *, key, keys)
            shput(pupils, *key, *each);
    }
    return pupils;
}

/* Another person's name leaves it unsure whose the work is. What may be a nickname is only pointed out. */
static void check_carried_name(const ClassReader *self, const Author *author, Found *found, AuthorByKey *pupils)
{
    Arena *arena = self->arena;
    const char *name = found->carried_name;
    if (!name || names_agree(arena, name, author->name))
        return;
    bool is_person = looks_like_person(author->name);
    bool is_stranger = is_person && looks_like_person(name) && names_share(arena, name, author->name) == 0;
    if (is_stranger || shget(pupils, whole_name_key(arena, name)))
        found->row.problem = arena_printf(
            arena, _("this hand-in carries another pupil's name, %s; to see its marks, grade it by itself"), name);
    else if (is_person)
        pass_over(found->row.path,
                  arena_printf(arena, _("this hand-in is graded for %s, but carries the name %s"), author->name, name),
                  self->diagnostics);
}

static bool has_named_work(const Author *author)
{
    ARRAY_EACH (const Found, found, author->found)
        if (found->is_named)
            return true;
    return false;
}

/* Pupils' folders may hold a whole term's work. What one pupil has beside the work that is named after the exercise is
 * in doubt, and so is whatever another has of that name. Moodle exports one assignment at a time. */
static void doubt_the_unnamed(const ClassReader *self)
{
    AuthorByKey *beside_named = NULL;
    ARRAY_EACH (Author *, each, self->authors) {
        bool has_named = has_named_work(*each) && !(*each)->number;
        ARRAY_EACH (const Found, found, (*each)->found)
            if (has_named && !found->is_named && found->piece)
                shput(beside_named, found->piece, *each);
    }
    ARRAY_EACH (Author *, each, self->authors)
        ARRAY_EACH (Found, found, (*each)->found)
            if (!found->is_named && !found->row.doubt && found->piece && shget(beside_named, found->piece))
                found->row.doubt = _("it may be for another exercise, since other work here is named after this one");
    shfree(beside_named);
}

typedef struct {
    const Found *found;
    const char *order;
    int index;
} RankedRow;

static int compare_ranked(const void *first, const void *second)
{
    const RankedRow *one = first;
    const RankedRow *other = second;
    if (one->found->operand != other->found->operand)
        return one->found->operand - other->found->operand;
    int order = strcmp(one->order, other->order);
    return order ? order : one->index - other->index;
}

static Class class_of_authors(ClassReader *self)
{
    ARRAY_EACH (Author *, each, self->authors) {
        fall_back_on_own_programs(self, *each);
        account_for_others(self, *each);
    }
    doubt_the_unnamed(self);
    Class class = {.only_files = true};
    ARRAY(RankedRow) ranked = {0};
    AuthorByKey *pupils = pupils_by_name(self);
    ARRAY_EACH (Author *, each, self->authors) {
        const Author *author = *each;
        ARRAY_EACH (Found, found, author->found) {
            found->row.label = found->row.pupil = author->name;
            found->row.number = author->number;
            found->row.owner = class.pupils;
            add_headers(self, author, found);
            check_carried_name(self, author, found, pupils);
            class.only_files &= author->naming == NAMED_BY_FILE;
            RankedRow next = {found, name_order_key(self->arena, author->name), ranked.count};
            ARRAY_PUSH(self->arena, ranked, next);
        }
        class.pupils += author->found.count > 0;
    }
    shfree(pupils);
    if (ranked.count > 0)
        qsort(ranked.items, (size_t)ranked.count, sizeof *ranked.items, compare_ranked);
    ARRAY_EACH (const RankedRow, each, ranked)
        ARRAY_PUSH(self->arena, class.rows, each->found->row);
    return class;
}

Class *class_read(Paths paths, Exercises exercises, Diagnostics *diagnostics)
{
    const Exercise *exercise = exercises.items;
    Arena *arena = diagnostics->arena;
    ClassReader self = {
        arena, paths, exercise, diagnostics, title_keys(arena, exercise), .levels = course_levels(arena)};
    for (; self.operand < paths.count; self.operand++)
        take_operand(&self, items_read(paths.items[self.operand], exercise->paths, diagnostics));
    shfree(self.by_key);
    Class *classes = ARENA_NEW(arena, Class, exercises.count);
    *classes = class_of_authors(&self);
    return classes;
}
